# cffi compiles a module from C that is written inline and in a file.
# needs: cffi
import build
from _plain import ffi, lib

def source():
    return 4242

def sink(value):
    print(repr(value))

sink(lib.first(source(), 1))  # $ flow
sink(lib.first(1, source()))  # $ clean
sink(lib.second(source(), 1))  # $ clean
sink(lib.second(1, source()))  # $ flow

@ffi.def_extern()
def answer(a, b):
    sink(a)  # $ clean
    return b

@ffi.def_extern(name="echo")
def same(value):
    return value

result = lib.ask(source(), 1)
sink(result)  # $ flow
sink(lib.apply(lib.echo, source()))  # $ flow
sink(lib.apply(lib.echo, 1))  # $ clean
