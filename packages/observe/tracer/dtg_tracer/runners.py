"""Where tests begin and end, and how they turn out. Nothing is patched: the runners' functions are seen to start."""

from __future__ import annotations

import sys

from .callers import lies_in
from .log import shortened
from .recorder import Recorder
from .values import type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from types import FrameType
    from typing import Any

MAX_MESSAGE_LENGTH = 2000
MAX_FRAMES = 50
UNITTEST_OUTCOMES = {"addError": "error", "addFailure": "failed", "addSkip": "skipped", "addSubTest": "failed"}
UNITTEST_OUTCOMES.update(addExpectedFailure="skipped", addUnexpectedSuccess="failed")
# By name, the end of the file's path.
WATCHED = dict.fromkeys((*UNITTEST_OUTCOMES, "startTest", "stopTest"), "/unittest/result.py")
WATCHED.update(wrap_session="/_pytest/main.py", run="/unittest/runner.py")


def message_of(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        text = ""
    return f"{type_name(type(error))}: {text}" if text else type_name(type(error))


def report(recorder: Recorder, outcome: str, error: BaseException | None, message: str | None = None) -> None:
    """Of the test under way. The worst of its reports counts."""
    frames = []
    trace = None if error is None else error.__traceback__
    while trace is not None:
        file = recorder.project.file(trace.tb_frame.f_code.co_filename)
        if file is not None and trace.tb_lineno:
            frames.append((file.number, trace.tb_lineno))
        trace = trace.tb_next
    if message is None:
        message = "" if error is None else message_of(error)
    recorder.log.record("outcome", outcome, message[:MAX_MESSAGE_LENGTH], frames[-MAX_FRAMES:])


class PytestPlugin:
    """Marked as pluggy's decorator would mark it, since the tracer imports nothing of pytest."""

    def __init__(self, recorder: Recorder, config: Any) -> None:
        self.recorder = recorder
        self.config = config
        self.error: BaseException | None = None

    def name(self, node: Any) -> str:
        """Pytest's ids start at its root folder, but it takes them back from where it was started."""
        return str(self.config.cwd_relative_nodeid(node.nodeid))

    def pytest_collection_finish(self, session: Any) -> None:
        try:
            for item in session.items:
                self.recorder.log.record("plan", shortened(self.name(item)))
        except Exception as error:
            self.recorder.note_fault(error)

    def pytest_runtest_protocol(self, item: Any) -> Generator[None, Any, None]:
        try:
            self.recorder.begin_test(self.name(item))
        except Exception as error:
            self.recorder.note_fault(error)
        result = yield
        try:
            # Interrupted, or ended by `pytest.exit`.
            if result.excinfo is not None:
                report(self.recorder, "error", result.excinfo[1])
            self.error = None
            self.recorder.end_test()
        except Exception as error:
            self.recorder.note_fault(error)

    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, None]:
        # The error of a `unittest.TestCase` is put there by another plug-in's hook.
        yield
        self.error = None if call.excinfo is None else call.excinfo.value

    def pytest_runtest_logreport(self, report: Any) -> None:
        error, self.error = self.error, None
        try:
            # The controller of xdist hears of tests that its workers record.
            if self.recorder.test is not None and report.outcome in ("failed", "skipped"):
                self.report(report, "failed" if report.when == "call" else "error", error)
        except Exception as fault:
            self.recorder.note_fault(fault)

    def pytest_exception_interact(self, node: Any, call: Any, report: Any) -> None:
        try:
            if report.when == "collect" and self.recorder.test is None:
                error = call.excinfo.value
                self.recorder.begin_test(self.name(node))
                # Pytest wraps an error of syntax or of import.
                self.report(
                    report, "error", (error.__cause__ or error) if type(error).__name__ == "CollectError" else error
                )
                self.recorder.end_test()
        except Exception as fault:
            self.recorder.note_fault(fault)

    def report(self, result: Any, failure: str, error: BaseException | None) -> None:
        if result.outcome == "skipped":
            report(self.recorder, "skipped", None)
        else:
            report(self.recorder, failure, error, str(result.longrepr) if error is None else None)


vars(PytestPlugin.pytest_runtest_protocol)["pytest_impl"] = {"hookwrapper": True, "tryfirst": True}
vars(PytestPlugin.pytest_runtest_makereport)["pytest_impl"] = {"hookwrapper": True}


class Runners:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        # The id of the `TestResult` of the test under way. A test may run others, with results of their own.
        self.result = 0
        self.has_runner = False

    def on_start(self, frame: FrameType) -> bool:
        """Outside code has started. Returns whether it is worth seeing again."""
        code = frame.f_code
        if code.co_name not in WATCHED or not lies_in(code, WATCHED[code.co_name]):
            return False
        try:
            variables = dict(frame.f_locals)
            if code.co_name == "run":
                if self.recorder.test is None:
                    self.announce()
                    self.plan(variables["test"])
            elif code.co_name != "wrap_session":
                self.on_unittest(code.co_name, variables)
            elif self.recorder.test is None:
                self.announce()
                variables["config"].pluginmanager.register(PytestPlugin(self.recorder, variables["config"]), "dtg")
        except Exception as error:
            self.recorder.note_fault(error)
        return True

    def announce(self) -> None:
        if not self.has_runner:
            self.has_runner = True
            self.recorder.log.record("runner")

    def plan(self, test: Any) -> None:
        """Reads a suite's list, since its own way to iterate may make the tests as it goes."""
        members = vars(test).get("_tests")
        if members is not None:
            for member in members:
                self.plan(member)
        elif hasattr(test, "id"):
            self.recorder.log.record("plan", shortened(unittest_name(test)))

    def on_unittest(self, event: str, variables: dict[str, Any]) -> None:
        recorder, test = self.recorder, variables["test"]
        # An error in `setUpClass` belongs to no test, and some versions start none for a skip.
        stands_alone = recorder.test is None and event in UNITTEST_OUTCOMES
        if recorder.test is None and event != "stopTest":
            self.announce()
            self.result = id(variables["self"])
            recorder.begin_test(unittest_name(test))
        if recorder.test is None or self.result != id(variables["self"]):
            return
        error = (variables.get("err") or (None, None))[1]
        if event == "addUnexpectedSuccess":
            report(recorder, "failed", None, "Unexpected success")
        elif event == "addSubTest":
            if error is not None:
                report(recorder, "failed" if isinstance(error, test.failureException) else "error", error)
        elif event in UNITTEST_OUTCOMES and type(test).__name__ != "_SubTest":
            report(recorder, UNITTEST_OUTCOMES[event], error)
        if event == "stopTest" or stands_alone:
            self.result = 0
            recorder.end_test()


def unittest_name(test: Any) -> str:
    """As `python -m unittest` takes it."""
    name = str(test.id())
    if type(test).__name__ == "_ErrorHolder":
        name = name.partition("(")[2].rstrip(")") or name
    if name.startswith("__main__."):
        main = sys.modules["__main__"]
        module = main.__spec__.name if main.__spec__ else sys.argv[0].removesuffix(".py").removeprefix("./")
        return module.replace("/", ".") + name.removeprefix("__main__")
    return name.removeprefix("unittest.loader._FailedTest.")
