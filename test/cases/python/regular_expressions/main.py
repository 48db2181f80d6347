# A match holds parts of its subject; a shared pattern holds nothing of it.
import re

def source():
    return "MARK"

def sink(value):
    print(repr(value))

WORD = re.compile(r"(?P<word>\w+)")

def main():
    sink(WORD.match(source()).group("word"))  # $ flow
    sink(WORD.match("safe").group("word"))  # $ clean
    sink(WORD.search(source())[1])  # $ flow
    sink(re.match(r"(\w+)", source()).groups()[0])  # $ flow
    sink(WORD.fullmatch(source()).groupdict()["word"])  # $ flow
    sink([match.group() for match in WORD.finditer(source())])  # $ flow
    sink(WORD.findall(source()))  # $ flow
    sink(WORD.pattern)  # $ clean
    sink(WORD.sub(source(), "safe"))  # $ flow
    sink(WORD.sub(lambda match: source(), "safe"))  # $ flow
    sink(re.sub("x", "y", "safe"))  # $ clean
    sink(re.split(",", source())[0])  # $ flow

main()
