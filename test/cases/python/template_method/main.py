# An inherited method calls the override of its receiver's class.
from abc import ABC, abstractmethod

def source():
    return "MARK"

def sink(value):
    print(repr(value))

class Renderer(ABC):
    def render(self, item):
        return "<" + self.body(item) + ">"

    @abstractmethod
    def body(self, item):
        ...

class Plain(Renderer):
    def body(self, item):
        return item

class Redacted(Renderer):
    def body(self, item):
        return "safe"

def run(renderer: Renderer, item):
    return renderer.render(item)

sink(Plain().render(source()))  # $ flow
sink(Redacted().render(source()))  # $ clean
sink(run(Plain(), source()))  # $ flow
sink(run(Redacted(), source()))  # $ clean
