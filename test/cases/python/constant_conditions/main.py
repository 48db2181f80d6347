# A branch that constants rule out carries nothing.
from typing import TYPE_CHECKING

def source():
    return "MARK"

def sink(value):
    print(repr(value))

DEBUG = False

def main():
    dead = "safe"
    if False:
        dead = source()
    if 1 > 2 or not True:
        dead = source()
    while 0:
        dead = source()
    sink(dead)  # $ clean

    mode = "plain"
    sink(source() if mode == "marked" else "safe")  # $ clean
    sink(source() if mode != "marked" else "safe")  # $ flow
    sink(source() if DEBUG else "safe")  # $ clean, known miss
    sink(source() if TYPE_CHECKING else "safe")  # $ clean

main()
