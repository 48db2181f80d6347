# Values go round loops, and leave them by break, continue and else.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    first = second = third = "safe"
    for _ in range(3):
        third = second
        second = first
        first = source()
    sink(third)  # $ flow

    found = "safe"
    for word in ["a", "b"]:
        found = source()
        if word == "a":
            break
        found = "safe"
    else:
        found = "safe"
    sink(found)  # $ flow

    reset = source()
    while True:
        reset = "safe"
        break
    sink(reset)  # $ clean

    skipped = "safe"
    for word in ["a"]:
        skipped = source()
        if word == "a":
            continue
        skipped = "safe"
    sink(skipped)  # $ flow

    finished = source()
    for word in ["a"]:
        pass
    else:
        finished = "safe"
    sink(finished)  # $ clean

main()
