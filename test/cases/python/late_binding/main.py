# A closure sees its variable as it is when called; a default keeps it as it was.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    text = "safe"
    late = lambda: text
    early = lambda text=text: text
    text = source()
    sink(late())  # $ flow
    sink(early())  # $ clean

def cells():
    def make():
        held = "safe"
        def put(item):
            nonlocal held
            held = item
        return put, lambda: held

    put, get = make()
    _, get_other = make()
    put(source())
    sink(get())  # $ flow
    sink(get_other())  # $ clean

main()
cells()
