"""Finds the fields and elements under which one object holds another, running none of the program's code."""

from __future__ import annotations

from _collections import deque  # type: ignore[import-not-found,unused-ignore]
from itertools import islice
from types import FunctionType, MemberDescriptorType, ModuleType

from .log import encode
from .values import SCALARS, TEXTS, bases_of, fields_of, flags_of, members_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_DEPTH = 4
MAX_PARTS = 100
MAX_OBJECTS = 300
HEAP_TYPE = 1 << 9
LEAVES = SCALARS | TEXTS


def parts_of(value: Any, with_keys: bool) -> list[tuple[str, object]]:
    """Each with its step in a selector. One more than `MAX_PARTS` of a kind, if there are more."""
    kind, room = type(value), MAX_PARTS + 1
    if issubclass(kind, (type, ModuleType, FunctionType)):
        return []
    parts: list[tuple[str, object]] = []
    if issubclass(kind, dict):
        for key, item in list(islice(dict.items(value), room)):
            is_shown = with_keys and (type(key) is str or type(key) is int)
            parts.append((f"[{encode(key)}]" if is_shown else "[*]", item))
    for base in (list, tuple, deque, set, frozenset):
        if issubclass(kind, base):
            items = enumerate(list(islice(base.__iter__(value), room)))
            parts += [(f"[{index}]" if base in (list, tuple) else "[*]", item) for index, item in items]
    fields = list(islice(fields_of(value).items(), room))
    for base in bases_of(kind):
        if flags_of(base) & HEAP_TYPE and "__slots__" in members_of(base):
            fields += slots_of(value, base)
    return parts + [(f"->{name}", item) for name, item in fields if type(name) is str]


def slots_of(value: object, base: type) -> list[tuple[str, object]]:
    slots = []
    for name, slot in list(members_of(base).items()):
        if type(slot) is MemberDescriptorType and slot.__objclass__ is base:
            try:
                slots.append((name, slot.__get__(value)))
            except AttributeError:
                continue
    return slots


def paths_to(target: object, holder: object, with_keys: bool) -> tuple[list[str], bool]:
    """Shortest first, and whether the search was whole."""
    if holder is target:
        return [""], True
    paths, level, visited, is_whole = [], [("", holder)], {id(holder)}, True
    for _ in range(MAX_DEPTH):
        below = []
        for path, value in level:
            parts = [] if id(type(value)) in LEAVES else parts_of(value, with_keys)
            is_whole = is_whole and len(parts) <= MAX_PARTS
            for step, part in parts:
                if part is target:
                    paths.append(path + step)
                elif id(part) not in visited and id(type(part)) not in LEAVES:
                    if len(visited) < MAX_OBJECTS:
                        visited.add(id(part))
                        below.append((path + step, part))
                    else:
                        is_whole = False
        level = below
    return paths, is_whole and not level
