# A subclass of a container is that container, with its own overrides.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Headers(dict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)

    def __getitem__(self, key):
        return super().__getitem__(key.lower())

class Defaulted(dict):
    def __missing__(self, key):
        return source()

class Path(list):
    label = "safe"

    def last(self):
        return self[-1]

class Name(str):
    def shout(self):
        return self + "!"

headers = Headers()
headers["Token"] = source()
sink(headers["TOKEN"])  # $ flow
sink(Defaulted()["absent"])  # $ flow
path = Path([source()])
sink(path.last())  # $ flow
sink(path.label)  # $ clean
sink(Path(["safe"]).last())  # $ clean
sink(Name(source()).shout())  # $ flow
