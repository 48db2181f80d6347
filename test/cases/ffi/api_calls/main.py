# Every way of calling back into Python keeps the arguments apart.
import caller

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def first(one, two=None):
    return one

def second(one=None, two=None):
    return two

class Pair:
    def first(self, one, two):
        return one

    def second(self, one, two):
        return two

word = source()
sink(caller.spread(second, ("safe", word)))  # $ flow
sink(caller.spread(first, ("safe", word)))  # $ clean
sink(caller.by_keyword(second, word))  # $ flow
sink(caller.by_keyword(first, word))  # $ clean
sink(caller.vector(second, word))  # $ flow
sink(caller.vector(first, word))  # $ clean
sink(caller.methods_of(Pair(), word)[0])  # $ clean
sink(caller.methods_of(Pair(), word)[1])  # $ flow
sink(caller.methods_of(Pair(), word)[2])  # $ clean
sink(caller.imported(word))  # $ flow
sink(caller.imported("safe"))  # $ clean

def shown(value):
    sink(value)  # $ flow

def hidden(value):
    sink(value)  # $ clean

caller.listen(shown, hidden)
caller.fire(word)

class Record:
    pass

record = Record()
record.hot, record.cold = word, "safe"
caller.mirror(record)
sink(record.hot_copy)  # $ flow
sink(record.cold_copy)  # $ clean
