# `dict(x)` and `**x` read a mapping through `keys` and `__getitem__`, and anything else as pairs.
from collections.abc import MutableSet

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Settings:
    def __init__(self, item, note):
        self.item = item
        self.note = note
    def keys(self):
        return ["value"]
    def __getitem__(self, key):
        return self.item

class Pairs:
    def __init__(self, item):
        self.item = item
    def __iter__(self):
        yield "value", self.item

class Bag(MutableSet):
    last = "safe"
    def __contains__(self, item):
        return False
    def __iter__(self):
        return iter(())
    def __len__(self):
        return 0
    def add(self, item):
        self.last = item
    def discard(self, item):
        pass

def given(value):
    return value

def main():
    sink(dict(Settings(source(), "safe"))["value"])  # $ flow
    sink(dict(Settings("safe", source()))["value"])  # $ clean
    sink(given(**Settings(source(), "safe")))  # $ flow
    sink(given(**Settings("safe", source())))  # $ clean
    sink(dict(Pairs(source()))["value"])  # $ flow
    bag = Bag()
    bag |= [source()]
    sink(bag.last)  # $ flow

main()
