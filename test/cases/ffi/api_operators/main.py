# The functions of numbers, comparisons and slices run the same special methods as the operators.
import algebra

def source():
    return 4242

def sink(value):
    print(repr(value))

class Left:
    def __add__(self, other):
        return 0

    def __mul__(self, other):
        return other

    def __lt__(self, other):
        return other

    def __gt__(self, other):
        return False

class Right:
    def __radd__(self, other):
        return source()

    def __index__(self):
        return source()

number = source()
sink(algebra.add(number, 0))  # $ flow
sink(algebra.add(Left(), number))  # $ clean
sink(algebra.multiply(Left(), number))  # $ flow
sink(algebra.add(0, Right()))  # $ flow
sink(algebra.add((1,), (number,))[0])  # $ clean
sink(algebra.add((1,), (number,))[1])  # $ flow
sink(algebra.less(Left(), number))  # $ flow
sink(algebra.greater(Left(), number))  # $ clean
sink(algebra.as_long(Right()))  # $ flow

grown = []
algebra.grow(grown, [number])
sink(grown)  # $ flow

sink(algebra.bounds(slice(1, number))[0])  # $ clean
sink(algebra.bounds(slice(1, number))[1])  # $ flow
