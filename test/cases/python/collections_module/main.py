# The containers of collections keep what they are given, each to itself.
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    line, spare = deque(["safe"]), deque(["safe"])
    line.appendleft(source())
    sink(line[0])  # $ flow
    sink(line.popleft())  # $ flow
    sink(spare.pop())  # $ clean

    groups, others = defaultdict(list), defaultdict(list)
    groups["a"].append(source())
    others["a"].append("safe")
    sink(groups["a"])  # $ flow
    sink(others["a"])  # $ clean
    sink(list(groups))  # $ clean
    sink(defaultdict(source)["absent"])  # $ flow

    ordered = OrderedDict(hot=source(), cold="safe")
    sink(ordered["hot"])  # $ flow
    sink(ordered["cold"])  # $ clean
    sink(Counter([source()]).most_common(1)[0][0])  # $ flow
    layers = ChainMap({"cold": "safe"}, {"hot": source()})
    sink(layers["hot"])  # $ flow
    sink(layers.get("hot"))  # $ flow
    sink(layers["cold"])  # $ clean

main()
