# Methods that move elements lose their positions; those that only add keep them.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    grown = ["safe"]
    grown.append(source())
    grown.extend([source()])
    sink(grown[0])  # $ clean
    sink(grown[2])  # $ flow

    shifted = [source()]
    shifted.insert(0, "safe")
    sink(shifted[1])  # $ flow
    popped = ["safe", source()]
    sink(popped.pop(0))  # $ clean
    sink(popped[0])  # $ flow
    turned = ["safe", source()]
    turned.reverse()
    sink(turned[0])  # $ flow
    ordered = ["safe", source()]
    ordered.sort()
    sink(ordered[0])  # $ flow

    original = ["safe", source()]
    sink(original.copy()[0])  # $ clean
    sink(tuple(original)[1])  # $ flow
    sink(list(original)[0])  # $ clean

main()
