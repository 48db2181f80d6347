# __exit__ sees the exception, runs on every way out, and may swallow it.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Guard:
    def __init__(self, item):
        self.item = item
        self.closed_with = "safe"

    def __enter__(self):
        return "safe"

    def __exit__(self, kind, error, traceback):
        self.closed_with = self.item
        self.error = error
        return True

def leave_early(guard):
    with guard:
        return "safe"

def main():
    guard = Guard(source())
    with guard as entered:
        sink(entered)  # $ clean
    sink(guard.closed_with)  # $ flow

    catcher = Guard("safe")
    text = source()
    with catcher:
        raise ValueError(source())
        text = "safe"
    sink(catcher.error)  # $ flow
    sink(text)  # $ flow

    early = Guard(source())
    sink(leave_early(early))  # $ clean
    sink(early.closed_with)  # $ flow

main()
