# What is read before a write does not see it, unless a loop comes round again.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self):
        self.item = "safe"

def read(box):
    return box.item

def main():
    box = Box()
    items = []
    sink(read(box))  # $ clean
    sink(items)  # $ clean
    box.item = source()
    items.append(source())
    sink(read(box))  # $ flow
    sink(items)  # $ flow

    looped = Box()
    for _ in range(2):
        sink(looped.item)  # $ flow
        looped.item = source()

main()
