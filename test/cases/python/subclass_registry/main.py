# __init_subclass__ and a metaclass's __init__ see each class as it is made.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

PLUGINS = {}
MODELS = []

class Plugin:
    def __init_subclass__(cls, key, **rest):
        super().__init_subclass__(**rest)
        PLUGINS[key] = cls

class Echo(Plugin, key="echo"):
    def run(self, item):
        return item

class Mute(Plugin, key="mute"):
    def run(self, item):
        return "safe"

class Collect(type):
    def __init__(cls, name, bases, namespace):
        MODELS.append(cls)

class Model(metaclass=Collect):
    default = source()

sink(PLUGINS["echo"]().run(source()))  # $ flow
sink(PLUGINS["mute"]().run(source()))  # $ clean
sink(MODELS[0].default)  # $ flow
