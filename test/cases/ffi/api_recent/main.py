# Functions that Python 3.12 to 3.14 added.
import recent

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Record:
    pass

word = source()
record = Record()
record.hot, record.cold = word, "safe"
sink(recent.optional(record, "hot"))  # $ flow
sink(recent.optional(record, "cold"))  # $ clean
sink(recent.both({"hot": word, "cold": "safe"})[0])  # $ flow
sink(recent.both({"hot": word, "cold": "safe"})[1])  # $ clean
sink(recent.written(word, "safe")[0])  # $ flow
sink(recent.written(word, "safe")[1])  # $ clean
sink(recent.extended([word]))  # $ flow
sink(recent.extended({"safe": word}))  # $ clean

def throw():
    raise KeyError(source())

def throw_safe():
    raise KeyError("safe")

sink(recent.catch(throw))  # $ flow
sink(recent.catch(throw_safe))  # $ clean
