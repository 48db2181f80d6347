"""Events from `sys.monitoring` (PEP 669), on Python 3.12 and later.

Two tools share the work. The scout sees each code object start once, and arms the project's for the other, whose events
are all local. Those can be armed again code by code, where `restart_events` would wake all of pytest for each test.

Events switch themselves off: a line once it has run, a site once its target stops changing, and a function, which is
then *muted*, once it is only called from sites already seen. Anything new in the test wakes the muted functions.
`patience.py` says how soon.
"""

from __future__ import annotations

import sys
from sys import _getframe
from types import FunctionType, MethodDescriptorType, MethodType

from .arguments import plain_arguments
from .callers import code_of, lies_in, origin_above
from .codes import Code
from .generators import FRAME_OF, Generators
from .patience import FUNCTION_PATIENCE, LEAST_FUNCTION_PATIENCE, MAX_SITE_TARGETS, SITE_PATIENCE, Site
from .recorder import Recorder, is_sampled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

    from .follow import Follower
    from .runners import Runners

assert sys.version_info >= (3, 12)

# 0, 1 and 2 are for debuggers, coverage and profilers, and Hypothesis takes 3. Nothing uses the optimizer's, 5.
SCOUT, TOOL = 4, 5

DISABLE = sys.monitoring.DISABLE
EVENTS = sys.monitoring.events
BODY_EVENTS = EVENTS.LINE | EVENTS.CALL
FUNCTION_EVENTS = BODY_EVENTS | EVENTS.PY_START | EVENTS.PY_RETURN
set_local_events = sys.monitoring.set_local_events


