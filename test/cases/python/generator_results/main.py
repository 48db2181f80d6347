# What a generator returns travels in the StopIteration that ends it.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def finish(item):
    yield "safe"
    return item

def drive(generator):
    try:
        while True:
            generator.send(None)
    except StopIteration as stop:
        return stop.value

def main():
    sink(drive(finish(source())))  # $ flow
    sink(drive(finish("safe")))  # $ clean
    running = finish(source())
    sink(next(running))  # $ clean
    try:
        next(running)
    except StopIteration as stop:
        sink(stop.value)  # $ flow

main()
