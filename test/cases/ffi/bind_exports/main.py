# Types get their slots at run time, and are exported by loops or under other names.
import shelf

def source():
    return "MARK"

def sink(value):
    print(repr(value))

sink(shelf.first(source(), "safe").get())  # $ flow
sink(shelf.second(source(), "safe").get())  # $ clean
sink(shelf.second("safe", source()).get())  # $ flow
sink(shelf.Left(source(), "safe").get())  # $ flow
sink(shelf.Left("safe", source()).get())  # $ clean
sink(shelf.Right(source(), "safe").get())  # $ clean
sink(shelf.Alias("safe", source()).get())  # $ flow
sink(shelf.Hidden(source()))  # $ clean
sink(shelf.hide(source()).get())  # $ flow
sink(shelf.hide_in_place(source()).get())  # $ clean
