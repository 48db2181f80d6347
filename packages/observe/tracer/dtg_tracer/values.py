"""Describes values without running any code of the program, and without keeping them or their classes alive.

So there is no `isinstance` (it reads `__class__`), no attribute access, and nothing is hashed or compared.
"""

from __future__ import annotations

import sys
from _weakref import ref
from itertools import islice
from types import GetSetDescriptorType, MemberDescriptorType

from .log import Log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any

    Shaper = Callable[[Any], str]

# Enough to tell a list of one type from a mixed one.
ELEMENTS_SEEN = 4
MAX_VALUE_LENGTH = 200
MAX_VALUE_DEPTH = 3
MAX_VALUE_ELEMENTS = 10
# Printing a longer integer takes long, or raises.
MAX_INTEGER_BITS = 512
MAX_REMEMBERED = 100_000

name_of: Callable[[type], str] = vars(type)["__name__"].__get__
qualified_name_of: Callable[[type], str] = vars(type)["__qualname__"].__get__
bases_of: Callable[[type], tuple[type, ...]] = vars(type)["__mro__"].__get__
members_of: Callable[[type], Mapping[str, Any]] = vars(type)["__dict__"].__get__
flags_of: Callable[[type], int] = vars(type)["__flags__"].__get__

# In place of an argument that could not be seen.
UNKNOWN = object()

TEXTS = {id(str), id(bytes), id(bytearray)}
SCALARS = {id(kind) for kind in (type(None), bool, int, float, complex)}
BRACKETS = {id(list): "[]", id(tuple): "()", id(set): "{}", id(frozenset): "{}", id(dict): "{}"}


def module_of(kind: type) -> str | None:
    try:
        module = vars(type)["__module__"].__get__(kind)
    except AttributeError:
        return None
    return module if type(module) is str else None


def type_name(kind: type) -> str:
    module, name = module_of(kind), str.__str__(qualified_name_of(kind))
    return name if module in (None, "builtins") else f"{module}.{name}"


def member(kind: type, name: str) -> Any:
    return next((members[name] for members in map(members_of, bases_of(kind)) if name in members), None)


def fields_of(value: object) -> dict[Any, Any]:
    """Its `__dict__`, unless its class computes that."""
    descriptor = member(type(value), "__dict__")
    if type(descriptor) is not GetSetDescriptorType and type(descriptor) is not MemberDescriptorType:
        return {}
    # A proxy written in C forwards this to what it wraps.
    owner = descriptor.__objclass__
    if "__wrapped__" in members_of(owner):
        return {}
    fields = descriptor.__get__(value)
    return fields if type(fields) is dict else {}


def show(value: Any, depth: int = 0) -> str | None:
    """As Python writes it, for builtin data alone."""
    kind = id(type(value))
    if kind in SCALARS:
        return "…" if type(value) is int and value.bit_length() > MAX_INTEGER_BITS else repr(value)
    if kind in TEXTS:
        return repr(value[:MAX_VALUE_LENGTH])
    if kind not in BRACKETS:
        return f"<{type_name(type(value))}>" if depth else None
    room = MAX_VALUE_ELEMENTS if depth < MAX_VALUE_DEPTH else 0
    if type(value) is dict:
        parts = [f"{show(k, depth + 1)}: {show(v, depth + 1)}" for k, v in list(islice(value.items(), room))]
    else:
        parts = [f"{show(item, depth + 1)}" for item in list(islice(value, room))]
    if len(value) > room:
        parts.append("…")
    return BRACKETS[kind][0] + ", ".join(parts) + BRACKETS[kind][1]


class Values:
    def __init__(self, log: Log, with_values: bool) -> None:
        self.log = log
        self.with_values = with_values
        # By the id of a class: its name, how to find shapes, its description if it has no shapes, and a weak reference.
        self.kinds: dict[int, tuple[str, Shaper | None, int, object]] = {}
        self.numbers: dict[tuple[str, str | None, str | None], int] = {}
        self.next_number = iter(range(sys.maxsize)).__next__

    def describe(self, value: object) -> int:
        """The number of its description in the log."""
        name, shaper, number, _ = self.kinds.get(id(type(value))) or self.learn(type(value))
        if shaper is None and not self.with_values:
            return number
        try:
            text = show(value) if self.with_values else None
            if text is not None and len(text) > MAX_VALUE_LENGTH:
                text = text[: MAX_VALUE_LENGTH - 1] + "…"
            key = (name, shaper(value) if shaper else None, text)
        except (RuntimeError, ValueError):
            # Another thread changed it, or it is a released view.
            return number
        return self.numbers.get(key) or (number if self.log.is_full else self.number(key))

    def describe_type(self, kind: type) -> int:
        return (self.kinds.get(id(kind)) or self.learn(kind))[2]

    def number(self, key: tuple[str, str | None, str | None]) -> int:
        if key in self.numbers:
            return self.numbers[key]
        if len(self.numbers) >= MAX_REMEMBERED:
            self.numbers.clear()
        number = self.next_number()
        self.log.record("value", number, *key)
        self.numbers[key] = number
        return number

    def learn(self, kind: type) -> tuple[str, Shaper | None, int, object]:
        key, name, kinds = id(kind), type_name(kind), self.kinds
        known = (name, self.shaper(kind), self.number((name, None, None)), ref(kind, lambda _: kinds.pop(key, None)))
        kinds[key] = known
        return known

    def shaper(self, kind: type) -> Shaper | None:
        if id(kind) in TEXTS:
            return lambda text: f"[{len(text)}]"
        if kind is dict:
            return lambda items: (
                f"[{len(items)}] of {self.types(items)}: {self.types(items.values())}" if items else "[0]"
            )
        if id(kind) in BRACKETS:
            return lambda items: f"[{len(items)}] of {self.types(items)}" if items else "[0]"
        if kind is memoryview:
            return lambda view: f"{list(view.shape)} of {view.format}"
        for base in bases_of(kind):
            members = members_of(base)
            # The base's own getters, which are C whatever a subclass overrides.
            if type_name(base) == "numpy.ndarray" and type(members.get("shape")) is GetSetDescriptorType:
                shape, dtype = members["shape"].__get__, members["dtype"].__get__
                return lambda array: f"{list(shape(array))} of {name_of(dtype(array).type)}"
            if type_name(base) == "array.array" and type(members.get("typecode")) is GetSetDescriptorType:
                length, code = members["__len__"], members["typecode"].__get__
                return lambda array: f"[{length(array)}] of {code(array)}"
        return None

    def types(self, items: Iterable[object]) -> str:
        names: list[str] = []
        for kind in map(type, islice(items, ELEMENTS_SEEN)):
            name = (self.kinds.get(id(kind)) or self.learn(kind))[0]
            if name not in names:
                names.append(name)
        return " | ".join(names)
