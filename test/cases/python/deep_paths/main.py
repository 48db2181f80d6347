# A value is found at the end of a long path, and not beside it.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Link:
    def __init__(self, inner):
        self.inner = inner
        self.label = "safe"

def main():
    config = {"db": {"users": [{"name": "safe", "password": source()}]}}
    sink(config["db"]["users"][0]["password"])  # $ flow
    sink(config["db"]["users"][0]["name"])  # $ clean

    chain = Link(Link(Link(Link(Link(Link(Link(Link(source()))))))))
    sink(chain.inner.inner.inner.inner.inner.inner.inner.inner)  # $ flow
    sink(chain.inner.label)  # $ clean

main()
