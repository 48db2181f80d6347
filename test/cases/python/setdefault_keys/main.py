# Filling in a key that is not known moves nothing between the other keys.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def fill(options, defaults):
    for name, value in defaults.items():
        options.setdefault(name.lower(), value)

options = {"secret": source(), "plain": "safe"}
fill(options, {"Extra": "safe"})
sink(options["plain"])  # $ clean
sink(options["secret"])  # $ flow
sink(options.setdefault("secret", "safe"))  # $ flow
sink(options["secret"])  # $ flow
