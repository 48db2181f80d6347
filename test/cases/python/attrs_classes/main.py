# attrs generates a constructor from specifiers or from annotations.
# needs: attrs
import attr
import attrs

def source():
    return "MARK"

def sink(value):
    print(repr(value))

def marked(item):
    return source()

def made():
    return source()

@attr.s
class Classic:
    first = attr.ib()
    _second = attr.ib(default="safe")
    items = attr.ib(default=attr.Factory(list))

@attrs.define
class Modern:
    first: str
    second: str = "safe"
    made: str = attrs.Factory(made)
    converted: str = attrs.field(default="safe", converter=marked)
    copied: str = attrs.field(init=False)

    def __attrs_post_init__(self):
        self.copied = self.second

@attrs.frozen(slots=False)
class Frozen:
    first = attrs.field()
    second = attrs.field(factory=made)

@attr.s(auto_attribs=True)
class Annotated:
    first: str
    second: str

sink(Classic(source()).first)  # $ flow
sink(Classic(source())._second)  # $ clean
sink(Classic("safe", second=source())._second)  # $ flow
one, other = Classic("safe"), Classic("safe")
one.items.append(source())
sink(one.items)  # $ flow
sink(other.items)  # $ clean
sink(Modern("safe", source()).first)  # $ clean
sink(Modern("safe", source()).copied)  # $ flow
sink(Modern("safe").made)  # $ flow
sink(Modern("safe").converted)  # $ flow
sink(Frozen("safe").second)  # $ flow
sink(Frozen("safe").first)  # $ clean
sink(Annotated("safe", source()).second)  # $ flow
sink(Annotated("safe", source()).first)  # $ clean
sink(attrs.evolve(Annotated("safe", "safe"), first=source()).first)  # $ flow
