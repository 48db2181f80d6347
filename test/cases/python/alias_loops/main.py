# One allocation in a loop makes many objects, so a write to one of them erases nothing.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Node:
    def __init__(self, item, following=None):
        self.item = item
        self.following = following
        self.tag = "safe"

def main():
    nodes = []
    for _ in range(2):
        nodes.append(Node(source()))
    nodes[1].item = "safe"
    sink(nodes[0].item)  # $ flow
    sink(nodes[0].tag)  # $ clean

    previous = None
    for _ in range(2):
        current = Node("safe")
        current.item = "safe"
        if previous is not None:
            sink(previous.item)  # $ flow
        current.item = source()
        previous = current

    left, right = Node("safe"), Node("safe")
    for node in (left, right):
        node.item = source()
    sink(right.item)  # $ flow

main()
