# A private name belongs to the class that spells it.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Base:
    def __init__(self, item):
        self.__item = item

    def base_item(self):
        return self.__item

    def __hook(self, item):
        return item

    def run(self, item):
        return self.__hook(item)

class Derived(Base):
    def __init__(self, item):
        super().__init__(item)
        self.__item = "safe"

    def derived_item(self):
        return self.__item

    def __hook(self, item):
        return "safe"

made = Derived(source())
sink(made.base_item())  # $ flow
sink(made.derived_item())  # $ clean
sink(made._Base__item)  # $ flow
sink(made._Derived__item)  # $ clean
sink(Derived("safe").run(source()))  # $ flow
