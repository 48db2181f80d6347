# A class may be a decorator, and may be decorated.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Counted:
    def __init__(self, function):
        self.function = function

    def __call__(self, *args):
        return self.function(*args)

def tagged(cls):
    cls.tag = source()
    cls.echo = lambda self, item: item
    return cls

@Counted
def echo(item):
    return item

@Counted
def mute(item):
    return "safe"

@tagged
class Tagged:
    label = "safe"

sink(echo(source()))  # $ flow
sink(mute(source()))  # $ clean
sink(Tagged().tag)  # $ flow
sink(Tagged.label)  # $ clean
sink(Tagged().echo(source()))  # $ flow
