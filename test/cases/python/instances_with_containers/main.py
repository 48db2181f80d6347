# Each instance has the containers that its own constructor made.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Stack:
    def __init__(self):
        self._items = []
        self._names = {}

    def push(self, item):
        self._items.append(item)
        return self

    def name(self, key, item):
        self._names[key] = item
        return self

    def top(self):
        return self._items[-1]

    def named(self, key):
        return self._names[key]

marked, plain = Stack(), Stack()
marked.push(source())
plain.push("safe")
sink(marked.top())  # $ flow
sink(plain.top())  # $ clean
chained = Stack().name("hot", source()).name("cold", "safe").push("safe")
sink(chained.named("hot"))  # $ flow
sink(chained.named("cold"))  # $ clean
sink(chained.top())  # $ clean
