# `pickle` and `copy` take an object apart and rebuild it through its own methods.
import copy
import pickle

def source():
    return "MARK"

def sink(value):
    print(repr(value))

HIDDEN = source()

class Renamed:
    def __init__(self, item, note):
        self.item = item
        self.note = note
    def __getstate__(self):
        return {"kept": self.item}
    def __setstate__(self, state):
        self.restored = state["kept"]

class Reduced:
    def __init__(self, item):
        self.item = item
    def __reduce__(self):
        return Reduced, (HIDDEN,)

class Inner:
    def __getstate__(self):
        return {"kept": HIDDEN}
    def __setstate__(self, state):
        sink(state["kept"])  # $ flow, known miss

class Outer:
    def __init__(self, parts):
        self.parts = parts

class Whole(Outer):
    def __setstate__(self, state):
        sink(state["parts"])  # $ flow

def copies():
    sink(copy.copy(Renamed(source(), "safe")).restored)  # $ flow
    sink(copy.deepcopy(Renamed("safe", source())).restored)  # $ clean
    sink(copy.copy(Reduced("safe")).item)  # $ flow

def nested():
    pickle.loads(pickle.dumps(Outer([Inner()])))

def whole():
    pickle.loads(pickle.dumps(Whole(source())))
    sink(pickle.loads(pickle.dumps(Outer("safe"))).parts)  # $ clean

copies()
nested()
whole()
