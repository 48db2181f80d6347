# Transposing keeps columns apart, and a constant tuple is a key like any other.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def pairs(*iterables):
    return zip(*iterables)

def main():
    rows = [{"id": "1", "name": source()}, {"id": "2", "name": "safe"}]
    ids, names = zip(*[(row["id"], row["name"]) for row in rows])
    sink(names)  # $ flow
    sink(ids)  # $ clean
    left, right = zip(*[("safe", "safe"), ("safe", source())])
    sink(left)  # $ clean
    sink(right[0])  # $ clean
    sink(right[1])  # $ flow
    for first, second in pairs(["safe"], (letter for letter in [source()])):
        sink(first)  # $ clean
        sink(second)  # $ flow
    grown = ["safe"]
    grown.append(source())
    sink(list(zip(*[grown]))[1])  # $ flow

    grid = {(0, "a"): source()}
    grid[1, 2] = source()
    grid[3, 4] = "safe"
    sink(grid[1, 2])  # $ flow
    sink(grid[3, 4])  # $ clean
    sink(grid.get((0, "a")))  # $ flow
    sink(grid.get((0, "b")))  # $ clean
    sink(grid[len("a"), 2])  # $ flow
    sink(grid[1.0, 2])  # $ flow
    sink(list(grid.values()))  # $ flow

main()
