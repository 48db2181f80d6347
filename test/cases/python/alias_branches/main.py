# A write through a name that may be either of two objects reaches both and erases neither.
import sys

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self, item):
        self.item = item

def main(flag):
    first, second, third = Box(source()), Box("safe"), Box("safe")
    target = first if flag else second
    target.item = "safe"
    sink(first.item)  # $ flow
    target.note = source()
    third.note = "safe"
    sink(second.note)  # $ flow
    sink(third.note)  # $ clean

main(len(sys.argv) > 1)
