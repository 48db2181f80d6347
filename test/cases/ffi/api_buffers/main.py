# A buffer is its exporter's memory, in both directions.
import views

def source():
    return "MARK"

def sink(value):
    print(repr(value))

data = source().encode()
target, untouched = bytearray(4), bytearray(4)
views.copy(target, data)
views.copy(untouched, b"safe")
sink(target)  # $ flow
sink(untouched)  # $ clean

behind = bytearray(4)
views.copy(memoryview(behind), data)
sink(behind)  # $ flow

origin = bytearray(b"safe")
views.copy(bytearray(data), origin)
sink(origin)  # $ clean

sink(views.read_all(views.block(data, "safe")))  # $ flow
sink(views.read_all(views.block(b"safe", source())))  # $ clean
sink(bytes(views.block(data, "safe")))  # $ flow
sink(bytes(memoryview(views.block(data, "safe"))))  # $ flow
block = views.block(b"safe", "safe")
views.poke(block, *data)
sink(views.read_all(block))  # $ flow
sink(views.label(block))  # $ clean

def fill(view):
    view[:] = data

sink(views.lend(fill))  # $ flow
sink(views.window(data).tobytes())  # $ flow
sink(views.window(b"safe").tobytes())  # $ clean
