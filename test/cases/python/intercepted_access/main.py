# __getattribute__ answers every read, and throw() raises inside a generator.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Masked:
    def __getattribute__(self, name):
        if name == "token":
            return source()
        return object.__getattribute__(self, name)

class Plain:
    def __init__(self):
        self.a = source()
        self.b = "safe"

    def __getattribute__(self, name):
        return super().__getattribute__(name)

def worker():
    try:
        yield "safe"
    except ValueError as error:
        sink(error.args[0])  # $ flow
        yield error

def main():
    sink(Masked().token)  # $ flow
    plain = Plain()
    sink(plain.a)  # $ flow
    sink(plain.b)  # $ clean
    running = worker()
    next(running)
    sink(running.throw(ValueError(source())))  # $ flow

main()
