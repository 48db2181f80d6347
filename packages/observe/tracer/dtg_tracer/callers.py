"""Who called a frame: the nearest code of the project beneath it, unless the frame merely interrupts that code."""

from __future__ import annotations

from _weakref import ReferenceType
from gc import callbacks as collector_callbacks
from types import FunctionType, MethodType

from .codes import Code, Codes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType, FrameType
    from typing import Optional

    # The caller, the offset of its instruction, and the outside function that made the call.
    Origin = tuple[Optional[Code], int, Optional[str]]

NOBODY: Origin = (None, 0, None)

# What runs above these functions is not called by what lies beneath them. By name, the ends of their files' paths.
BARRIERS = {
    "__del__": ("",),
    "<module>": (".py",),
    "__call__": ("/weakref.py",),
    "remove": ("/weakref.py",),
    "_remove": ("/_weakrefset.py",),
    "cb": ("/weakref.py",),
    "run": ("/unittest/case.py", "/unittest/suite.py"),
    "wrap_session": ("/_pytest/main.py",),
    # An event loop runs what was scheduled by others.
    "_run": ("/asyncio/events.py",),
}


def lies_in(code: CodeType, endings: str | tuple[str, ...]) -> bool:
    return code.co_filename.replace("\\", "/").endswith(endings)


def outside_name(frame: FrameType) -> str:
    module = dict.get(frame.f_globals, "__name__")
    name: str = getattr(frame.f_code, "co_qualname", frame.f_code.co_name)
    return f"{module}.{name}" if type(module) is str else name


def origin_above(frame: FrameType | None, codes: Codes) -> Origin:
    """For a call made by `frame`."""
    known, maker = codes.by_id, frame
    while frame is not None:
        code = frame.f_code
        caller = known.get(id(code))
        if caller is not None:
            return (caller, frame.f_lasti, None if frame is maker or maker is None else outside_name(maker))
        if code.co_name in BARRIERS and lies_in(code, BARRIERS[code.co_name]):
            break
        frame = frame.f_back
    return NOBODY


def code_of(function: object) -> CodeType | None:
    if type(function) is MethodType:
        function = function.__func__
    return function.__code__ if type(function) is FunctionType else None


def interrupts(frame: FrameType, arguments: Sequence[object], caller: Code) -> bool:
    """Whether it is a finalizer, a signal's handler or a callback of a weak reference or of the collector."""
    code = frame.f_code
    if code.co_name == "__del__":
        return "__del__" not in caller.code.co_names
    # Handlers are often written `(*args)`.
    given = [item for value in arguments for item in (value[:2] if type(value) is tuple else (value,))]
    for before, value in zip([None, *given], given):
        if value is frame.f_back and type(before) is int:
            return code.co_name not in caller.code.co_names
        if issubclass(type(value), ReferenceType) and ReferenceType.__call__(value) is None:
            return code.co_name not in caller.code.co_names
    return any(code_of(callback) is code for callback in collector_callbacks)
