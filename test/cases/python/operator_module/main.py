# Getters read the one part that they name.
import operator

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self):
        self.hot = source()
        self.cold = "safe"

    def second(self, a, b):
        return b

def main():
    row = ("safe", source())
    sink(operator.itemgetter(1)(row))  # $ flow
    sink(operator.itemgetter(0)(row))  # $ clean
    sink(operator.itemgetter(1, 0)(row)[0])  # $ flow
    sink(operator.attrgetter("hot")(Box()))  # $ flow
    sink(operator.attrgetter("cold")(Box()))  # $ clean
    sink(operator.methodcaller("second", "safe", source())(Box()))  # $ flow
    sink(operator.methodcaller("second", source(), "safe")(Box()))  # $ clean
    sink(operator.add("safe", source()))  # $ flow
    sink(operator.getitem(row, 0))  # $ clean

main()
