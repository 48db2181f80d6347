# Keys and positions stay apart in containers that C reads and fills, and a size tells nothing of the contents.
import boxes

def source():
    return "MARK"

def sink(value):
    print(repr(value))

word = source()
table = {"hot": word, "cold": "safe"}
sink(boxes.lookup(table, "hot"))  # $ flow
sink(boxes.lookup(table, "cold"))  # $ clean
sink(boxes.cold(table))  # $ clean
sink(boxes.measure([word]))  # $ clean
sink(boxes.parts(table)[0])  # $ clean
sink(boxes.parts(table)[1])  # $ flow
sink(boxes.parts(table)[2][0][0])  # $ clean
sink(boxes.parts(table)[2][0][1])  # $ flow
sink(boxes.last_key(table))  # $ clean
sink(boxes.last_key({word: 1}))  # $ flow

copy = boxes.cooled({"hot": word, "warm": word})
sink(copy["hot"])  # $ clean
sink(copy["warm"])  # $ flow

sink(boxes.swap([word, "safe"])[0])  # $ clean
sink(boxes.swap([word, "safe"])[1])  # $ flow
sink(boxes.tail((word, "safe", "safe")))  # $ clean
sink(boxes.tail(("safe", word, "safe")))  # $ flow
sink(boxes.second(["safe", word]))  # $ flow
sink(boxes.second([word, "safe"]))  # $ clean

kept, other = set(), set()
boxes.drain((item for item in [word]), kept)
boxes.drain(["safe"], other)
sink(kept)  # $ flow
sink(other)  # $ clean

class Lazy:
    def __getitem__(self, key):
        return source()

class Raw(dict):
    def __getitem__(self, key):
        return source()

sink(boxes.abstract(Lazy()))  # $ flow
sink(boxes.cold(Raw(cold="safe")))  # $ clean
