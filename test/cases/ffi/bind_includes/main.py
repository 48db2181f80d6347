# Functions come from an included C file and from a header that is included twice.
import pieces
from pieces import *

def source():
    return "MARK"

def sink(value):
    print(repr(value))

sink(pieces.pick_0(source(), "safe"))  # $ flow
sink(pieces.pick_1(source(), "safe"))  # $ clean
sink(pieces.pick_1("safe", source()))  # $ flow
sink(pieces.keep(source()))  # $ flow
sink(pieces.drop(source()))  # $ clean
sink(guarded(source()))  # $ flow