class Monitor:
    def __init__(self, recorder: Recorder, runners: Runners, follower: Follower | None) -> None:
        self.recorder = recorder
        self.runners = runners
        self.follower = follower
        self.generators = Generators(recorder)
        self.known = recorder.codes.by_id
        self.is_adaptive = not recorder.is_exhaustive and follower is None
        self.armed: set[Code] = set()
        self.muted: list[Code] = []
        self.test = 0

    def install(self) -> None:
        monitoring = sys.monitoring
        monitoring.use_tool_id(SCOUT, "dtg scout")
        monitoring.use_tool_id(TOOL, "dtg")
        monitoring.register_callback(SCOUT, EVENTS.PY_START, self.on_first_start)
        monitoring.register_callback(TOOL, EVENTS.PY_START, self.on_start)
        monitoring.register_callback(TOOL, EVENTS.PY_RETURN, self.on_return)
        monitoring.register_callback(TOOL, EVENTS.PY_UNWIND, self.on_unwind)
        monitoring.register_callback(TOOL, EVENTS.LINE, self.on_line)
        monitoring.register_callback(TOOL, EVENTS.CALL, self.on_call)
        self.recorder.on_reset.append(self.rearm)
        if sys.version_info < (3, 13):
            self.recorder.release_locals = lambda _frame, variables: variables.clear()
        monitoring.set_events(TOOL, EVENTS.PY_UNWIND)
        monitoring.set_events(SCOUT, EVENTS.PY_START)

    def uninstall(self) -> None:
        """Before the interpreter takes the tracer's modules apart."""
        for tool in (SCOUT, TOOL):
            sys.monitoring.set_events(tool, 0)
        for code in list(self.armed):
            set_local_events(TOOL, code.code, 0)

    def events(self, code: Code) -> int:
        if code.is_function:
            return FUNCTION_EVENTS
        return BODY_EVENTS | EVENTS.PY_RETURN if self.follower else BODY_EVENTS

    def rearm(self, touched: list[Code]) -> None:
        self.muted.clear()
        self.test += 1
        for code in touched:
            set_local_events(TOOL, code.code, 0)
            if not self.recorder.is_stopped:
                set_local_events(TOOL, code.code, self.events(code))

    def mute(self, code: Code, caller: Code | None) -> object:
        if code.patience > LEAST_FUNCTION_PATIENCE:
            code.patience //= 2
        code.is_muted = True
        self.muted.append(code)
        if not code.is_unwatched:
            self.recorder.unwatch(code)
        # The site may be a property's or an operator's, which has no event of its own.
        if caller is not None and not caller.is_unwatched:
            self.recorder.unwatch(caller)
        return DISABLE

    def wake(self) -> None:
        muted, self.muted = self.muted, []
        for code in muted:
            code.is_muted = False
            code.repeats = 0
            set_local_events(TOOL, code.code, BODY_EVENTS)
            set_local_events(TOOL, code.code, FUNCTION_EVENTS)

    def on_first_start(self, raw: CodeType, offset: int) -> object:
        try:
            code = self.recorder.codes.find(raw)
            if code is None:
                return None if self.runners.on_start(_getframe(1)) else DISABLE
            if code not in self.armed:
                self.armed.add(code)
                set_local_events(TOOL, raw, self.events(code))
                if code.is_function:
                    self.on_start(raw, offset, 2)
        except Exception as error:
            self.recorder.fault(error)
        return DISABLE

    def on_start(self, raw: CodeType, offset: int, depth: int = 1) -> object:
        try:
            code, frame, recorder = self.known[id(raw)], _getframe(depth), self.recorder
            if not code.is_touched:
                recorder.touch(code)
            origin = origin_above(frame.f_back, recorder.codes)
            if code.suspends:
                is_new = self.generators.start(code, frame)
            else:
                if code.repeats + 1 >= code.patience and self.is_adaptive and not code.running:
                    # The repeat that exhausts its patience is not worth describing.
                    call = recorder.calls.get((origin, code))
                    if call is not None and call.count:
                        return self.mute(code, origin[0])
                is_new = recorder.start(code, frame, origin)
            if self.follower:
                self.follower.on_start(code, frame)
            if is_new:
                if code.repeats:
                    code.patience, code.repeats = FUNCTION_PATIENCE, 0
            elif self.is_adaptive:
                code.repeats += 1
                if code.repeats >= code.patience:
                    return self.mute(code, origin[0])
        except Exception as error:
            self.recorder.fault(error)
        return None

    def on_return(self, raw: CodeType, offset: int, value: object) -> object:
        try:
            code = self.known[id(raw)]
            if self.follower:
                self.follower.on_return(code, _getframe(1), value)
            call = code.running.pop(id(_getframe(1)), None) if code.running else None
            if id(type(value)) in FRAME_OF:
                self.generators.returned(code, offset, value)
            if call is not None and not code.yields:
                self.recorder.returned(call, value)
            elif code.is_muted:
                # Their ends may now go unseen, and their ids be reused.
                code.running.clear()
                return DISABLE
        except Exception as error:
            self.recorder.fault(error)
        return None

    def on_unwind(self, raw: CodeType, offset: int, exception: BaseException) -> None:
        try:
            code = self.known.get(id(raw))
            if code is not None and code.running:
                call = code.running.pop(id(_getframe(1)), None)
                if call is not None and type(exception) is not GeneratorExit:
                    self.recorder.raised(call, self.recorder.values.describe_type(type(exception)))
        except Exception as error:
            self.recorder.fault(error)

    def on_line(self, raw: CodeType, line: int) -> object:
        try:
            code = self.known[id(raw)]
            if self.muted and line not in code.lines:
                self.wake()
            self.recorder.line(code, line)
            if self.follower:
                self.follower.on_line(code, _getframe(1), line)
                return None
        except Exception as error:
            self.recorder.fault(error)
        return DISABLE

    def on_call(self, raw: CodeType, offset: int, target: Any, first: object) -> object:
        """Only this event shows calls into C, and the creation of generators."""
        try:
            code = self.known[id(raw)]
            if not code.is_touched:
                self.recorder.touch(code)
            function = target.__func__ if type(target) is MethodType else target
            key = id(function.__code__) if type(function) is FunctionType else self.recorder.natives.key(function)
            site = code.sites.get(offset) or code.sites.setdefault(offset, Site())
            if site.test != self.test:
                # A target that the last test did not have here may not be the only one.
                if key not in site.targets:
                    site.patience = SITE_PATIENCE
                site.test, site.repeats, site.targets = self.test, 0, [key]
                if self.muted:
                    self.wake()
            elif key in site.targets:
                site.repeats += 1
            elif len(site.targets) < MAX_SITE_TARGETS:
                site.patience, site.repeats = SITE_PATIENCE, 0
                site.targets.append(key)
                if self.muted:
                    self.wake()
            else:
                site.repeats = SITE_PATIENCE
            if type(function) is FunctionType:
                callee = self.known.get(key)
                if callee is None:
                    self.on_outside_call(code, offset, function)
                elif callee.suspends and callee.is_function:
                    self.generators.create(callee, (code, offset, None))
            elif key:
                self.on_native_call(code, offset, function, first)
            if site.repeats >= site.patience and self.is_adaptive:
                site.patience //= 2
                if not code.is_unwatched:
                    self.recorder.unwatch(code)
                return DISABLE
        except Exception as error:
            self.recorder.fault(error)
        return None

    def on_outside_call(self, code: Code, offset: int, function: FunctionType) -> None:
        """`contextmanager`'s wrapper creates the generator that it wraps."""
        if function.__code__.co_name == "helper" and lies_in(function.__code__, "/contextlib.py"):
            callee = self.known.get(id(code_of(function.__dict__.get("__wrapped__"))))
            if callee is not None and callee.suspends:
                self.generators.create(callee, (code, offset, "contextlib.contextmanager"))

    def on_native_call(self, code: Code, offset: int, target: object, first: object) -> None:
        found = self.recorder.native_call(code, offset, target)
        if found is None:
            return
        call, (_, _, name) = found
        if not is_sampled(call.count) and not self.follower:
            return
        # The event gives one argument, which for a method is the receiver. The others must be read from the caller.
        frame = _getframe(2)
        arguments = plain_arguments(code, offset, frame, self.recorder)
        if arguments and type(target) is not MethodDescriptorType and first is not sys.monitoring.MISSING:
            arguments[0] = first
        self.recorder.describe_some(call, arguments)
        if self.follower:
            self.follower.on_native_call(code, offset, name, arguments)
