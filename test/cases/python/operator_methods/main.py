# Reflected, in-place, unary and comparison operators run their methods.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Amount:
    def __init__(self, item):
        self.item = item
    def __radd__(self, other):
        return self.item
    def __iadd__(self, other):
        self.item = other
        return self
    def __neg__(self):
        return self.item
    def __invert__(self):
        return "safe"
    def __lt__(self, other):
        return other
    def __matmul__(self, other):
        return "safe"
    def __contains__(self, other):
        sink(other)  # $ flow
        return False

sink(1 + Amount(source()))  # $ flow
sink(-Amount(source()))  # $ flow
sink(~Amount(source()))  # $ clean
sink(Amount("safe") < source())  # $ flow
sink(Amount(source()) @ source())  # $ clean
total = Amount("safe")
same = total
total += source()
sink(same.item)  # $ flow
source() in Amount("safe")
