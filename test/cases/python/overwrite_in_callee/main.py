# A callee that always overwrites a field erases it; one that sometimes does cannot.
import sys

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Form:
    def __init__(self, text):
        self.text = text

    def reset(self):
        self.text = "safe"

    def maybe_reset(self, flag):
        if flag:
            self.text = "safe"

def main(flag):
    erased = Form(source())
    sink(erased.text)  # $ flow
    erased.reset()
    sink(erased.text)  # $ clean
    kept = Form(source())
    kept.maybe_reset(flag)
    sink(kept.text)  # $ flow

main(len(sys.argv) > 1)
