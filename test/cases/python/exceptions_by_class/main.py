# An exception goes to the first handler for its class or a base of it.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Refused(Exception):
    pass

class Expired(Refused):
    pass

def fail(item):
    if item:
        raise Expired(item)
    raise KeyError("safe")

def attempt(item):
    try:
        fail(item)
    except LookupError as error:
        sink(error.args)  # $ clean
    except Refused as error:
        sink(error.args)  # $ flow

def passes_through(item):
    try:
        fail(item)
    except (TypeError, OSError):
        pass

attempt(source())
attempt("")
try:
    passes_through(source())
except Exception as error:
    sink(str(error))  # $ flow
