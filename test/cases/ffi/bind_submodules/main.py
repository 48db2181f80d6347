# C makes submodules, whose functions have the same names as its own.
import outer
from outer.blank import run

def source():
    return "MARK"

def sink(value):
    print(repr(value))

sink(outer.run(source()))  # $ clean
sink(outer.defined.run(source()))  # $ flow
sink(run(source()))  # $ flow
sink(outer.blank.stop(source()))  # $ clean
