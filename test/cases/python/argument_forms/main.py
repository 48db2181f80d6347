# Extra positions and keywords are collected apart from the named ones.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def split(first, /, second="safe", *rest, only="safe", **extra):
    return first, second, rest, only, extra

def last(*items):
    return items[-1]

def shifted(*args):
    return second_of("safe", *args)

def second_of(a, b, c):
    return b

sink(split("a", "b", source())[2])  # $ flow
sink(split("a", "b", source())[1])  # $ clean
sink(split("a", only=source())[3])  # $ flow
sink(split("a", only=source())[4])  # $ clean
sink(split("a", other=source())[4]["other"])  # $ flow
sink(split("a", other=source())[3])  # $ clean
sink(last("safe", source()))  # $ flow
sink(last(source(), "safe"))  # $ clean
sink(shifted(source(), "safe"))  # $ flow
sink(shifted("safe", source()))  # $ clean
sink(second_of(*("safe",), *(source(), "safe")))  # $ flow
sink(second_of(*("safe", "safe") + (source(),)))  # $ clean
