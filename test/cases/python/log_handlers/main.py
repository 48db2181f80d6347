# What is logged reaches the handlers of that logger and of those above it.
import io
import logging

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Keeper(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []

    def emit(self, record):
        self.lines.append(record.getMessage())

def work(item):
    logging.getLogger("shop.orders").error("failed: %s", item)

def main():
    shop, bank = logging.getLogger("shop"), logging.getLogger("bank")
    keeper, buffer, unrelated = Keeper(), io.StringIO(), io.StringIO()
    shop.addHandler(keeper)
    shop.addHandler(logging.StreamHandler(buffer))
    bank.addHandler(logging.StreamHandler(unrelated))
    work(source())
    bank.error("safe")
    sink(keeper.lines)  # $ flow
    sink(buffer.getvalue())  # $ flow
    sink(unrelated.getvalue())  # $ clean
    sink(shop.name)  # $ clean

    everything = io.StringIO()
    logging.basicConfig(stream=everything, force=True)
    work(source())
    sink(everything.getvalue())  # $ flow

main()
