# Constructors pass keywords up a diamond, each taking its own.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Root:
    def __init__(self, **rest):
        self.rest = rest

class Named(Root):
    def __init__(self, name, **rest):
        super().__init__(**rest)
        self.name = name

class Keyed(Root):
    def __init__(self, key, **rest):
        super().__init__(**rest)
        self.key = key

class Entry(Named, Keyed):
    pass

class Explicit(Named):
    def __init__(self, name):
        Named.__init__(self, name, extra="safe")

entry = Entry(name="safe", key=source())
sink(entry.key)  # $ flow
sink(entry.name)  # $ clean
sink(entry.rest)  # $ clean
sink(Explicit(source()).name)  # $ flow
sink(Explicit(source()).rest)  # $ clean
