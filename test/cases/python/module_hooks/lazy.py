held = {}

def __getattr__(name):
    if name in held:
        return held[name]
    raise AttributeError(name)
