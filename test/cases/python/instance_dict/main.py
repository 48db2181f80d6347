# __dict__ and vars are the object's attributes under another name.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Bag:
    def __init__(self, **members):
        self.__dict__.update(members)

class Plain:
    pass

bag = Bag(hot=source(), cold="safe")
sink(bag.hot)  # $ flow
sink(bag.cold)  # $ clean
plain = Plain()
plain.hot = source()
plain.cold = "safe"
sink(vars(plain)["hot"])  # $ flow
sink(plain.__dict__["cold"])  # $ clean
plain.__dict__["late"] = source()
sink(plain.late)  # $ flow
