# Closures made by one call share what they capture; those of another call do not.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def make_store():
    items = []

    def put(item):
        items.append(item)

    def get():
        return items[0]

    return put, get

def main():
    put_marked, get_marked = make_store()
    put_plain, get_plain = make_store()
    put_marked(source())
    put_plain("safe")
    sink(get_marked())  # $ flow
    sink(get_plain())  # $ clean

    captured = {}
    def read():
        return captured["late"]
    captured["late"] = source()
    sink(read())  # $ flow

main()
