"""Short tests that each make a few thousand calls of a hundred tiny functions, too few for any to become hot."""

import pathlib

import pytest

STAGES = 100
pathlib.Path(__file__).with_name("stages.py").write_text(
    "".join(f"def stage{n}(x):\n    y = abs(x) + {n}\n    return y\n" for n in range(STAGES))
    + "def pipeline(x):\n"
    + "".join(f"    x = stage{n}(x)\n" for n in range(STAGES))
    + "    return x\n"
)


@pytest.mark.parametrize("start", range(1000))
def test_pipeline(start):
    from stages import pipeline

    for _ in range(40):
        assert pipeline(start) == start + sum(range(STAGES))
