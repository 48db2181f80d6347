# A key that is not constant may be any key, and erases none.
import sys

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main(key, index):
    table = {"hot": source(), "cold": "safe"}
    sink(table[key])  # $ flow
    table[key + "?"] = "safe"
    sink(table["hot"])  # $ flow

    written = {}
    written[key] = source()
    sink(written["hot"])  # $ flow
    sink(list(written))  # $ clean

    row = [source(), "safe"]
    row[index] = "safe"
    sink(row[0])  # $ flow
    numbered = {1: source(), "1": "safe"}
    sink(numbered[True])  # $ flow
    sink(numbered["1"])  # $ clean

main("hot" * len(sys.argv), len(sys.argv))
