# A method that only subclasses define is no outside call, even if other objects have a field of its name.
def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Pool:
    pass

class WebPool(Pool):
    def request(self, path, retries):
        return path

class Failure:
    def __init__(self, request):
        self.request = request

def use(factory: type[Pool]):
    pool = factory()
    sink(pool.request("safe", source()))  # $ clean
    sink(pool.request(source(), "safe"))  # $ flow

Failure("safe")
use(Pool.__subclasses__()[0])
