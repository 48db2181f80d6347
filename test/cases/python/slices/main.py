# Constant slices and concatenation shift positions exactly.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    row = ("safe", source(), "safe", "safe")
    sink(row[1:][0])  # $ flow
    sink(row[2:])  # $ clean
    sink(row[:1])  # $ clean
    sink(row[::-1][2])  # $ flow
    joined = ("safe", "safe") + row
    sink(joined[3])  # $ flow
    sink(joined[1])  # $ clean
    sink(([source()] * 3)[2])  # $ flow
    sink(source()[0:4])  # $ flow

    items = ["safe", "safe"]
    copied = items[:]
    items[0:1] = ["safe", "safe", source()]
    sink(items[2])  # $ flow
    sink(copied)  # $ clean

main()
