# Inheritance, factories, options and __post_init__ shape the generated constructor.
from dataclasses import InitVar, asdict, astuple, dataclass, field
from typing import ClassVar

def source():
    return "MARK"

def sink(value):
    print(repr(value))

@dataclass(frozen=True)
class Base:
    kind: ClassVar[str] = "safe"
    first: str

@dataclass(frozen=True)
class Derived(Base):
    second: str = "safe"

@dataclass
class Job:
    raw: InitVar[str]
    cleaned: str = field(init=False)
    name: str = "safe"
    notes: list = field(default_factory=list)

    def __post_init__(self, raw):
        self.cleaned = raw.strip()

sink(Derived("safe", source()).second)  # $ flow
sink(Derived("safe", source()).first)  # $ clean
sink(Derived(source()).kind)  # $ clean
sink(asdict(Derived(source()))["first"])  # $ flow
sink(asdict(Derived(source()))["second"])  # $ clean
sink(astuple(Derived(source())))  # $ flow
sink(Job(source()).cleaned)  # $ flow
sink(Job(source()).name)  # $ clean
noted, blank = Job("safe"), Job("safe")
noted.notes.append(source())
sink(noted.notes)  # $ flow
sink(blank.notes)  # $ clean
