# Chained, starred, attribute and subscript targets each get their own value.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    pass

def pair():
    return "safe", source()

def main():
    box, table = Box(), {}
    box.left, table["right"] = pair()
    sink(box.left)  # $ clean
    sink(table["right"])  # $ flow
    first = second = []
    first.append(source())
    sink(second)  # $ flow
    *front, back = pair()
    sink(front)  # $ clean
    sink(back)  # $ flow
    for box.cursor, _ in [(source(), "safe")]:
        pass
    sink(box.cursor)  # $ flow
    annotated: str = source()
    annotated: str
    sink(annotated)  # $ flow
    [a, [b, c]] = ["safe", pair()]
    sink(b)  # $ clean
    sink(c)  # $ flow

main()
