# C calls Python through function pointers, at once or later.
import ctypes
import sysconfig
from pathlib import Path

def source():
    return 4242

def sink(value):
    print(repr(value))

filename = "libplain" + sysconfig.get_config_var("EXT_SUFFIX")
path = str(Path(__file__).resolve().with_name(filename))
library = ctypes.CDLL(path)
Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.c_int)

def swapped(a, b):
    sink(a)  # $ clean
    sink(b)  # $ flow
    return a

result = library.apply(Callback(swapped), source(), 1)
sink(result)  # $ clean

@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_int))
def listener(cell):
    sink(cell[0])  # $ flow
    return cell.contents.value

library.subscribe(listener)
result = library.notify(source())
sink(result)  # $ flow
