# Loops, unpacking and builtins all drive __iter__ and __next__.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Once:
    def __init__(self, item, label):
        self.item = item
        self.label = label
        self.done = False
    def __iter__(self):
        return self
    def __next__(self):
        if self.done:
            raise StopIteration
        self.done = True
        return self.item

class Lazy:
    def __init__(self, item):
        self.item = item
    def __iter__(self):
        yield self.item

class Indexed:
    def __init__(self, item):
        self.items = [item]
    def __getitem__(self, index):
        return self.items[index]

for element in Once(source(), "safe"):
    sink(element)  # $ flow
sink(list(Once("safe", source())))  # $ clean
sink(next(Once(source(), "safe")))  # $ flow
(only,) = Lazy(source())
sink(only)  # $ flow
sink("".join(Lazy(source())))  # $ flow
sink([*Lazy("safe")])  # $ clean
sink([element for element in Indexed(source())])  # $ flow
