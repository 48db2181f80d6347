# Tests of truth, containers and reflected operators run special methods that the source does not spell out.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Holder:
    def __init__(self, item, note="safe"):
        self.item = item
        self.note = note

class Lazy(Holder):
    loaded = "safe"
    def __len__(self):
        self.loaded = self.item
        return 1

def truth():
    tested, untested = Lazy(source()), Lazy(source())
    if tested:
        sink(tested.loaded)  # $ flow
    if untested is not None:
        sink(untested.loaded)  # $ clean

class Equal(Holder):
    def __eq__(self, other):
        sink(other.item)  # $ flow
        sink(other.note)  # $ clean
        return True

class Key(Holder):
    def __hash__(self):
        sink(self.item)  # $ flow
        sink(self.note)  # $ clean
        return 1

class Ranked(Holder):
    def __lt__(self, other):
        sink(self.item)  # $ flow
        return True

def containers():
    [Equal("safe")] == [Holder(source())]
    {(Key(source()), 1): 2}
    sorted([Ranked(source()), Ranked(source())])

class Declining(Holder):
    def __add__(self, other):
        return NotImplemented

class Accepting(Holder):
    def __radd__(self, other):
        return other.item
    def __ror__(self, other):
        return HIDDEN
    def __gt__(self, other):
        return HIDDEN

HIDDEN = source()

def reflected():
    sink(Declining(source()) + Accepting("safe"))  # $ flow
    sink(Declining("safe", source()) + Accepting("safe"))  # $ clean
    sink({} | Accepting("safe"))  # $ flow
    sink(1 < Accepting("safe"))  # $ flow

class Shown:
    def __str__(self):
        return "safe"
    def __repr__(self):
        return HIDDEN

def text():
    sink(str(Shown()))  # $ clean
    sink(repr(Shown()))  # $ flow
    sink(f"{Shown()}")  # $ clean
    sink(f"{Shown()!r}")  # $ flow
    sink(str([Shown()]))  # $ flow
    sink("%s and %s" % (Shown(), 1))  # $ clean
    sink("%s and %r" % (1, Shown()))  # $ flow

truth()
containers()
reflected()
text()
