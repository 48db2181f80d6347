# Where only a base class is known, a subclass's method still runs on that subclass and not on its siblings.

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Base:
    def __init__(self, secret):
        self.secret = secret
        self.prepare()

    def prepare(self):
        pass

    def draw(self):
        pass

class Plain(Base):
    def prepare(self):
        self.colour = "safe"
        self.title = "safe"

    def label(self):
        return "safe"

    def draw(self):
        sink(self.colour)  # $ clean
        sink(self.label())  # $ clean
        sink(self.secret)  # $ flow

class Proxy(Base):
    def prepare(self):
        self.title = "safe"

    def label(self):
        return self.secret

    def __getattr__(self, name):
        return self.secret

    def draw(self):
        sink(self.colour)  # $ flow
        sink(self.label())  # $ flow

def render(factory: type[Base]):
    image = factory(source())
    image.draw()
    sink(image.title)  # $ clean

for index in (0, 1):
    render(Base.__subclasses__()[index])
