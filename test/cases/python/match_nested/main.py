# Nested, alternative and guarded patterns bind their own parts.
from dataclasses import dataclass

def source():
    return "MARK"

def sink(value):
    print(repr(value))

@dataclass
class Click:
    label: str
    payload: str

def main():
    match {"events": [Click("safe", source())]}:
        case {"events": [Click(label, payload)]}:
            sink(label)  # $ clean
            sink(payload)  # $ flow
    match ["get", source(), "safe"]:
        case ["put", item] | ["get", item, _] if item:
            sink(item)  # $ flow
    match ["safe", source(), "safe"]:
        case [*_, last]:
            sink(last)  # $ clean
    match source():
        case str(text):
            sink(text)  # $ flow

main()
