# A bound method remembers its receiver.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self):
        self.item = "safe"

    def put(self, item):
        self.item = item

def main():
    marked, plain = Box(), Box()
    put = marked.put
    put(source())
    sink(marked.item)  # $ flow
    sink(plain.item)  # $ clean

    items, others = [], []
    add = items.append
    add(source())
    sink(items)  # $ flow
    sink(others)  # $ clean

    unbound = Box()
    Box.put(unbound, source())
    sink(unbound.item)  # $ flow
    sink(str.lower(source()))  # $ flow

main()
