# A named tuple whose field names are computed still carries its values.
from collections import namedtuple
from typing import NamedTuple

def source():
    return "MARK"

def sink(value):
    print(repr(value))

Sorted = namedtuple("Sorted", sorted({"right": 1, "left": 2}.keys()))
sink(Sorted(source(), "safe").left)  # $ flow
sink(Sorted(source(), "safe")[0])  # $ flow
sink(Sorted(left="safe", right=source()).right)  # $ flow
sink(Sorted("safe", "safe").left)  # $ clean
first, second = Sorted("safe", source())
sink(second)  # $ flow
sink(list(Sorted("safe", source())))  # $ flow

names = ["left"]
names.append("right")
Grown = namedtuple("Grown", names)
sink(Grown("safe", source()).right)  # $ flow

Either = namedtuple("Either", ["left", "right"] if len(names) > 2 else ["right", "left"])
sink(Either(source(), "safe").right)  # $ flow

Joined = namedtuple("Joined", ["left"] + ["right"])
sink(Joined("safe", source()).right)  # $ flow
sink(Joined("safe", source()).left)  # $ clean

Pairs = NamedTuple("Pairs", [("left", str), ("right", str)])
sink(Pairs("safe", source()).right)  # $ flow
sink(Pairs("safe", source()).left)  # $ clean

class Extended(Sorted):
    def last(self):
        return self.right

sink(Extended("safe", source()).last())  # $ flow
sink(Sorted._make(["safe", source()]).right)  # $ flow
sink(Sorted("safe", "safe")._replace(left=source()).left)  # $ flow
sink(Sorted(source(), "safe")._asdict()["left"])  # $ flow
sink(Sorted(source(), "safe").left.upper())  # $ flow
