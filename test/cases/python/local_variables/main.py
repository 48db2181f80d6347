# locals() is a dict of the variables bound so far.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def pick(hot, cold):
    return locals()

def render(name):
    greeting = "safe"
    return "{greeting} {name}".format(**vars())

def early():
    seen = dict(locals())
    later = source()
    return seen

sink(pick(source(), "safe")["hot"])  # $ flow
sink(pick(source(), "safe")["cold"])  # $ clean
sink(render(source()))  # $ flow
sink(early())  # $ clean
top = source()
sink(locals()["top"])  # $ flow
