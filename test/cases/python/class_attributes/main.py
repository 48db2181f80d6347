# A class attribute is shared until an instance shadows it.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Base:
    shared = []
    label = "safe"
    title = "safe"

class Derived(Base):
    pass

class Separate(Base):
    shared = []

first, second = Base(), Derived()
first.shared.append(source())
sink(second.shared)  # $ flow
sink(Separate().shared)  # $ clean
first.label = source()
sink(first.label)  # $ flow
sink(second.label)  # $ clean
sink(Base.label)  # $ clean
Derived.title = source()
sink(second.title)  # $ flow
sink(first.title)  # $ clean
