# A name means the function that was last bound to it.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def handle(item):
    return item

earlier = handle
sink(handle(source()))  # $ flow

def handle(item):
    return "safe"

sink(handle(source()))  # $ clean
sink(earlier(source()))  # $ flow

class Patched:
    def run(self, item):
        return "safe"

patched, untouched = Patched(), Patched()
patched.run = earlier
sink(patched.run(source()))  # $ flow
sink(untouched.run(source()))  # $ clean
earlier.note = source()
sink(earlier.note)  # $ flow
