# A metaclass supplies a class's methods and decides what calling it does.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Lookup(type):
    def echo(cls, item):
        return item

    def __getitem__(cls, key):
        return cls.entry

class Intercept(type):
    def __call__(cls, item):
        return [item]

class Forward(type):
    def __call__(cls, *args):
        return super().__call__(*args)

class Table(metaclass=Lookup):
    entry = source()

class Replaced(metaclass=Intercept):
    pass

class Pair(metaclass=Forward):
    def __init__(self, left, right):
        self.left = left
        self.right = right

sink(Table.echo(source()))  # $ flow
sink(Table.echo("safe"))  # $ clean
sink(Table["key"])  # $ flow
sink(Replaced(source())[0])  # $ flow
sink(Pair(source(), "safe").left)  # $ flow
sink(Pair(source(), "safe").right)  # $ clean
