# The parsers that Argument Clinic generates calls of keep positions and keywords apart.
import generated

def source():
    return "MARK"

def sink(value):
    print(repr(value))

word = source()
sink(generated.unpacked("safe", last=word)[2])  # $ flow
sink(generated.unpacked("safe", last=word)[1])  # $ clean
sink(generated.unpacked("safe", word)[1])  # $ flow
sink(generated.unpacked("safe", word)[2])  # $ clean
sink(generated.stacked(last=word, first="safe")[2])  # $ flow
sink(generated.stacked(last=word, first="safe")[0])  # $ clean
