"""Follows one value by identity: in each test, the first that the selector names."""

from __future__ import annotations

from _weakref import ref
from sys import getrefcount, intern

from .callers import origin_above
from .codes import OPTIMIZED, Code
from .holders import paths_to
from .recorder import Recorder
from .values import type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import FrameType

MAX_SIGHTINGS = 2000
# Searches inside objects, for each line in each test. After them only the variables themselves are compared.
MAX_SEARCHES = 16
MAX_INTERNED_LENGTH = 4096


def is_shared(value: object) -> bool:
    """Whether Python keeps one such object for all uses."""
    if type(value) is int:
        return -5 <= value <= 256
    if type(value) is str or type(value) is bytes:
        return len(value) <= 1
    return any(value is one for one in (None, True, False, ..., NotImplemented, ()))


def is_interned(value: object) -> bool:
    # Of a copy, so that asking does not intern it.
    return type(value) is str and len(value) <= MAX_INTERNED_LENGTH and intern((value + " ")[:-1]) is value


class Target:
    """A weak reference where the value allows one. Otherwise it is let go as soon as nothing else refers to it."""

    def __init__(self, value: object) -> None:
        self.weak: Callable[[], object] | None = None
        self.strong: object = None
        try:
            self.weak = ref(value)
        except TypeError:
            self.strong = value

    def get(self) -> object:
        if self.weak is not None:
            return self.weak()
        # One reference is ours and one the argument's.
        if getrefcount(self.strong) <= 2:
            self.strong = None
        return self.strong


class Follower:
    def __init__(self, recorder: Recorder, settings: dict[str, str]) -> None:
        self.recorder = recorder
        self.kind, self.name, self.line = settings["follow"], settings["name"], int(settings["line"])
        self.function, self.file = "." + settings["function"], "/" + settings["file"]
        self.target: Target | None = None
        # One chosen outside any test, such as a module's variable, is followed in each test that chooses no other.
        self.lasting: Target | None = None
        self.has_chosen = False
        # By the id of a frame: the line that it is running, and where it held the value before that.
        self.frames: dict[int, tuple[int, set[tuple[str, str]]]] = {}
        self.searches: dict[tuple[Code, int], int] = {}
        self.seen: set[tuple[Code, int, str, str, str]] = set()
        recorder.on_reset.append(self.reset)

    def reset(self, touched: list[Code]) -> None:
        self.target, self.has_chosen = self.lasting, False
        self.frames.clear()
        self.searches.clear()
        self.seen.clear()

    def is_source(self, kind: str, code: Code) -> bool:
        if self.has_chosen or kind != self.kind:
            return False
        is_in_file = self.file == "/" or f"/{code.file.path}".endswith(self.file)
        return is_in_file and (kind == "variable" or f".{code.qualified_name}".endswith(self.function))

    def choose(self, value: object) -> None:
        if is_shared(value):
            self.recorder.limit("shared", type_name(type(value)))
            return
        self.target, self.has_chosen = Target(value), True
        if self.recorder.test is None:
            self.lasting = self.target
        if is_interned(value):
            self.recorder.limit("interned")

    def on_start(self, code: Code, frame: FrameType) -> None:
        is_source = self.is_source("parameter", code) and self.name in code.parameters
        if self.target is None and not is_source:
            return
        arguments = dict(zip(code.parameters, self.recorder.arguments(code, frame)))
        if is_source:
            self.choose(arguments[self.name])
        line = code.code.co_firstlineno
        held = self.search(code, -line, arguments.items())
        self.frames[id(frame)] = (0, set(held))
        caller, offset, through = origin_above(frame.f_back, self.recorder.codes)
        for name, path in held:
            if caller is not None and through is None and not code.suspends:
                self.sight(caller, caller.site(offset)[0], "argument", code.code.co_name, path)
            self.sight(code, line, "parameter", name, path)

    def on_native_call(self, code: Code, offset: int, name: str, arguments: list[object]) -> None:
        line = code.site(offset)[0]
        for _, path in self.search(code, line, [("", argument) for argument in arguments]):
            self.sight(code, line, "argument", name, path)

    def on_line(self, code: Code, frame: FrameType, line: int) -> None:
        """Sees what the line before has done."""
        last, before = self.frames.get(id(frame)) or (0, set())
        is_source = last == self.line and self.is_source("variable", code)
        held = before
        if last and (is_source or self.target is not None):
            variables = self.variables(code, frame)
            if is_source and self.name in variables:
                self.choose(variables[self.name])
            found = self.search(code, last, variables.items())
            for name, path in found:
                if (name, path) not in before:
                    self.sight(code, last, "variable", name, path)
            held = set(found)
        self.frames[id(frame)] = (line, held)

    def on_return(self, code: Code, frame: FrameType, value: object) -> None:
        self.on_line(code, frame, 0)
        self.frames.pop(id(frame), None)
        if code.is_function:
            if self.is_source("result", code):
                self.choose(value)
            for name, path in self.search(code, frame.f_lineno, [(code.code.co_name, value)]):
                self.sight(code, frame.f_lineno, "result", name, path)

    def variables(self, code: Code, frame: FrameType) -> dict[str, object]:
        """Its own, and the globals that it names."""
        own, shared, names = frame.f_locals, frame.f_globals, code.code.co_names
        variables = {name: dict.get(shared, name) for name in names if dict.__contains__(shared, name)}
        is_function = bool(code.code.co_flags & OPTIMIZED)
        # A class's body may run in any mapping.
        if is_function or type(own) is dict:
            # Pytest's rewritten assertions have variables of their own.
            variables.update(item for item in list(own.items()) if type(item[0]) is str and item[0].isidentifier())
        if is_function and not code.reads_own_locals:
            self.recorder.release_locals(id(frame), own)
        variables.pop("__builtins__", None)
        return variables

    def search(self, code: Code, line: int, holders: Iterable[tuple[str, object]]) -> list[tuple[str, str]]:
        target = None if self.target is None else self.target.get()
        if target is None:
            return []
        count = self.searches[code, line] = self.searches.get((code, line), 0) + 1
        if count > MAX_SEARCHES:
            self.recorder.limit("search")
            return [(name, "") for name, holder in holders if holder is target]
        found = []
        for name, holder in holders:
            paths, is_whole = paths_to(target, holder, self.recorder.values.with_values)
            found += [(name, path) for path in paths]
            if not is_whole:
                self.recorder.limit("search")
        return found

    def sight(self, code: Code, line: int, role: str, name: str, path: str) -> None:
        key = (code.owner, line, role, name, path)
        if len(self.seen) >= MAX_SIGHTINGS:
            self.recorder.limit("sightings")
        elif key not in self.seen and not self.recorder.is_stopped:
            self.seen.add(key)
            self.recorder.log.record("s", self.recorder.codes.number(code), line, role, name[:200], path[:1000])
