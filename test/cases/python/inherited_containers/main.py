# The special methods of dict and list are there for subclasses to call.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Logged(list):
    def __getitem__(self, index):
        return super().__getitem__(index)

    def __setitem__(self, index, item):
        list.__setitem__(self, index, item)

    def __iter__(self):
        return super().__iter__()

class Table(dict):
    def __delitem__(self, key):
        super().__delitem__(key)

    def __iter__(self):
        yield from super().__iter__()

class Generic:
    def __class_getitem__(cls, item):
        return item

def main():
    row = Logged(["safe", "safe"])
    row[1] = source()
    sink(row[1])  # $ flow
    sink(row[0])  # $ clean
    sink([item for item in row])  # $ flow
    table = Table(hot=source(), cold="safe")
    del table["cold"]
    sink(table["hot"])  # $ flow
    sink([key for key in table])  # $ clean
    sink([key for key in Table({source(): "safe"})])  # $ flow
    sink(Generic[source()])  # $ flow

main()
