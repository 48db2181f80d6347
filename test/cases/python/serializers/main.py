# What is encoded comes back out, and hooks take part.
import base64
import io
import json
import pickle
import struct

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    text = json.dumps({"outer": [source()]})
    sink(text)  # $ flow
    sink(json.loads(text)["outer"][0])  # $ flow
    sink(json.loads(json.dumps({"outer": "safe"})))  # $ clean
    sink(json.dumps(object(), default=lambda unknown: source()))  # $ flow
    sink(json.loads("{}", object_hook=lambda members: source()))  # $ flow
    stream = io.StringIO()
    json.dump([source()], stream)
    stream.seek(0)
    sink(json.load(stream))  # $ flow
    sink(pickle.loads(pickle.dumps([source()]))[0])  # $ flow
    sink(base64.b64decode(base64.b64encode(source().encode())))  # $ flow
    sink(struct.unpack("4s", struct.pack("4s", source().encode()))[0])  # $ flow
    sink(struct.pack("4s", b"safe"))  # $ clean

main()
