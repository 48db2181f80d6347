# partial puts its stored arguments first, and reduce threads a total.
from functools import partial, partialmethod, reduce

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def second(a, b, c="safe"):
    return b

class Panel:
    def pick(self, a, b):
        return a

    marked = partialmethod(pick, source())

sink(partial(second, "safe")(source()))  # $ flow
sink(partial(second, source())("safe"))  # $ clean
sink(partial(second, b=source())("safe"))  # $ flow
sink(partial(second, c=source())("safe", "safe"))  # $ clean
sink(partial(partial(second, "safe"), source())())  # $ flow
sink(Panel().marked("safe"))  # $ flow
sink(reduce(lambda total, item: total + item, ["safe", source()], ""))  # $ flow
sink(reduce(lambda total, item: total, ["safe"], source()))  # $ flow
