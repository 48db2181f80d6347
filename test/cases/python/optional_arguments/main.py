# What a function does may hang on which arguments it is given.
import functools
import itertools
import operator
from types import SimpleNamespace

def source():
    return "MARK"

def sink(value):
    print(repr(value))

SIZE = len("safe")

@functools.lru_cache(SIZE)
def echo(item):
    return item

def main():
    marked = [source()]
    sink(functools.reduce(lambda total, item: total, marked, "safe"))  # $ clean
    sink(functools.reduce(lambda total, item: total, marked))  # $ flow
    sink([label for label, _ in itertools.groupby(marked)])  # $ flow
    sink([label for label, _ in itertools.groupby(marked, None)])  # $ flow
    sink(list(itertools.accumulate(marked, initial="safe")))  # $ flow
    sink(min(source(), "safe"))  # $ flow
    sink(echo(source()))  # $ flow
    row = ("safe", "safe", source())
    sink(operator.itemgetter(0, 1)(row))  # $ clean
    sink(operator.itemgetter(0, 0, 1, 1, 2)(row)[4])  # $ flow
    outer = SimpleNamespace(inner=SimpleNamespace(hot=source(), cold="safe"))
    sink(operator.attrgetter("inner.hot")(outer))  # $ flow
    sink(operator.attrgetter("inner.cold")(outer))  # $ clean

main()
