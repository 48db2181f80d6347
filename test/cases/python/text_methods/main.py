# str, repr and f-strings run the object's own methods.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

SECRET = source()

class Loud:
    def __str__(self):
        return SECRET

class Shown:
    def __init__(self, item):
        self.item = item
    def __repr__(self):
        return f"Shown({self.item})"
    def __format__(self, spec):
        return self.item

sink(str(Loud()))  # $ flow
sink(f"{Loud()}")  # $ flow
sink("%s" % Loud())  # $ flow
sink("{}".format(Loud()))  # $ flow
sink(repr(Shown(source())))  # $ flow
sink(format(Shown(source())))  # $ flow
sink(repr(Shown("safe")))  # $ clean
