# NamedTuple, TypedDict, cast and NewType keep values and their parts.
from typing import Generic, NamedTuple, NewType, TypedDict, TypeVar, cast

def source():
    return "MARK"

def sink(value):
    print(repr(value))

T = TypeVar("T")
Token = NewType("Token", str)

class Point(NamedTuple):
    x: str
    y: str = "safe"

    def across(self):
        return self.x

class Options(TypedDict):
    hot: str
    cold: str

class Holder(Generic[T]):
    def __init__(self, item: T):
        self.item = item

point = Point(source())
x, y = point
sink(x)  # $ flow
sink(y)  # $ clean
sink(point.across())  # $ flow
sink(point._replace(x="safe"))  # $ clean
sink(point._asdict()["x"])  # $ flow
options = Options(hot=source(), cold="safe")
sink(options["hot"])  # $ flow
sink(cast(dict, options)["cold"])  # $ clean
sink(Token(source()))  # $ flow
sink(Holder[str](source()).item)  # $ flow
sink(Holder[str]("safe").item)  # $ clean
