# A decorator factory's arguments belong to the function that it was applied to.
import functools

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def suffixed(suffix):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            return function(*args, **kwargs) + suffix
        return wrapper
    return decorate

def inject(**fixed):
    def decorate(function):
        return lambda *args: function(*args, **fixed)
    return decorate

@suffixed(source())
def marked(item):
    return item

@suffixed("safe")
def plain(item):
    return item

@suffixed("safe")
def mute(item):
    return "safe"

@inject(token=source(), label="safe")
def takes(item, token, label):
    sink(token)  # $ flow
    sink(label)  # $ clean

sink(marked("safe"))  # $ flow
sink(plain("safe"))  # $ clean
sink(plain(source()))  # $ flow
sink(mute(source()))  # $ clean
takes("safe")
