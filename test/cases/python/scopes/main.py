# Class bodies, lambdas and handlers have their own rules for names.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

name = "safe"

class Scoped:
    name = source()
    copied = name

    def read(self):
        return name

def outer():
    name = source()

    def inner():
        global name
        return name

    def skipping():
        def innermost():
            return name
        return innermost()

    sink(inner())  # $ clean
    sink(skipping())  # $ flow
    sink((lambda name: name)("safe"))  # $ clean

def len(item):
    return item

sink(Scoped.copied)  # $ flow
sink(Scoped().read())  # $ clean
outer()
sink(len(source()))  # $ flow
