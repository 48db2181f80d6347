# A path is computed from its segments, and joining leaves the base as it was.
import os.path
from pathlib import Path, PurePosixPath

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    sink(os.path.join("base", source()))  # $ flow
    sink(os.path.splitext(os.path.basename(source()))[0])  # $ flow
    sink(os.path.join("base", "safe"))  # $ clean
    base = Path("base")
    sink(base / source())  # $ flow
    sink(base.joinpath(source()).with_suffix(".txt").stem)  # $ flow
    sink(str(source() / base))  # $ flow
    sink(base)  # $ clean
    sink(os.fspath(PurePosixPath(source(), "leaf").parent))  # $ flow
    sink(Path(source()).parts[0])  # $ flow

main()
