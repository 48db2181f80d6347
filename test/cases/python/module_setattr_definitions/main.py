# Names that a module sets on itself in a loop do not blur its own classes.
import enum
import sys

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Mode(enum.IntEnum):
    FAST = 1

for item in Mode:
    setattr(sys.modules[__name__], item.name, item.value)

class Handler:
    def apply(self, value):
        return "safe"

def run(method, value):
    return method.apply(value) if isinstance(method, Handler) else "safe"

sink(run(Handler(), source()))  # $ clean
sink(run(Mode.FAST, source()))  # $ clean
sink([source(), FAST])  # $ flow
