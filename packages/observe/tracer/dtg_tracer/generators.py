"""Finds the code that created a generator or a coroutine.

Python reports nothing when one is created, only when it first runs, which may be anywhere. In order of certainty, its
creator is: the call that `sys.monitoring` showed; the function that returned it unstarted; the statement that runs it,
for a protocol such as `__iter__`; or the nearest code on the stack that has named it.
"""

from __future__ import annotations

import sys
from opcode import hasname, opname
from types import AsyncGeneratorType, CoroutineType, GeneratorType

from .callers import NOBODY, origin_above
from .codes import GENERATOR, Code
from .recorder import Recorder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType

    from .callers import Origin

PROTOCOLS = ("__iter__", "__reversed__", "__aiter__", "__anext__", "__await__", "__aenter__", "__aexit__")
FRAME_OF = {id(GeneratorType): "gi_frame", id(CoroutineType): "cr_frame", id(AsyncGeneratorType): "ag_frame"}
HAS_NAME = frozenset(hasname)
# Loads whose argument holds flags beneath the index of the name.
NAME_SHIFTS = {"LOAD_GLOBAL": 1} if sys.version_info >= (3, 11) else {}
if sys.version_info >= (3, 12):
    NAME_SHIFTS.update(LOAD_ATTR=1, LOAD_SUPER_ATTR=2)
# Generators that are returned and never run would otherwise be remembered without end.
MAX_UNSTARTED = 1000


def instructions(code: Code) -> Iterator[tuple[int, str, str | None]]:
    """Offset, operation, and the name that it loads."""
    raw, extension = code.code.co_code, 0
    for offset in range(0, len(raw), 2):
        operation, argument = opname[raw[offset]], raw[offset + 1] | extension
        extension = argument << 8 if operation == "EXTENDED_ARG" else 0
        name = None
        if operation.startswith("LOAD_") and raw[offset] in HAS_NAME:
            name = code.code.co_names[argument >> NAME_SHIFTS.get(operation, 0)]
        elif operation == "LOAD_FAST":
            name = code.code.co_varnames[argument] if argument < len(code.code.co_varnames) else None
        if operation not in ("CACHE", "EXTENDED_ARG"):
            yield offset, operation, name


def is_call(operation: str) -> bool:
    return operation.startswith("CALL") and "INTRINSIC" not in operation


def mentions(code: Code, name: str) -> list[int]:
    """The offsets at which it calls something of that name, or reads it as a property."""
    listed = list(instructions(code))
    found = []
    for index, (offset, operation, loaded) in enumerate(listed):
        if loaded != name:
            continue
        line, _, column, _ = code.position(offset)
        calls = (at for at, later, _ in listed[index:] if is_call(later) and code.position(at)[::2] == (line, column))
        call = next(calls, offset if operation == "LOAD_ATTR" else None)
        if call is not None:
            found.append(call)
    return found


class Generators:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        # By function, the sites at which this test was seen to call it.
        self.created: dict[Code, list[Origin]] = {}
        self.returned_by: dict[int, tuple[Code, Origin]] = {}
        self.mentions: dict[tuple[Code, str], list[int]] = {}
        recorder.on_reset.append(lambda _: self.created.clear())

    def create(self, callee: Code, origin: Origin) -> None:
        recorder = self.recorder
        recorder.count(recorder.call(origin, callee))
        sites = self.created.setdefault(callee, [])
        if origin in sites:
            sites.remove(origin)
        sites.append(origin)

    def returned(self, code: Code, offset: int, value: object) -> None:
        """A function returns a generator or the like. If its last act was a call, that made it."""
        frame = getattr(value, FRAME_OF[id(type(value))])
        callee = None if frame is None else self.recorder.codes.by_id.get(id(frame.f_code))
        if callee is None or not callee.is_function or self.returned_by.get(id(frame), NOBODY)[0] is callee:
            return
        last = [(at, operation) for at, operation, _ in instructions(code) if at < offset][-1:]
        if last and is_call(last[0][1]) and frame.f_lineno == callee.code.co_firstlineno:
            if len(self.returned_by) >= MAX_UNSTARTED:
                self.returned_by.clear()
            self.returned_by[id(frame)] = (callee, (code, last[0][0], None))

    def start(self, code: Code, frame: FrameType) -> bool:
        is_new = self.recorder.start(code, frame, self.creator(code, frame))
        # What it returns in the end is the result of a coroutine's call, but not of a generator's.
        if code.yields:
            call = code.running.get(id(frame))
            if call is not None:
                self.recorder.returned_type(call, GeneratorType if code.code.co_flags & GENERATOR else AsyncGeneratorType)
        return is_new

    def creator(self, code: Code, frame: FrameType) -> Origin:
        returned = self.returned_by.pop(id(frame), None)
        if code in self.created:
            return self.created[code][-1]
        if returned is not None and returned[0] is code:
            return returned[1]
        name = code.code.co_name
        resumer = origin_above(frame.f_back, self.recorder.codes)
        if name in PROTOCOLS:
            return resumer
        below = frame.f_back
        while below is not None:
            caller = self.recorder.codes.by_id.get(id(below.f_code))
            if caller is not None:
                if (caller, name) not in self.mentions:
                    self.mentions[caller, name] = mentions(caller, name)
                before = [offset for offset in self.mentions[caller, name] if offset <= below.f_lasti]
                if before:
                    is_managed = (resumer[2] or "").startswith("contextlib.")
                    return (caller, before[-1], resumer[2] if is_managed else None)
            below = below.f_back
        if resumer[0] is not None:
            self.recorder.limit("creator")
        return NOBODY
