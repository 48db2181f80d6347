# Helpers make heap types, filling the slots from their parameters.
import helped

def source():
    return "MARK"

def sink(value):
    print(repr(value))

sink(helped.Left(source(), "safe").get())  # $ flow
sink(helped.Right(source(), "safe").get())  # $ clean
sink(helped.Right("safe", source()).get())  # $ flow
sink(helped.Stepwise(source(), "safe").get())  # $ flow
sink(helped.Stepwise("safe", source()).get())  # $ clean
sink(helped.Stepwise("safe", "safe")[source()])  # $ flow
sink(helped.Derived("safe", source()).get())  # $ flow
sink(helped.Derived(source(), "safe").get())  # $ clean
sink(helped.Late("safe", source()).get())  # $ flow
sink(helped.Late(source(), "safe").get())  # $ clean
