# __new__ may fill the object, share one, or give something else.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Filled:
    def __new__(cls, item):
        made = super().__new__(cls)
        made.item = item
        made.label = "safe"
        return made

class Single:
    instance = None

    def __new__(cls):
        if cls.instance is None:
            cls.instance = object.__new__(cls)
        return cls.instance

class Other:
    def __new__(cls, item):
        return "safe"

sink(Filled(source()).item)  # $ flow
sink(Filled(source()).label)  # $ clean
Single().item = source()
sink(Single().item)  # $ flow
sink(Other(source()))  # $ clean
