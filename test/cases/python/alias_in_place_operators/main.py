# An in-place operator changes a list for all its names, but only rebinds a tuple or a string.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    items = ["safe"]
    same = items
    items += [source()]
    sink(same)  # $ flow
    sink(same[0])  # $ clean

    row = ["safe"]
    before = row
    row = row + [source()]
    sink(row[1])  # $ flow
    sink(before)  # $ clean

    pair = ("safe",)
    old = pair
    pair += (source(),)
    sink(pair[1])  # $ flow
    sink(old)  # $ clean

    table = {}
    view = table
    table |= {"key": source()}
    sink(view["key"])  # $ flow

    counts = {"text": "", "other": ""}
    counts["text"] += source()
    sink(counts["text"])  # $ flow
    sink(counts["other"])  # $ clean

main()
