"""Finds the code that created a generator or a coroutine.

Python reports nothing when one is created, only when it first runs, which may be anywhere. Its creator is the first
of: the function that returned it unstarted, the call that `sys.monitoring` showed, the statement that runs it if it
serves a protocol such as `__iter__`, or the nearest code on the stack that has called something of its name.
"""

from __future__ import annotations

from types import AsyncGeneratorType, CoroutineType, FunctionType, GeneratorType

from .bytecode import call_before, mentions
from .callers import NOBODY, origin_above
from .codes import GENERATOR, Code
from .recorder import Recorder
from .values import member, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    from .callers import Origin

PROTOCOLS = ("__iter__", "__reversed__", "__aiter__", "__anext__", "__await__", "__aenter__", "__aexit__")
FRAME_OF = {id(GeneratorType): "gi_frame", id(CoroutineType): "cr_frame", id(AsyncGeneratorType): "ag_frame"}
# Generators that are returned and never run would otherwise be remembered without end.
MAX_UNSTARTED = 1000


class Generators:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.known = recorder.codes.by_id
        # By function: the site at which this test last created one.
        self.created: dict[Code, Origin] = {}
        self.last_returned: dict[Code, Origin] = {}
        # By the id of an unstarted frame.
        self.returned_by: dict[int, tuple[Code, Origin]] = {}
        self.mentions: dict[tuple[Code, str, bool], list[int]] = {}
        self.calls_before: dict[tuple[Code, int], int | None] = {}
        recorder.on_reset.append(self.reset)

    def reset(self, touched: list[Code]) -> None:
        self.created.clear()
        self.last_returned.clear()

    def create(self, callee: Code, origin: Origin) -> None:
        call = self.recorder.call(origin, callee)
        if not call.count:
            self.recorder.count(call)
        self.created[callee] = origin

    def returned(self, code: Code, offset: int, value: object) -> None:
        frame = getattr(value, FRAME_OF[id(type(value))]) if id(type(value)) in FRAME_OF else None
        callee = None if frame is None else self.known.get(id(frame.f_code))
        if frame is None or callee is None or not callee.is_function or frame.f_lineno != callee.code.co_firstlineno:
            return
        if self.returned_by.get(id(frame), NOBODY)[0] is callee:
            return
        if (code, offset) not in self.calls_before:
            self.calls_before[code, offset] = call_before(code, offset)
        site = self.mention(code, offset, callee.code.co_name)
        if site is None and callee not in self.created:
            site = self.calls_before[code, offset]
        if site is not None:
            if len(self.returned_by) >= MAX_UNSTARTED:
                self.returned_by.clear()
            origin = self.created.get(callee) or (code, site, None)
            self.returned_by[id(frame)] = (callee, origin)
            self.last_returned[callee] = origin

    def start(self, code: Code, frame: FrameType) -> bool:
        origin = self.creator(code, frame)
        is_new = self.recorder.start(code, frame, origin)
        # What it returns in the end is the result of a coroutine's call, but not of a generator's.
        call = code.running.get(id(frame))
        if code.yields and call is not None:
            self.recorder.returned_type(call, GeneratorType if code.code.co_flags & GENERATOR else AsyncGeneratorType)
        return is_new

    def creator(self, code: Code, frame: FrameType) -> Origin:
        returned = self.returned_by.pop(id(frame), None)
        if returned is not None and returned[0] is code:
            return returned[1]
        if code in self.created:
            return self.created[code]
        # Its returns are no longer seen.
        maker = self.last_returned.get(code, NOBODY)
        if maker[0] is not None and maker[0].is_muted:
            return maker
        name = code.code.co_name
        resumer = origin_above(frame.f_back, self.recorder.codes)
        if name in PROTOCOLS and resumer[0] is not None:
            # `next` runs what was made elsewhere.
            if self.mention(resumer[0], resumer[1], "next") != resumer[1]:
                return resumer
            name = name.strip("_")
        is_property = self.is_property(code, frame)
        through = resumer[2] if (resumer[2] or "").startswith("contextlib.") else None
        below = frame.f_back
        while below is not None:
            caller = self.known.get(id(below.f_code))
            site = None if caller is None else self.mention(caller, below.f_lasti, name, is_property)
            if site is not None:
                return (caller, site, through and "contextlib.contextmanager")
            below = below.f_back
        if resumer[0] is not None:
            self.recorder.limit("creator")
        return NOBODY

    def is_property(self, code: Code, frame: FrameType) -> bool:
        if len(code.parameters) != 1:
            return False
        found = member(type(self.recorder.arguments(code, frame)[0]), code.code.co_name)
        return type(found) is not FunctionType and type_name(type(found)).endswith("property")

    def mention(self, code: Code, offset: int, name: str, is_property: bool = False) -> int | None:
        """The last, up to `offset`."""
        key = (code, name, is_property)
        if key not in self.mentions:
            self.mentions[key] = mentions(*key)
        return max((site for site in self.mentions[key] if site <= offset), default=None)
