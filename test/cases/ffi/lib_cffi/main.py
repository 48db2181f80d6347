# cffi opens a library, allocates what it is passed and wraps callbacks.
# needs: cffi
import sysconfig
from pathlib import Path

from cffi import FFI

def source():
    return 4242

def sink(value):
    print(repr(value))

filename = "libplain" + sysconfig.get_config_var("EXT_SUFFIX")
path = str(Path(__file__).resolve().with_name(filename))
ffi = FFI()
ffi.cdef("""
    typedef struct { int key, value; } entry;
    int key_of(entry *);
    entry *make(int, int);
    void split(int, int, int *, int *);
    int second(int *);
    int apply(int (*)(int, int), int, int);
""")
lib = ffi.dlopen(path)

low, high = ffi.new("int *"), ffi.new("int *", 0)
lib.split(1, source(), low, high)
sink(low[0])  # $ clean
sink(high[0])  # $ flow

sink(lib.second(ffi.new("int[]", [1, source()])))  # $ flow
sink(lib.second(ffi.new("int[]", [source(), 1])))  # $ clean
sink(ffi.string(ffi.new("char[]", b"%d" % source())))  # $ flow

sink(lib.key_of(ffi.new("entry *", [source(), 1])))  # $ flow
sink(lib.key_of(ffi.new("entry *", {"value": source()})))  # $ clean
entry = ffi.new("entry *")
entry.value = source()
sink(lib.key_of(entry))  # $ clean
entry[0].key = source()
sink(lib.key_of(entry))  # $ flow
sink(lib.make(1, source()).key)  # $ clean
sink(lib.make(1, source()).value)  # $ flow

@ffi.callback("int(int, int)")
def swapped(a, b):
    sink(a)  # $ clean
    return b

result = lib.apply(swapped, source(), 1)
sink(result)  # $ flow
