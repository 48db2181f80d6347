# The methods that a stream inherits, and the layers over it, work through the few that it defines.
import io

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Raw(io.RawIOBase):
    def __init__(self, text, note):
        self.pending = text.encode()
        self.note = note
    def readable(self):
        return True
    def readinto(self, buffer):
        data, self.pending = self.pending[: len(buffer)], self.pending[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)

class Closing(io.IOBase):
    def __init__(self, item):
        self.item = item
    def close(self):
        sink(self.item)  # $ flow

def main():
    sink(Raw(source(), "safe").read())  # $ flow
    sink(Raw("safe", source()).read())  # $ clean
    sink(io.BufferedReader(Raw(source(), "safe")).read())  # $ flow
    for line in Raw(source(), "safe"):
        sink(line)  # $ flow
    with Closing(source()):
        pass

main()
