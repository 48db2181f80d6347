# Generators chained together keep each pipeline's items apart.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def stripped(lines):
    for line in lines:
        yield line.strip()

def numbered(lines):
    for line in lines:
        yield "safe", line

def blanked(lines):
    for line in lines:
        yield "safe"

def collect(into):
    while True:
        into.append((yield))

sink(list(stripped(stripped([source()]))))  # $ flow
sink(list(stripped(stripped(["safe"]))))  # $ clean
sink(list(blanked(stripped([source()]))))  # $ clean
for label, line in numbered([source()]):
    sink(label)  # $ clean
    sink(line)  # $ flow
received = []
collector = collect(received)
next(collector)
collector.send(source())
sink(received)  # $ flow
