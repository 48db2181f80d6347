# Properties may be built by a call, inherited, overridden or cached.
from functools import cached_property

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Base:
    def __init__(self, item):
        self._item = item

    def _get(self):
        return self._item

    def _set(self, item):
        self._item = item

    item = property(_get, _set)

    @cached_property
    def shouted(self):
        return self._item + "!"

class Hidden(Base):
    @property
    def item(self):
        return "safe"

class Wrapped(Base):
    @property
    def item(self):
        return [super().item]

sink(Base(source()).item)  # $ flow
sink(Base(source()).shouted)  # $ flow
sink(Base("safe").shouted)  # $ clean
sink(Hidden(source()).item)  # $ clean
sink(Wrapped(source()).item)  # $ flow
later = Base("safe")
later.item = source()
sink(later._item)  # $ flow
