# The ways in which Python code passes a C function on.
import _speed
import front

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def pick(name, one, two):
    return getattr(_speed, f"{name}_picker")(one, two)

sink(front.first_picker(source(), "safe"))  # $ flow
sink(front.first_picker("safe", source()))  # $ clean
sink(front.either("safe", source()))  # $ flow
sink(front.either(source(), "safe"))  # $ clean
sink(front.decorated(source(), "safe"))  # $ flow
sink(front.decorated("safe", source()))  # $ clean
sink(front.by_own_module(source(), "safe"))  # $ flow
sink(front.by_own_module("safe", source()))  # $ clean
sink(pick("second", "safe", source()))  # $ flow
sink(pick("second", source(), "safe"))  # $ clean
marked = front.make()
marked.keep(source(), "safe")
sink(marked.give())  # $ flow
other = front.make()
other.keep("safe", source())
sink(other.give())  # $ clean
