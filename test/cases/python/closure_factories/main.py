# Each call of a factory makes a closure with its own captured values.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def constant(item):
    return lambda: item

def compose(outer, inner):
    return lambda item: outer(inner(item))

def curry(first):
    def middle(second):
        def last():
            return first, second
        return last
    return middle

marked = constant(source())
plain = constant("safe")
sink(marked())  # $ flow
sink(plain())  # $ clean
sink(compose(str.strip, lambda item: item)(source()))  # $ flow
sink(compose(lambda item: "safe", str.strip)(source()))  # $ clean
sink(curry(source())("safe")()[0])  # $ flow
sink(curry(source())("safe")()[1])  # $ clean
