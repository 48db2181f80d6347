# A generator's body runs when it is advanced, not when it is made.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    item = "safe"

def read(box):
    yield box.item

def erase(box):
    box.item = "safe"
    yield

def finish(item):
    return item
    yield

def main():
    box = Box()
    pending = read(box)
    box.item = source()
    sink(next(pending))  # $ flow

    kept = Box()
    kept.item = source()
    never_run = erase(kept)
    sink(kept.item)  # $ flow

    items = []
    lazy = (item for item in items)
    items.append(source())
    sink(list(lazy))  # $ flow, known miss

    try:
        next(finish(source()))
    except StopIteration as stop:
        sink(stop.value)  # $ flow

main()
