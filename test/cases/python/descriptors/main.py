# Reading and writing a descriptor runs __get__ and __set__.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Stored:
    def __get__(self, instance, owner):
        return instance._stored

    def __set__(self, instance, value):
        instance._stored = value

class Blank:
    def __get__(self, instance, owner):
        return "safe"

    def __set__(self, instance, value):
        pass

class Record:
    kept = Stored()
    lost = Blank()

marked, plain = Record(), Record()
marked.kept = source()
marked.lost = source()
plain.kept = "safe"
sink(marked.kept)  # $ flow
sink(marked.lost)  # $ clean
sink(plain.kept)  # $ clean
