# Keys and values stay apart, and update overwrites where setdefault does not.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    table = {"hot": source(), "cold": "safe"}
    sink(list(table.keys()))  # $ clean
    sink(list(table.values()))  # $ flow
    for key, value in table.items():
        sink(key)  # $ clean
        sink(value)  # $ flow
    sink(table.setdefault("hot", "safe"))  # $ flow
    sink(table["hot"])  # $ flow
    sink(dict(table, extra="safe")["cold"])  # $ clean
    sink(dict([("key", source())])["key"])  # $ flow
    sink((table | {"hot": "safe"})["hot"])  # $ clean
    copied = table.copy()
    table.update(hot="safe")
    sink(table["hot"])  # $ clean
    sink(copied.pop("hot"))  # $ flow

    keyed = {source(): "safe"}
    sink(list(keyed))  # $ flow
    sink(list(keyed.values()))  # $ clean
    sink(dict.fromkeys(["a"], source())["a"])  # $ flow
    groups = {}
    groups.setdefault("a", []).append(source())
    sink(groups["a"])  # $ flow

main()
