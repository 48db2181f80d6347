# A handler sees writes made before the raise, in the callee too.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    item = "safe"

def write_and_fail(box, item):
    box.item = item
    int("not a number")
    box.item = "safe"

def main():
    box = Box()
    try:
        write_and_fail(box, source())
    except ValueError:
        sink(box.item)  # $ flow

    text = source()
    try:
        text = str(int("not a number"))
    except ValueError:
        pass
    sink(text)  # $ flow

    both = source()
    try:
        int("1")
    except ValueError:
        both = "failed"
    else:
        both = "passed"
    sink(both)  # $ clean

    for _ in range(1):
        try:
            continue
        finally:
            left = source()
    sink(left)  # $ flow

main()
