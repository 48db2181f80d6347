# A global object is written under one name and read under another, in different functions.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

SETTINGS = {"token": "safe", "theme": "safe"}
CURRENT = None

class Box:
    item = "safe"

def configure(token):
    local = SETTINGS
    local["token"] = token

def select(box):
    global CURRENT
    CURRENT = box

def write_current(item):
    CURRENT.item = item

def token():
    return SETTINGS["token"]

def theme():
    return SETTINGS["theme"]

configure(source())
sink(token())  # $ flow
sink(theme())  # $ clean
chosen, ignored = Box(), Box()
select(chosen)
write_current(source())
sink(chosen.item)  # $ flow
sink(ignored.item)  # $ clean
