# The size, type or identity of a container says nothing of what it holds.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self, item):
        self.item = item

def main():
    box = Box(source())
    sink(len([source()]))  # $ clean
    sink(isinstance(box, Box))  # $ clean
    sink(type(box).__name__)  # $ clean
    sink(callable(box))  # $ clean
    sink(hasattr(box, "item"))  # $ clean
    sink(type(box)("safe").item)  # $ clean
    sink(type(box)(source()).item)  # $ flow
    sink(box.__class__(source()).item)  # $ flow

main()
