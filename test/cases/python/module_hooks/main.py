# Importing a name that a module does not bind asks its `__getattr__`.
import lazy

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def main():
    lazy.held["secret"] = source()
    lazy.held["plain"] = "safe"
    from lazy import plain, secret
    sink(secret)  # $ flow
    sink(plain)  # $ clean

main()
