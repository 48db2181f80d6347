# Function objects are made in a loop and one at a time, with and without a self.
import made

def source():
    return "MARK"

def sink(value):
    print(repr(value))

sink(made.keep(source()))  # $ flow
sink(made.drop(source()))  # $ clean
sink(made.renamed(source()))  # $ flow
sink(made.constantly(source())())  # $ flow
sink(made.constantly("safe")())  # $ clean
sink(made.ignoring(source())("safe"))  # $ clean
