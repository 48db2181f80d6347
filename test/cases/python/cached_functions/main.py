# A cached or dispatching function still gives what its body gives.
from functools import cache, lru_cache, singledispatch

def source():
    return "MARK"

def sink(value):
    print(repr(value))

@cache
def first(a, b):
    return a

@lru_cache(maxsize=8)
def second(a, b):
    return b

@lru_cache
def mute(item):
    return "safe"

class Service:
    @lru_cache(None)
    def echo(self, item):
        return item

@singledispatch
def show(item, extra):
    return "safe"

@show.register(int)
def show_number(item, extra):
    return extra

sink(first(source(), "safe"))  # $ flow
sink(first("safe", source()))  # $ clean
sink(second("safe", source()))  # $ flow
sink(second(source(), "safe"))  # $ clean
sink(mute(source()))  # $ clean
sink(Service().echo(source()))  # $ flow
sink(show(1, source()))  # $ flow
