# Operators, subscripts, iteration, attributes and calls go through the slots of a type.
import ops

def source():
    return "MARK"

def sink(value):
    print(repr(value))

plain = ops.Pair("safe", "safe")
sink(plain - source())  # $ flow
sink(source() - plain)  # $ clean
sink(source() @ plain)  # $ flow
sink(plain @ source())  # $ clean
sink(plain == source())  # $ flow
sink(plain < source())  # $ clean
marked = ops.Pair(source(), "safe")
sink(marked[0])  # $ clean
sink(marked.anything)  # $ flow
sink(next(marked))  # $ flow
for item in marked:
    sink(item)  # $ flow
    break
other = ops.Pair("safe", source())
sink(other.anything)  # $ clean
sink(next(iter(other)))  # $ clean
written = ops.Pair("safe", "safe")
written["key"] = source()
sink(written[0])  # $ flow
sink(next(written))  # $ clean
sink(ops.advance(marked))  # $ flow
sink(ops.advance(other))  # $ clean
sink(ops.Pair("safe", "safe")("safe", source()))  # $ flow
sink(ops.Pair("safe", "safe")(source(), "safe"))  # $ clean
