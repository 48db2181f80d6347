# Objects from one factory stay apart, call by call.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self, item):
        self.item = item

    @classmethod
    def of(cls, item):
        return cls(item)

def make(item):
    return Box(item)

def make_twice_removed(item):
    return make(item)

def empty():
    return []

sink(make(source()).item)  # $ flow
sink(make("safe").item)  # $ clean
sink(make_twice_removed(source()).item)  # $ flow
sink(make_twice_removed("safe").item)  # $ clean
sink(Box.of(source()).item)  # $ flow
sink(Box.of("safe").item)  # $ clean
marked, plain = empty(), empty()
marked.append(source())
sink(marked)  # $ flow
sink(plain)  # $ clean
