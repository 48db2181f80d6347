# Objects that are one before the function that writes to them begins.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    def __init__(self):
        self.item = "safe"
        self.other = "safe"
        self.me = self

current = Box()

def mark_current():
    current.item = source()

def overwritten_then_marked():
    box = current
    box.item = "safe"
    sink(box.item)  # $ clean
    mark_current()
    sink(box.item)  # $ flow
    sink(box.other)  # $ clean

def through_itself(box):
    box.item = source()
    sink(box.me.me.item)  # $ flow
    sink(box.me.other)  # $ clean

def held_and_given(holder, box):
    box.item = source()
    sink(holder.other.item)  # $ flow
    sink(holder.item)  # $ clean

def apart(holder, box):
    box.item = source()
    sink(holder.other.item)  # $ clean

def main():
    overwritten_then_marked()
    through_itself(Box())
    holder, box = Box(), Box()
    holder.other = box
    held_and_given(holder, box)
    second = Box()
    second.other = Box()
    apart(second, Box())

main()
