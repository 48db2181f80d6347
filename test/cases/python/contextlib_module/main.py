# A generator's yield is what with binds.
from contextlib import ExitStack, contextmanager, nullcontext, suppress

def source():
    return "MARK"

def sink(value):
    print(repr(value))

@contextmanager
def holding(item, ignored):
    yield item

class Pool:
    def __init__(self, item):
        self.item = item

    @contextmanager
    def borrow(self):
        try:
            yield self.item
        finally:
            self.returned = True

def main():
    with holding(source(), "safe") as marked, holding("safe", source()) as plain:
        sink(marked)  # $ flow
        sink(plain)  # $ clean
    with Pool(source()).borrow() as borrowed:
        sink(borrowed)  # $ flow
    with ExitStack() as stack:
        sink(stack.enter_context(nullcontext(source())))  # $ flow
        sink(stack.enter_context(nullcontext("safe")))  # $ clean
    text = source()
    with suppress(ValueError):
        text = str(int("not a number"))
    sink(text)  # $ flow

main()
