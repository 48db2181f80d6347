# Out-parameters, arrays and handles.
from ctypes import CDLL, POINTER, byref, c_int, c_void_p, pointer
import sysconfig
from pathlib import Path

def source():
    return 4242

def sink(value):
    print(repr(value))

filename = "libplain" + sysconfig.get_config_var("EXT_SUFFIX")
path = str(Path(__file__).resolve().with_name(filename))
library = CDLL(path)

low, high = c_int(), c_int()
library.split(1, source(), byref(low), pointer(high))
sink(low.value)  # $ clean
sink(high.value)  # $ flow

cell = c_int()
cell.value = source()
sink(library.read_cell(byref(cell)))  # $ flow
cell.value = 1
sink(library.read_cell(byref(cell)))  # $ clean

row = (c_int * 3)(1, source(), 3)
library.shift(row)
sink(row[0])  # $ clean
sink(row[2])  # $ flow
Pair = c_int * 2
sink(library.read_cell(Pair(*[1, source()])))  # $ clean
sink(library.read_cell(Pair(*[source(), 1])))  # $ flow

handle = c_void_p()
library.open_store(byref(handle), source(), 1)
sink(library.store_key(handle))  # $ flow
sink(library.store_size(handle))  # $ clean

library.boxed.restype = POINTER(c_int)
sink(library.boxed(source()).contents.value)  # $ flow
sink(library.boxed(source())[0])  # $ flow
sink(library.boxed(1)[0])  # $ clean
