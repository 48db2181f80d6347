# An object stays the same object inside a list, a dict or a tuple.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self):
        self.item = "safe"

def main():
    listed, keyed, paired, beside = Box(), Box(), Box(), Box()
    row = [listed, beside]
    table = {"a": keyed, "b": beside}
    pair = (beside, paired)
    row[0].item = source()
    table["a"].item = source()
    paired.item = source()
    sink(listed.item)  # $ flow
    sink(keyed.item)  # $ flow
    sink(pair[1].item)  # $ flow
    sink(beside.item)  # $ clean
    sink(pair[0].item)  # $ clean

    inner = []
    outer = {"inner": inner, "other": []}
    inner.append(source())
    sink(outer["inner"][0])  # $ flow
    sink(outer["other"])  # $ clean

main()
