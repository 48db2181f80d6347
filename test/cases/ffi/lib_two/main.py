# Two libraries have a function of one name, and the build says which file is whose.
import ctypes
import sysconfig
from pathlib import Path

def source():
    return 4242

def sink(value):
    print(repr(value))

def load(name):
    return ctypes.CDLL(str(Path(__file__).resolve().parent / f"lib{name}{sysconfig.get_config_var('EXT_SUFFIX')}"))

left, right = load("left"), load("right")
sink(left.pick(source(), 1))  # $ flow
sink(left.pick(1, source()))  # $ clean
sink(right.pick(source(), 1))  # $ clean
sink(right.pick(1, source()))  # $ flow
