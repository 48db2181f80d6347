# Decorators apply from the inside out, to methods as to functions.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def passing(function):
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper

def blanking(function):
    def wrapper(*args):
        function(*args)
        return "safe"
    return wrapper

def marking(function):
    def wrapper(*args):
        return function(*args) + source()
    return wrapper

@marking
@blanking
def marked_last():
    return "safe"

@blanking
@marking
def blanked_last():
    return "safe"

class Service:
    def __init__(self, item):
        self.item = item

    @passing
    @passing
    def read(self, ignored):
        return self.item

    @classmethod
    @passing
    def echo(cls, item):
        return item

sink(marked_last())  # $ flow
sink(blanked_last())  # $ clean
sink(Service(source()).read("safe"))  # $ flow
sink(Service("safe").read(source()))  # $ clean
sink(Service.echo(source()))  # $ flow
