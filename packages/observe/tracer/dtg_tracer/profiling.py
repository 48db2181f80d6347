"""Events from `sys.setprofile` and `sys.settrace`, before Python 3.12.

Calls come from the first and lines from the second, so coverage.py, which takes the second, costs only lines.
"""

from __future__ import annotations

import sys
from opcode import opmap
from sys import _getframe, addaudithook, getprofile, getrecursionlimit, gettrace, setprofile, settrace

from .callers import lies_in
from .codes import Code
from .generators import Generators
from .recorder import Recorder
from .runners import WATCHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from .follow import Follower
    from .runners import Runners

RETURN = opmap["RETURN_VALUE"]
YIELD = opmap["YIELD_VALUE"]
YIELD_FROM = opmap.get("YIELD_FROM", YIELD)
RESUME = opmap.get("RESUME")
# Few enough that no recursion gets from a deep stack to the limit between two checks.
EVENTS_PER_DEPTH_CHECK = 64
# Calls through C count towards the limit too, and have no frame.
DEPTH_PER_FRAME = 4


def is_first_run(code: Code, frame: FrameType) -> bool:
    offset = frame.f_lasti
    return offset < 0 or (code.bytecode[offset] == RESUME and code.bytecode[offset + 1] == 0)


def is_suspending(code: Code, frame: FrameType) -> bool:
    # Before 3.11 `yield from` steps back, so as to run again.
    offset = frame.f_lasti
    return code.suspends and (code.bytecode[offset] == YIELD or YIELD_FROM in code.bytecode[offset + 2 : offset + 3])


class Profiler:
    def __init__(self, recorder: Recorder, runners: Runners, follower: Follower | None) -> None:
        self.recorder = recorder
        self.runners = runners
        self.follower = follower
        self.generators = Generators(recorder)
        self.known = recorder.codes.by_id
        self.files = recorder.project.by_name
        # By the id of a frame: the description of what it last raised, and the copy of its variables that we caused.
        self.raising: dict[int, int] = {}
        self.copies: dict[int, dict[str, object]] = {}
        self.until_depth_check = EVENTS_PER_DEPTH_CHECK
        # Set in place of a call, for which there is no room at the recursion limit.
        self.was_deep = False
        # Bound once, to be recognised again.
        self.profile, self.trace, self.trace_frame = self.on_profile, self.on_trace, self.on_frame_event

    def install(self) -> None:
        self.recorder.on_reset.append(self.check_hooks)
        self.recorder.before_end = self.check_displaced
        # Earlier versions renew the copy at each event. This one writes it back after the event, so it must wait.
        if sys.version_info >= (3, 11):
            self.recorder.release_locals = self.copies.__setitem__
        settrace(self.trace)
        setprofile(self.profile)

    def uninstall(self) -> None:
        self.check_displaced()
        if getprofile() is self.profile:
            setprofile(None)
        if gettrace() is self.trace:
            settrace(None)

    def check_hooks(self, touched: list[Code]) -> None:
        """Python drops a hook that raises, as any does at the recursion limit."""
        if gettrace() is None:
            settrace(self.trace)
        if getprofile() is None:
            setprofile(self.profile)

    def pin_hooks_if_deep(self) -> None:
        """Without the hooks no test of unittest is seen to end, so they must outlast the recursion limit.

        Dropping one is audited, and is called off if the audit fails, as any call does at that depth. `slice` is merely
        a quick callable that takes two arguments. Events then cost several times more, so it waits for a deep stack.
        """
        self.until_depth_check = EVENTS_PER_DEPTH_CHECK
        if self.runners.result:
            try:
                _getframe(getrecursionlimit() // DEPTH_PER_FRAME)
            except ValueError:
                return
            self.until_depth_check = -1
            addaudithook(slice)

    def check_displaced(self) -> None:
        if self.was_deep:
            self.was_deep = False
            self.recorder.limit("depth")
        if gettrace() is not self.trace:
            self.recorder.limit("displaced", "lines")
        if getprofile() is not self.profile:
            self.recorder.limit("displaced", "calls")

    def on_profile(self, frame: FrameType, event: str, argument: Any) -> None:
        try:
            self.until_depth_check -= 1
            if not self.until_depth_check:
                self.pin_hooks_if_deep()
            raw = frame.f_code
            code = self.known.get(id(raw))
            if code is None:
                if event != "call":
                    return
                code = self.recorder.codes.find(raw) if self.files.get(raw.co_filename, True) else None
                if code is None:
                    if raw.co_name in WATCHED:
                        self.runners.on_start(frame)
                    elif raw.co_name == "start" and lies_in(raw, "/threading.py"):
                        self.enter_threads(frame.f_globals)
                    return
            if event == "call":
                self.on_start(code, frame)
            elif event == "return":
                self.on_return(code, frame, argument)
                self.copies.pop(id(frame), None)
            elif event == "c_call" and self.recorder.natives.key(argument):
                self.recorder.native_call(code, frame.f_lasti, argument)
        except RecursionError:
            self.was_deep = True
        except Exception as error:
            self.recorder.fault(error)

    def enter_threads(self, threading: dict[str, Any]) -> None:
        if threading.get("_trace_hook") is None:
            threading["settrace"](self.trace)
        if threading.get("_profile_hook") is None:
            threading["setprofile"](self.profile)

    def on_start(self, code: Code, frame: FrameType) -> None:
        if not code.is_function or (code.suspends and not is_first_run(code, frame)):
            return
        if code.suspends:
            self.generators.start(code, frame)
        else:
            self.recorder.start(code, frame)
        if self.follower:
            self.follower.on_start(code, frame)

    def on_return(self, code: Code, frame: FrameType, value: object) -> None:
        raised = self.raising.pop(id(frame), None)
        has_returned = code.bytecode[frame.f_lasti] == RETURN
        if not has_returned and is_suspending(code, frame):
            return
        call = code.running.pop(id(frame), None)
        if not has_returned:
            if call is not None and raised is not None:
                self.recorder.raised(call, raised)
            return
        if self.follower:
            self.follower.on_return(code, frame, value)
        if not code.yields:
            self.generators.returned(code, frame.f_lasti, value)
            if call is not None:
                self.recorder.returned(call, value)

    def on_trace(self, frame: FrameType, event: str, argument: object) -> Any:
        try:
            raw = frame.f_code
            if self.files.get(raw.co_filename, True) and self.recorder.codes.find(raw) is not None:
                return self.trace_frame
        except RecursionError:
            self.was_deep = True
        except Exception as error:
            self.recorder.fault(error)
        return None

    def on_frame_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        try:
            if self.copies and id(frame) in self.copies:
                self.copies.pop(id(frame)).clear()
            code = self.known[id(frame.f_code)]
            if event == "line":
                self.recorder.line(code, frame.f_lineno)
                if self.follower:
                    self.follower.on_line(code, frame, frame.f_lineno)
            elif event == "exception" and id(frame) in code.running and argument[0] is not GeneratorExit:
                self.raising[id(frame)] = self.recorder.values.describe_type(argument[0])
        except RecursionError:
            self.was_deep = True
        except Exception as error:
            self.recorder.fault(error)
        return self.trace_frame
