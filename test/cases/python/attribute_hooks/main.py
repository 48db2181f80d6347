# __getattr__ answers for missing names only, and __setattr__ sees every write.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Target:
    def __init__(self, item):
        self.item = item

    def echo(self, item):
        return item

class Proxy:
    own = "safe"

    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        return getattr(self._target, name)

class Recorder:
    def __init__(self):
        object.__setattr__(self, "log", [])

    def __setattr__(self, name, value):
        self.log.append(value)

class Passing:
    def __setattr__(self, name, value):
        super().__setattr__(name, value)

proxy = Proxy(Target(source()))
sink(proxy.item)  # $ flow
sink(proxy.own)  # $ clean
sink(Proxy(Target("safe")).echo(source()))  # $ flow
recorder = Recorder()
recorder.anything = source()
sink(recorder.log)  # $ flow
passing = Passing()
passing.item = source()
sink(passing.item)  # $ flow
