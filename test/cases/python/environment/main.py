# An environment variable is read back under its own name.
import os

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def publish(item):
    os.environ["CASE_HOT"] = item
    os.environ["CASE_COLD"] = "safe"

publish(source())
sink(os.environ["CASE_HOT"])  # $ flow
sink(os.environ.get("CASE_HOT"))  # $ flow
sink(os.getenv("CASE_HOT"))  # $ flow
sink(os.getenv("CASE_COLD"))  # $ clean
sink(os.getenv("CASE_ABSENT", source()))  # $ flow
sink(dict(os.environ)["CASE_HOT"])  # $ flow
sink(os.environ.copy()["CASE_HOT"])  # $ flow
sink({**os.environ}["CASE_HOT"])  # $ flow
os.environ.update(CASE_UPDATED=source())
sink(os.environ["CASE_UPDATED"])  # $ flow
sink(os.environ["CASE_COLD"])  # $ clean
