# Conversions between text, bytes and numbers carry their input.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    text = source()
    sink(f"a={text}".split("=")[1])  # $ flow
    sink(f"a={text}".partition("=")[2])  # $ flow
    sink("a-b".replace("-", text))  # $ flow
    sink(text.encode().decode().lower())  # $ flow
    sink(bytes.fromhex(text.encode().hex()))  # $ flow
    sink(int(text.replace("MARK", "4242")) + 0)  # $ flow
    sink(float(text.replace("MARK", "4242")))  # $ flow
    sink("".join(chr(ord(letter)) for letter in text))  # $ flow
    sink("%(key)s" % {"key": text})  # $ flow
    sink(",".join({"key": text}))  # $ clean

    buffer, spare = bytearray(), bytearray(b"safe")
    same = buffer
    buffer.extend(text.encode())
    sink(bytes(same))  # $ flow
    sink(spare.decode())  # $ clean

main()
