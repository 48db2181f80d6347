# A value that may be text, or may be a list of objects, keeps the parts of those objects apart.
import itertools
import sys

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Frame:
    def __init__(self, label, mode):
        self.label = label
        self.mode = mode

frames = [Frame(source(), "safe")] if len(sys.argv) < 9 else b"text"
for frame in itertools.chain(frames):
    sink(frame.label)  # $ flow
    sink(frame.mode)  # $ clean
sink(frames[0].mode)  # $ clean
sink(frames[:1][0].mode)  # $ clean

text = source() if len(sys.argv) < 9 else frames
sink(text[:])  # $ flow
sink(text.strip())  # $ flow
