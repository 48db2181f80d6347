# A default value is made once and shared by the calls that leave it out.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def remember(item, seen=[]):
    seen.append(item)
    return seen

def fresh(item, seen=None):
    if seen is None:
        seen = []
    seen.append(item)
    return seen

remember(source())
sink(remember("safe"))  # $ flow
sink(fresh(source()))  # $ flow
sink(fresh("safe"))  # $ clean
