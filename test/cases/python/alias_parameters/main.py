# A callee's write lands in the caller's object, also when two parameters are one object.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self):
        self.item = "safe"

def fill(box, item):
    box.item = item

def write_then_read(written, read, item):
    written.item = item
    return read.item

def rebind(box, item):
    box = Box()
    box.item = item

def main():
    filled, spare = Box(), Box()
    fill(filled, source())
    fill(spare, "safe")
    sink(filled.item)  # $ flow
    sink(spare.item)  # $ clean
    same = Box()
    sink(write_then_read(same, same, source()))  # $ flow
    kept = Box()
    rebind(kept, source())
    sink(kept.item)  # $ clean

main()
