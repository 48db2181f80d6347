# Objects that point at each other are reached from either end.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Parent:
    def __init__(self):
        self.secret = "safe"
        self.label = "safe"
        self.child = Child(self)

class Child:
    def __init__(self, parent):
        self.parent = parent

    def report(self, item):
        self.parent.secret = item

    def peek(self):
        return self.parent.secret

def main():
    parent = Parent()
    parent.child.report(source())
    sink(parent.secret)  # $ flow
    sink(parent.child.peek())  # $ flow
    sink(parent.child.parent.child.parent.secret)  # $ flow, known miss
    sink(parent.child.parent.label)  # $ clean

main()
