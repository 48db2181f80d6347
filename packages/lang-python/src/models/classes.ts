import { def, each, inert, inertMethods, properties, reexports, since, type, within } from "./define.ts";
import { UNCHANGED } from "./functools.ts";

const unchanged = (names: string, param: string) => def(each(names, param), `${param} -> result`);

const typing = within(
  "typing",
  type("NamedTuple", { bases: ["tuple"] }),
  def("NamedTuple(typename, fields, /, **kwargs)", "@namedtuple(typename, fields) -> result"),
  type("TypedDict", { bases: ["dict"] }),
  type("Generic Protocol", {}),
  type("TypeVar", {}, inertMethods("__init__")),
  def("cast(typ, val)", "val -> result"),
  def(`NewType(name, tp) -> ${UNCHANGED}`),
  unchanged("final", "f"),
  unchanged("no_type_check", "arg"),
  unchanged("overload", "func"),
  unchanged("runtime_checkable", "cls"),
  inert("get_args get_origin get_type_hints"),
  since(
    11,
    def("assert_type(val, typ, /) reveal_type(val, /)", "val -> result"),
    def(`dataclass_transform(**options) -> ${UNCHANGED}`),
    inert("assert_never"),
  ),
  since(12, unchanged("override", "method")),
);

const abc = within(
  "abc",
  type("ABC", {}),
  type("ABCMeta", { bases: ["type"] }, def("register(cls, subclass)", "subclass -> result")),
  unchanged("abstractmethod", "funcobj"),
  type("abstractproperty", { bases: ["property"] }),
  type("abstractclassmethod", { bases: ["classmethod"] }),
  type("abstractstaticmethod", { bases: ["staticmethod"] }),
);

const enums = within(
  "enum",
  type("Enum", {}),
  type("Flag", { bases: ["enum.Enum"] }),
  type("IntEnum", { bases: ["int", "enum.Enum"] }),
  type("IntFlag", { bases: ["int", "enum.Flag"] }),
  since(11, type("StrEnum", { bases: ["str", "enum.Enum"] })),
  type(
    "EnumMeta",
    { bases: ["type"] },
    def("__getitem__(cls, name)", "@member(cls, name) -> result"),
    def("__iter__(cls) -> iterator", "@member(cls) -> result[*]"),
    properties(def("__members__(cls) -> dict", "name: str", "name -> result#key", "@member(cls) -> result[*]")),
  ),
  def("auto() -> int"),
  unchanged("unique", "enumeration"),
);

export const classes = [...typing, ...abc, ...enums];

export const classAliases = {
  typing_extensions: "typing",
  "typing.Text": "builtins.str",
  "typing.List": "builtins.list",
  "typing.Tuple": "builtins.tuple",
  "typing.Dict": "builtins.dict",
  "typing.Set": "builtins.set",
  "typing.FrozenSet": "builtins.frozenset",
  "typing.Deque": "collections.deque",
  "typing.DefaultDict": "collections.defaultdict",
  "typing.AbstractSet": "collections.abc.Set",
  ...reexports("typing", "collections", "ChainMap Counter OrderedDict"),
  ...reexports("typing", "re", "Match Pattern"),
  ...reexports(
    "typing",
    "collections.abc",
    `AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Collection Container Coroutine Generator Hashable
     Iterable Iterator Mapping MutableMapping MutableSequence MutableSet Reversible Sequence Sized`,
  ),
};
