# Iterator tools pass on elements, and not the selectors that choose them.
import itertools

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    marked, plain = [source()], ["safe"]
    sink(list(itertools.chain(plain, marked)))  # $ flow
    sink(list(itertools.chain(plain, plain)))  # $ clean
    sink(list(itertools.chain.from_iterable([marked])))  # $ flow
    sink(list(itertools.islice(itertools.cycle(marked), 2)))  # $ flow
    sink(list(itertools.compress(plain, marked)))  # $ clean
    sink(list(itertools.takewhile(lambda item: source(), plain)))  # $ clean
    sink(list(itertools.starmap(lambda a, b: b, [("safe", source())])))  # $ flow
    sink(list(itertools.starmap(lambda a, b: a, [("safe", source())])))  # $ clean
    sink(list(itertools.accumulate(plain + marked)))  # $ flow
    sink(list(itertools.zip_longest(plain, [], fillvalue=source())))  # $ flow
    for left, right in itertools.product(plain, marked):
        sink(left)  # $ clean
        sink(right)  # $ flow
    for label, group in itertools.groupby(marked, key=lambda item: "safe"):
        sink(label)  # $ clean
        sink(list(group))  # $ flow

main()
