"""Turns events into records, whichever mechanism reports them. Each fact is written once a test, when first seen."""

from __future__ import annotations

import sys
from time import time_ns

from .callers import NOBODY, interrupts, origin_above
from .codes import Code, Codes
from .log import Log, encode, shortened
from .natives import Natives
from .project import Project
from .values import UNKNOWN, Values, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import FrameType

    from .callers import Origin
    from .natives import Native

# Of the calls from one site in one test, these are described, and after them those whose count is a power of two.
FIRST_SAMPLES = 2
# Distinct descriptions kept of each call's arguments, and of its results.
MAX_OBSERVATIONS = 8
OWN_FOLDER = __file__[: -len("recorder.py")]


def is_sampled(count: int) -> bool:
    return count <= FIRST_SAMPLES or not count & (count - 1)


class Call:
    """The calls of one function from one site."""

    __slots__ = ("count", "number", "record", "seen")

    def __init__(self, number: int) -> None:
        self.number = number
        self.record = b'["c",%d]\n' % number
        # In the current test.
        self.count = 0
        self.seen: set[bytes] = set()


class Recorder:
    def __init__(self, log: Log, project: Project, with_values: bool, is_exhaustive: bool) -> None:
        self.log = log
        self.project = project
        self.is_exhaustive = is_exhaustive
        self.codes = Codes(project, log)
        self.values = Values(log, with_values)
        self.natives = Natives(project)
        self.calls: dict[tuple[Origin, Code | Native], Call] = {}
        self.next_number = iter(range(sys.maxsize)).__next__
        self.touched: list[Code] = []
        self.counted: list[Call] = []
        self.limits: set[str] = set()
        self.test: str | None = None
        self.is_stopped = False
        # Whether it works for an ancestor's tests, having none of its own.
        self.is_child = False
        # Before 3.13 a frame keeps its `f_locals`, and the objects in it. The mechanism knows when to clear it.
        self.release_locals: Callable[[int, dict[str, object]], None] = lambda _frame, _copy: None
        self.before_end: Callable[[], None] = lambda: None
        # Told of the code that ran, whenever a test begins or ends.
        self.on_reset: list[Callable[[list[Code]], None]] = []

    def begin_test(self, name: str) -> None:
        self.test, self.is_child = name, False
        self.log.record("begin", shortened(name), time_ns() // 1000)
        self.reset()

    def end_test(self) -> None:
        self.before_end()
        self.test = None
        self.log.record("end", time_ns() // 1000)
        self.reset()

    def reset(self) -> None:
        touched, self.touched = self.touched, []
        counted, self.counted = self.counted, []
        self.limits.clear()
        for call in counted:
            call.count = 0
            call.seen.clear()
        for code in touched:
            code.is_touched = code.is_muted = code.is_unwatched = False
            code.repeats = 0
            code.lines.clear()
        self.is_stopped = self.log.is_full
        if self.is_stopped:
            self.limit("full")
        for listener in self.on_reset:
            listener(touched)

    def touch(self, code: Code) -> None:
        code.is_touched = True
        self.touched.append(code)
        self.note_time()
        if self.log.is_full:
            self.is_stopped = True
            self.limit("full")

    def note_time(self) -> None:
        """A server or a pool's worker may outlive the test that started it, and work for later ones."""
        if self.is_child and not self.is_stopped:
            self.log.append(b'["t",%d]\n' % (time_ns() // 1000))

    def limit(self, kind: str, detail: str = "") -> None:
        if kind + detail not in self.limits:
            self.limits.add(kind + detail)
            self.log.record("limit", kind, detail)

    def unwatch(self, code: Code) -> None:
        """From now on, a call of it or by it may go unseen."""
        code.is_unwatched = True
        if not code.is_touched:
            self.touch(code)
        if "muted" not in self.limits:
            self.limit("muted")
        if not self.is_stopped:
            self.log.append(b'["u",%d]\n' % self.codes.number(code))

    def fault(self, error: Exception) -> None:
        """Keeps the tracer's own errors from the program. What a signal's handler raised is the program's."""
        trace = error.__traceback__
        while trace is not None and type(error) is not RecursionError:
            if not trace.tb_frame.f_code.co_filename.startswith(OWN_FOLDER):
                raise error
            trace = trace.tb_next
        self.note_fault(error)

    def note_fault(self, error: Exception) -> None:
        try:
            trace = error.__traceback__
            while trace is not None and trace.tb_next is not None:
                trace = trace.tb_next
            if type(error) is RecursionError:
                self.limit("depth")
            elif trace is not None:
                self.limit("fault", f"{type_name(type(error))} in {trace.tb_frame.f_code.co_name}")
        except Exception:
            return

    def line(self, code: Code, line: int) -> None:
        if not code.is_touched:
            self.touch(code)
        if line and line not in code.lines and not self.is_stopped:
            code.lines.add(line)
            self.log.append(b'["l",%d,%d]\n' % (code.file.number, line))

    def start(self, code: Code, frame: FrameType, origin: Origin | None = None) -> bool:
        """A function has begun. Returns whether this test had not yet seen such a call."""
        if origin is None:
            origin = origin_above(frame.f_back, self.codes)
        call = self.calls.get((origin, code))
        arguments = None
        if call is None:
            arguments = self.arguments(code, frame)
            caller = origin[0]
            is_called = caller is None or code.suspends or not interrupts(frame, arguments, caller)
            call = self.calls[origin, code] = self.call(origin if is_called else NOBODY, code)
        count = self.count(call)
        if is_sampled(count) or self.is_exhaustive:
            if code.parameters and len(call.seen) < 2 * MAX_OBSERVATIONS:
                self.describe(call, self.arguments(code, frame) if arguments is None else arguments)
            code.running[id(frame)] = call
        elif code.running:
            code.running.pop(id(frame), None)
        return count == 1

    def native_call(self, code: Code, offset: int, target: object) -> tuple[Call, Native] | None:
        native = self.natives.identify(target)
        if native is None:
            return None
        call = self.call((code, offset, None), native)
        self.count(call)
        return call, native

    def arguments(self, code: Code, frame: FrameType) -> list[object]:
        variables = frame.f_locals
        arguments = list(map(variables.get, code.parameters))
        self.release_locals(id(frame), variables)
        return arguments

    def call(self, origin: Origin, callee: Code | Native) -> Call:
        call = self.calls.get((origin, callee))
        if call is None:
            call = Call(self.next_number())
            caller, offset, through = origin
            source = (None, None) if caller is None else (self.codes.number(caller), caller.site(offset))
            target = callee if isinstance(callee, tuple) else self.codes.number(callee)
            self.log.record("call", call.number, *source, target, through)
            self.calls[origin, callee] = call
        return call

    def count(self, call: Call) -> int:
        call.count += 1
        if call.count == 1:
            self.counted.append(call)
            if self.is_child:
                self.note_time()
            if not self.is_stopped:
                self.log.append(call.record)
        return call.count

    def describe(self, call: Call, arguments: Sequence[object]) -> None:
        self.observe(call, b'["a",%d,%a]\n' % (call.number, list(map(self.values.describe, arguments))))

    def describe_some(self, call: Call, arguments: Sequence[object]) -> None:
        numbers = [None if argument is UNKNOWN else self.values.describe(argument) for argument in arguments]
        self.observe(call, encode(("a", call.number, numbers)).encode() + b"\n")

    def returned(self, call: Call, value: object) -> None:
        self.observe(call, b'["r",%d,%d]\n' % (call.number, self.values.describe(value)))

    def returned_type(self, call: Call, kind: type) -> None:
        self.observe(call, b'["r",%d,%d]\n' % (call.number, self.values.describe_type(kind)))

    def raised(self, call: Call, kind: int) -> None:
        self.observe(call, b'["x",%d,%d]\n' % (call.number, kind), 2 * MAX_OBSERVATIONS)

    def observe(self, call: Call, record: bytes, extra_room: int = 0) -> None:
        if record not in call.seen and len(call.seen) < 2 * MAX_OBSERVATIONS + extra_room and not self.is_stopped:
            # A call that began in an earlier test is not one of this test's.
            if call.count:
                call.seen.add(record)
                self.log.append(record)
