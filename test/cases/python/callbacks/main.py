# A higher-order function gives what the callable of that call gives.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def keep(item):
    return item

def drop(item):
    return "safe"

def apply(function, item):
    return function(item)

def twice(function, item):
    return apply(function, apply(function, item))

def show_marked(item):
    sink(item)  # $ flow

def show_plain(item):
    sink(item)  # $ clean

sink(apply(keep, source()))  # $ flow
sink(apply(drop, source()))  # $ clean
sink(apply(keep, "safe"))  # $ clean
sink(twice(keep, source()))  # $ flow
sink(twice(lambda item: "safe", source()))  # $ clean
apply(show_marked, source())
apply(show_plain, "safe")
