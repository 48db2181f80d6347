# del and clear remove what was there.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    item = "safe"

def main():
    table = {"hot": source(), "cold": "safe"}
    del table["hot"]
    sink(table)  # $ clean

    box = Box()
    box.item = source()
    del box.item
    sink(box.item)  # $ clean

    items = [source()]
    items.clear()
    sink(items)  # $ clean

    row = ["safe", source()]
    del row[0]
    sink(row[0])  # $ flow

main()
