"""Says where the main thread is, when the runner asks just before it ends a test that hangs."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found,unused-ignore]

from .recorder import Recorder
from .runners import MAX_FRAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType


def answer_when_asked(recorder: Recorder) -> None:
    """The question is `SIGURG`, which programs hardly use, and which does nothing to one that has reset it."""

    def answer(_number: int, frame: FrameType | None) -> None:
        try:
            frames: list[tuple[int, int]] = []
            while frame is not None and len(frames) < MAX_FRAMES:
                code = recorder.codes.by_id.get(id(frame.f_code))
                if code is not None:
                    # A loop's jump back may have no line.
                    frames.append((code.file.number, frame.f_lineno or code.line_before(frame.f_lasti)))
                frame = frame.f_back
            recorder.log.record("stack", frames[::-1])
        except Exception as error:
            recorder.note_fault(error)

    if hasattr(_signal, "SIGURG"):
        _signal.signal(_signal.SIGURG, answer)
