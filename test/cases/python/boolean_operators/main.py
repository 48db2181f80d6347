# and, or and conditional expressions give an operand; a condition alone is no flow.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    text = source()
    sink("" or text)  # $ flow
    sink("safe" or text)  # $ clean
    sink(text or "safe")  # $ flow
    sink("safe" and text)  # $ flow
    sink(None and text)  # $ clean
    sink("yes" if text else "no")  # $ clean
    if (named := text) and len(named) > 1:
        verdict = "long"
    else:
        verdict = "short"
    sink(named)  # $ flow
    sink(verdict)  # $ clean
    assert text, "safe"

main()
