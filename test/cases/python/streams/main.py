# A stream gives back everything that was written to it.
import io

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def emit(stream, text):
    stream.write(text)

def main():
    marked, plain = io.StringIO(), io.StringIO()
    emit(marked, source())
    emit(marked, "safe")
    emit(plain, "safe")
    sink(marked.getvalue())  # $ flow
    sink(plain.getvalue())  # $ clean
    printed = io.StringIO()
    print("value", source(), file=printed)
    sink(printed.getvalue())  # $ flow
    with io.BytesIO(source().encode()) as data:
        sink(data.read())  # $ flow
    for line in io.StringIO(source()):
        sink(line)  # $ flow
    sink(io.TextIOWrapper(io.BytesIO(source().encode())).readline())  # $ flow

main()
