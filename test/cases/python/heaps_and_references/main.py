# Heaps move their elements; weak references and namespaces lead to the same values.
import bisect
import heapq
import types
import weakref

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Box:
    cold = "safe"

def main():
    heap = []
    heapq.heappush(heap, (2, "safe"))
    heapq.heappush(heap, (1, source()))
    priority, item = heapq.heappop(heap)
    sink(item)  # $ flow
    sink(priority)  # $ clean
    ordered = ["safe"]
    bisect.insort(ordered, source())
    sink(ordered[0])  # $ flow

    box = Box()
    reference = weakref.ref(box)
    box.hot = source()
    sink(reference().hot)  # $ flow
    sink(reference().cold)  # $ clean
    space = types.SimpleNamespace(hot=source(), cold="safe")
    sink(space.hot)  # $ flow
    sink(space.cold)  # $ clean

main()
