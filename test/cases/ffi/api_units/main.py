# Each unit of a format takes its own number of C arguments, and fills only those.
import units

def source():
    return "MARK"

def sink(value):
    print(repr(value))

word = source()
sink(units.encoded(word, "safe", 1)[0])  # $ flow
sink(units.encoded(word, "safe", 1)[1])  # $ clean
sink(units.encoded("safe", word, 1)[1])  # $ flow
sink(units.encoded(word, word, 1)[2])  # $ clean
sink(units.into_own_buffer(word))  # $ flow

number = len(word) + 4238
sink(units.mixed(complex(number), [], b"x", "y")[0])  # $ flow
sink(units.mixed(complex(number), [], b"x", "y")[1:])  # $ clean
sink(units.mixed(1j, [word], b"x", "y"))  # $ clean

sink(units.nested([1, [word, "safe"]])[0])  # $ flow
sink(units.nested([1, [word, "safe"]])[1])  # $ clean
sink(units.either((1, number)))  # $ clean
sink(units.either((number, 1)))  # $ flow
sink(units.either(number))  # $ flow
sink(units.chosen(word, "safe")[0])  # $ flow
sink(units.chosen(word, "safe")[1])  # $ clean

sink(units.named("safe", last=word)[2])  # $ flow
sink(units.named("safe", last=word)[:2])  # $ clean
sink(units.named(word, middle="safe")[1:])  # $ clean
sink(units.wrapped("safe", word)["second"])  # $ flow
sink(units.wrapped("safe", word)["first"])  # $ clean
sink(units.path(word, "safe")[0])  # $ flow
sink(units.path(word, "safe")[1])  # $ clean
