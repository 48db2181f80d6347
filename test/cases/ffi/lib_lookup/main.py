# However a library and its function are reached, the arguments arrive in order.
import ctypes
import sysconfig
from pathlib import Path

def source():
    return 4242

def sink(value):
    print(repr(value))

filename = "libplain" + sysconfig.get_config_var("EXT_SUFFIX")
path = str(Path(__file__).resolve().with_name(filename))

def load():
    return ctypes.CDLL(path)

class Wrapper:
    def __init__(self):
        self.library = load()
        self.pick = self.library.second
        self.pick.argtypes = [ctypes.c_int, ctypes.c_int]

    def by_alias(self, a, b):
        return self.pick(a, b)

    def by_name(self, name, a, b):
        return getattr(self.library, name)(a, b)

wrapper = Wrapper()
sink(wrapper.by_alias(1, source()))  # $ flow
sink(wrapper.by_alias(source(), 1))  # $ clean
sink(wrapper.by_name("first", source(), 1))  # $ flow
sink(wrapper.by_name("first", 1, source()))  # $ clean
sink(load()["second"](1, source()))  # $ flow
sink(load()["second"](source(), 1))  # $ clean
sink(ctypes.cdll.LoadLibrary(path).second(source(), 1))  # $ clean
sink(ctypes.cdll[path].second(1, ctypes.c_int(source())))  # $ flow

prototype = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.c_int)
declared = prototype(("second", load()))
sink(declared(1, source()))  # $ flow
sink(declared(source(), 1))  # $ clean

def check(result, function, arguments):
    sink(result)  # $ flow
    return arguments[0]

checked = load().checked
checked.errcheck = check
result = checked(1, source())
sink(result)  # $ clean
result = checked(source(), 1)
sink(result)  # $ flow
