# An overwrite through a second name, or of the holder, erases the value for both.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    pass

def main():
    box = Box()
    same = box
    box.item = source()
    same.item = "safe"
    sink(box.item)  # $ clean

    outer = Box()
    outer.inner = Box()
    outer.inner.item = source()
    detached = outer.inner
    replacement = Box()
    replacement.item = "safe"
    outer.inner = replacement
    sink(outer.inner.item)  # $ clean
    sink(detached.item)  # $ flow

main()
