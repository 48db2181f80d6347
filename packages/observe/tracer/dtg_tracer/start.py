"""Puts the tracer together in this process, and in those that fork from it."""

from __future__ import annotations

import atexit
import os
import sys
from time import time_ns

from .follow import Follower
from .hangs import answer_when_asked
from .log import Log
from .project import Project, content
from .recorder import Recorder
from .runners import Runners, report

if sys.version_info >= (3, 12):
    from .monitoring import Monitor as Mechanism
else:
    from .profiling import Profiler as Mechanism

# Names the log of the nearest traced ancestor, whose test a subprocess is part of.
PARENT = "DTG_TRACE_PARENT"


def read_settings(folder: str) -> dict[str, str]:
    """Names and values, each ended by a zero: importing `json` would cost more than all the rest."""
    fields = (content(f"{folder}/settings") or b"").decode().split("\0")
    return dict(zip(fields[::2], fields[1::2]))


def start(folder: str) -> None:
    settings = read_settings(folder)
    log = Log(folder, int(settings["maxLogBytes"]))
    command = getattr(sys, "orig_argv", [sys.executable, *sys.argv])[1:]
    log.record("process", os.environ.get(PARENT), False, time_ns() // 1000, [word[:200] for word in command[:20]])
    recorder = Recorder(log, Project(settings["root"], log), "values" in settings, "exhaustive" in settings)
    recorder.is_child = PARENT in os.environ
    follower = Follower(recorder, settings) if "follow" in settings else None
    mechanism = Mechanism(recorder, Runners(recorder), follower)

    def after_fork() -> None:
        try:
            parent = log.name
            log.open()
            log.record("process", parent, True, time_ns() // 1000, [])
            recorder.is_child = True
            recorder.reset()
        except Exception:
            mechanism.uninstall()

    def at_exit() -> None:
        try:
            mechanism.uninstall()
            error = getattr(sys, "last_value", None)
            if isinstance(error, BaseException) and recorder.test is None:
                report(recorder, "failed", error)
            log.record("exit")
        except Exception as fault:
            recorder.note_fault(fault)

    answer_when_asked(recorder)
    mechanism.install()
    os.environ[PARENT] = log.name
    atexit.register(at_exit)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=after_fork)
