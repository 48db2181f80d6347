# A set holds what was added, and a difference nothing of what was taken away.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    marked, plain = set(), {"safe"}
    marked.add(source())
    sink(marked)  # $ flow
    sink(plain.union(marked))  # $ flow
    sink(plain | marked)  # $ flow
    sink(plain.difference(marked))  # $ clean
    sink(frozenset(marked))  # $ flow
    plain.discard(source())
    sink(plain)  # $ clean
    merged = set()
    merged.update([source()])
    sink(merged.pop())  # $ flow

main()
