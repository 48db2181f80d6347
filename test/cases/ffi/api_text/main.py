# What C writes into a string that it has just made shows in Python.
import strings

def source():
    return "MARK"

def sink(value):
    print(repr(value))

word = source()
sink(strings.copy_text(word, "safe"))  # $ flow
sink(strings.copy_text("safe", word))  # $ clean
sink(strings.copy_text(word, "safe").strip() + "!")  # $ flow
sink(strings.copy_narrow(word))  # $ flow
sink(strings.copy_narrow("safe"))  # $ clean
sink(strings.copy_bytes(word.encode()).decode())  # $ flow
sink(strings.copy_bytes(word.encode())[:4])  # $ flow
sink(strings.copy_bytes(b"safe"))  # $ clean
sink(strings.join(["safe", word]))  # $ flow
sink(strings.join({"safe": word}))  # $ clean
sink(strings.concat("safe", word)[0])  # $ flow
sink(strings.concat("safe", word)[1])  # $ clean

class Shy:
    def __init__(self):
        self.secret = source()

    def __repr__(self):
        return "shy"

class Loud:
    def __repr__(self):
        return source()

sink(strings.describe(Shy()))  # $ clean
sink(strings.describe(Loud()))  # $ flow
sink(strings.through_heap(word, "safe")[0])  # $ flow
sink(strings.through_heap(word, "safe")[1])  # $ clean
