# except* hands over the members of a group.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    try:
        raise ExceptionGroup("safe", [ValueError(source())])
    except* ValueError as group:
        sink(group.exceptions[0].args[0])  # $ flow

    try:
        raise ExceptionGroup("safe", [KeyError(source())])
    except ExceptionGroup as whole:
        sink(whole.exceptions)  # $ flow
        sink(whole.message)  # $ clean

    try:
        raise KeyError(source())
    except* KeyError as wrapped:
        sink(wrapped.exceptions[0].args)  # $ flow
        sink(wrapped.message)  # $ clean

main()
