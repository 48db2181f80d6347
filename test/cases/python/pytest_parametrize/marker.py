def source():
    return "MARK"

def sink(value):
    print(repr(value))
