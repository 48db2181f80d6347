# C types extend C types and built-in ones, and Python classes extend them.
import family

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Reversed(family.Pair):
    def __init__(self, left, right):
        super().__init__(right, left)

class Silent(family.Pair):
    def get(self):
        return "safe"

class Wrapped(family.Frozen):
    def __new__(cls, ignored, value):
        return super().__new__(cls, value)

    def unwrap(self):
        return self.value

sink(Reversed("safe", source()).get())  # $ flow
sink(Reversed(source(), "safe").get())  # $ clean
sink(Silent(source(), "safe").get())  # $ clean
sink(Silent(source(), "safe").describe())  # $ clean
sink(family.Pair(source(), "safe").describe())  # $ flow
sink(Wrapped("safe", source()).unwrap())  # $ flow
sink(Wrapped(source(), "safe").unwrap())  # $ clean
sink(family.Child(source(), "safe").get())  # $ flow
sink(family.Child("safe", source()).get())  # $ clean
sink(family.Child("safe", source()).other())  # $ flow
sink(family.Child("safe", source()).right)  # $ flow
sink(family.Child(source(), "safe").right)  # $ clean
sink(family.Stack([source()])[0])  # $ flow
stack = family.Stack([])
stack.append(source())
sink(stack.top())  # $ flow
sink(stack.label)  # $ clean
