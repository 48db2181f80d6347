# __set_name__ tells each descriptor where to keep its value.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Column:
    def __set_name__(self, owner, name):
        self.slot = "_" + name

    def __get__(self, instance, owner):
        return getattr(instance, self.slot)

    def __set__(self, instance, value):
        setattr(instance, self.slot, value)

class Row:
    hot = Column()
    cold = Column()

row = Row()
row.hot = source()
row.cold = "safe"
sink(row.hot)  # $ flow
sink(row._hot)  # $ flow
sink(row._cold)  # $ clean
