# Fields that are keyword-only, or no parameters at all, do not take up a position.
from dataclasses import KW_ONLY, dataclass, field

def source():
    return "MARK"

def sink(value):
    print(repr(value))

@dataclass(kw_only=True)
class Base:
    label: str = "safe"

@dataclass
class Derived(Base):
    item: str

@dataclass
class Mixed:
    hidden: str = field(init=False, default="safe")
    named: str = field(kw_only=True, default="safe")
    first: str = "safe"
    _: KW_ONLY
    last: str = "safe"

sink(Derived(source()).item)  # $ flow
sink(Derived(source()).label)  # $ clean
sink(Derived("safe", label=source()).label)  # $ flow
sink(Mixed(source()).first)  # $ flow
sink(Mixed(source()).hidden)  # $ clean
sink(Mixed(source()).named)  # $ clean
sink(Mixed(last=source()).last)  # $ flow
match Derived(source()):
    case Derived(item):
        sink(item)  # $ flow
