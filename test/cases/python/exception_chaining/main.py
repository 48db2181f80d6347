# An exception is re-raised, wrapped, or replaced by one that forgets it.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def fail(item):
    raise ValueError(item)

def reraise(item):
    try:
        fail(item)
    except ValueError:
        raise

def wrap(item):
    try:
        fail(item)
    except ValueError as error:
        raise RuntimeError("safe") from error

def swallow(item):
    try:
        fail(item)
    except ValueError:
        return "safe"

try:
    reraise(source())
except ValueError as error:
    sink(error.args[0])  # $ flow
try:
    wrap(source())
except RuntimeError as error:
    sink(error.__cause__.args[0])  # $ flow
    sink(error.args[0])  # $ clean
sink(swallow(source()))  # $ clean
