# The mixin methods of a mapping go through the methods that it defines.
from collections import UserDict
from collections.abc import MutableMapping

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Folded(MutableMapping):
    def __init__(self):
        self._store = {}
    def __setitem__(self, key, value):
        self._store[key.lower()] = (key, value)
    def __getitem__(self, key):
        return self._store[key.lower()][1]
    def __delitem__(self, key):
        del self._store[key.lower()]
    def __iter__(self):
        return (key for key, value in self._store.values())
    def __len__(self):
        return len(self._store)

class Settings(UserDict):
    def token(self):
        return self.data["token"]

marked, plain = Folded(), Folded()
marked.update({"Token": source()})
plain["Token"] = "safe"
sink(marked.get("token"))  # $ flow
sink(list(marked.items()))  # $ flow
sink(dict(marked))  # $ flow
sink(list(marked.keys()))  # $ clean
sink(plain.get("token"))  # $ clean
sink(Settings(token=source()).token())  # $ flow
sink(Settings(token="safe", other=source()).token())  # $ clean
