# Capsules, struct sequences and weak references hold their parts apart.
import handles

def source():
    return "MARK"

def sink(value):
    print(repr(value))

word = source()
sink(handles.name_of(handles.open_handle(word, "safe")))  # $ flow
sink(handles.name_of(handles.open_handle("safe", word)))  # $ clean
sink(handles.through_table(word, "safe")[0])  # $ flow
sink(handles.through_table(word, "safe")[1])  # $ clean

entry = handles.entry(word)
sink(entry.name)  # $ flow
sink(entry.size)  # $ clean
sink(entry[0])  # $ flow
sink(entry[1])  # $ clean
sink(handles.static_entry(word).name)  # $ flow
sink(handles.static_entry(word).size)  # $ clean

class Node:
    pass

node = Node()
node.hot, node.cold = word, "safe"
sink(handles.weaken(node)().hot)  # $ flow
sink(handles.weaken(node)().cold)  # $ clean
sink(handles.follow(handles.weaken(node)).hot)  # $ flow
