# A class method receives the class that it was reached through; a static method nothing.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Base:
    @staticmethod
    def first(a, b):
        return a

    @classmethod
    def run(cls, item):
        return cls.step(item)

    @classmethod
    def step(cls, item):
        return "safe"

    @classmethod
    def remember(cls, item):
        cls.last = item

class Echo(Base):
    @classmethod
    def step(cls, item):
        return item

sink(Base.first(source(), "safe"))  # $ flow
sink(Base().first(source(), "safe"))  # $ flow
sink(Base().first("safe", source()))  # $ clean
sink(Echo.run(source()))  # $ flow
sink(Echo().run(source()))  # $ flow
sink(Base.run(source()))  # $ clean
Echo.remember(source())
sink(Echo.last)  # $ flow
