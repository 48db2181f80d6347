# Each member of an enum has its own value, and the enum's methods.
from enum import Enum

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Level(Enum):
    HOT = source()
    COLD = "safe"

    def describe(self):
        return self.value

sink(Level.HOT.value)  # $ flow
sink(Level.COLD.value)  # $ clean
sink(Level.HOT.describe())  # $ flow
sink(Level["HOT"].value)  # $ flow
sink([level.value for level in Level])  # $ flow
sink(Level["COLD"].value)  # $ clean
sink(Level(source()).value)  # $ flow
sink([level.value for level in Level.__members__.values()])  # $ flow
