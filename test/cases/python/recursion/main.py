# Recursive calls swap arguments, build chains and walk trees.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def swap(a, b, steps):
    return a if steps == 0 else swap(b, a, steps - 1)

def even(item, other, steps):
    return item if steps == 0 else odd(item, other, steps - 1)

def odd(item, other, steps):
    return even(item, other, steps - 1)

def nest(item, depth):
    return {"value": item, "label": "safe"} if depth == 0 else {"inner": nest(item, depth - 1)}

def find(tree, key):
    return find(tree["inner"], key) if "inner" in tree else tree[key]

sink(swap("safe", source(), 3))  # $ flow
sink(even(source(), "safe", 4))  # $ flow
sink(even("safe", source(), 4))  # $ clean
sink(find(nest(source(), 9), "value"))  # $ flow
