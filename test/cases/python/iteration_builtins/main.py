# zip and enumerate keep columns apart, and a key function only orders.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    marked, plain = [source()], ["safe"]
    for left, right in zip(plain, marked):
        sink(left)  # $ clean
        sink(right)  # $ flow
    for index, item in enumerate(marked):
        sink(index)  # $ clean
        sink(item)  # $ flow
    sink(dict(zip(plain, marked))["safe"])  # $ flow
    sink(sorted(marked))  # $ flow
    sink(sorted(plain, key=lambda item: source()))  # $ clean
    sink(list(filter(lambda item: source(), plain)))  # $ clean
    sink(list(filter(None, marked)))  # $ flow
    sink(list(map(lambda item: "safe", marked)))  # $ clean
    sink(list(map(lambda a, b: b, plain, marked)))  # $ flow
    sink(list(map(lambda a, b: a, plain, marked)))  # $ clean
    sink(list(reversed(marked)))  # $ flow
    sink(max(marked))  # $ flow
    sink(min("safe", source()))  # $ flow
    sink(next(iter([]), source()))  # $ flow
    sink(sum([marked, plain], []))  # $ flow

main()
