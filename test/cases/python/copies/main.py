# A shallow copy shares what is inside it; a deep copy shares nothing.
import copy

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self):
        self.hot = source()
        self.cold = "safe"
        self.items = []

def main():
    original = Box()
    shallow = copy.copy(original)
    deep = copy.deepcopy(original)
    sink(shallow.hot)  # $ flow
    sink(deep.hot)  # $ flow
    sink(deep.cold)  # $ clean
    original.cold = source()
    sink(shallow.cold)  # $ clean
    original.items.append(source())
    sink(shallow.items)  # $ flow
    sink(deep.items)  # $ clean
    shallow.hot = "safe"
    sink(original.hot)  # $ flow

main()
