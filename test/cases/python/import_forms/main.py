# Fallback, local, circular, namespace and dynamic imports all find their module.
import importlib

def source():
    return "MARK"

def sink(value):
    print(repr(value))

try:
    from absent_accelerator import handle
except ImportError:
    from plugins.mute import handle

def late(item):
    from plugins import echo
    return echo.handle(item)

def load(name):
    return importlib.import_module("plugins." + name)

sink(handle(source()))  # $ clean
sink(late(source()))  # $ flow
sink(importlib.import_module("plugins.echo").handle(source()))  # $ flow
sink(importlib.import_module("plugins.mute").handle(source()))  # $ clean
sink(load("mute").borrow(source()))  # $ flow
