# A constant argument decides which way a callee goes, call by call.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def pick(item, keep):
    if keep:
        return item
    return "safe"

def render(item, mode="hidden"):
    return item if mode == "shown" else "safe"

def fallback(item, override=None):
    if override is None:
        return item
    return override

def relay(item, keep):
    return pick(item, keep)

sink(pick(source(), True))  # $ flow
sink(pick(source(), False))  # $ clean
sink(render(source(), mode="shown"))  # $ flow
sink(render(source()))  # $ clean
sink(fallback(source()))  # $ flow
sink(fallback(source(), "safe"))  # $ clean
sink(relay(source(), True))  # $ flow
sink(relay(source(), False))  # $ clean
