# Getsets share a function through their closures, members lie in inner structs, and methods take the class.
import props

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Swapped(props.Pair):
    def get(self):
        return self.second

pair = props.Pair(source(), "safe")
sink(pair.first)  # $ flow
sink(pair.second)  # $ clean
pair.second = source()
sink(pair.second)  # $ flow
noted = props.Pair("safe", "safe")
noted.note = source()
sink(noted.read_note())  # $ flow
sink(noted.first)  # $ clean
noted = props.Pair("safe", "safe")
noted.write_note(source())
sink(noted.note)  # $ flow
sink(props.Pair.of_right(source()).second)  # $ flow
sink(props.Pair.of_right(source()).first)  # $ clean
sink(Swapped.of_right(source()).get())  # $ flow
sink(props.Pair.echo(source()))  # $ flow
sink(pair.echo("safe"))  # $ clean
placed = props.Pair("safe", "safe")
placed.placed = source()
sink(placed.second)  # $ flow
sink(placed.first)  # $ clean, known miss
