import { fromKeys, mutableSequenceMethods, storeIfAbsent } from "./containers.ts";
import { def, each, pure, since, type, within } from "./define.ts";

const ABC = "collections.abc";
const item = (key: string) => `@method(self, "__getitem__", ${key})`;
const DELETED = '@dunder(self, "__delitem__", key)';

/** The mixin methods are written in terms of the few that a subclass defines. */
const abstractMappings = [
  type(
    "Mapping",
    { bases: [`${ABC}.Collection`] },
    def("get(self, key, default)", `${item("key")} -> result`, "default -> result"),
    def("__contains__(self, key) -> bool", item("key"), "self ~> result"),
    def("keys(self) -> iterator", "@each(self) -> result[*]"),
    def("values(self) -> iterator", "@each(self) -> key", `${item("key")} -> result[*]`),
    def(
      "items(self) -> iterator",
      "pair: tuple",
      "@each(self) -> key",
      "key -> pair[0]",
      `${item("key")} -> pair[1]`,
      "pair -> result[*]",
    ),
  ),
  type(
    "MutableMapping",
    { bases: [`${ABC}.Mapping`] },
    def(
      "update(self, other, /, **entries)",
      "given: dict",
      "@update(given, other)",
      "@update(given, entries)",
      "given#key -> key",
      '@method(self, "__setitem__", key, given[*])',
    ),
    def(
      "setdefault(self, key, default)",
      `${item("key")} -> kept`,
      "default -> kept",
      '@method(self, "__setitem__", key, kept)',
      "kept -> result",
    ),
    def("pop(self, key, default)", `${item("key")} -> result`, "default -> result", DELETED),
    def("popitem(self) -> tuple", "@each(self) -> key", "key -> result[0]", `${item("key")} -> result[1]`, DELETED),
    def("clear(self)", "@each(self) -> key", DELETED),
  ),
];

const abstractCollections = [
  type("Container Hashable Sized Callable Iterable AsyncIterable Awaitable", {}),
  type("Iterator Reversible Collection", { bases: [`${ABC}.Iterable`] }),
  type("Generator", { bases: [`${ABC}.Iterator`] }),
  type("AsyncIterator", { bases: [`${ABC}.AsyncIterable`] }),
  type("AsyncGenerator", { bases: [`${ABC}.AsyncIterator`] }),
  type("Coroutine", { bases: [`${ABC}.Awaitable`] }),
  type("Set", { bases: [`${ABC}.Collection`] }),
  type(
    "MutableSet",
    { bases: [`${ABC}.Set`] },
    def("pop(self)", "@each(self) -> result"),
    def("remove(self, value)", '@method(self, "discard", value)'),
    def("__ior__(self, it)", '@method(self, "add", @each(it))', "self -> result"),
  ),
  type(
    "Sequence",
    { bases: [`${ABC}.Collection`] },
    def("count(self, value) index(self, value, start, stop) -> int", "self#itself ~> result", "value ~> result"),
  ),
  type(
    "MutableSequence",
    { bases: [`${ABC}.Sequence`] },
    def("append(self, value)", "end: int", '@method(self, "insert", end, value)'),
    def("extend(self, values)", "@each(values) -> value", '@method(self, "append", value)'),
    def("__iadd__(self, values)", '@method(self, "extend", values)', "self -> result"),
    def("pop(self, index)", "position: int", `${item("position")} -> result`),
  ),
];

const counted = [
  "count: int",
  "@each(iterable) -> self#key",
  "counts#key -> self#key",
  "iterable[*] ~> count",
  "counts[*] ~> count",
  "count -> self[*]",
];

const concrete = [
  def("namedtuple(typename, field_names, *, rename, defaults, module)", "@namedtuple(typename, field_names) -> result"),
  type(
    "deque",
    { shape: "sequence" },
    def("__init__(self, iterable, maxlen)", "@each(iterable) -> self[*]", "maxlen -> self.maxlen"),
    mutableSequenceMethods,
    def("appendleft(self, item, /)", "@reorder(self)", "item -> self[*]"),
    def("extendleft(self, iterable, /)", "@reorder(self)", "@each(iterable) -> self[*]"),
    def("popleft(self)", "self[*] -> result", "@reorder(self)"),
    def("rotate(self, n, /)", "@reorder(self)"),
  ),
  type("OrderedDict", { bases: ["dict"] }, def("move_to_end(self, key, last)"), fromKeys("collections.OrderedDict")),
  type(
    "defaultdict",
    { bases: ["dict"] },
    def(
      "__init__(self, factory, other, /, **entries)",
      "factory -> self.default_factory",
      "@update(self, other)",
      "@update(self, entries)",
    ),
    def("__missing__(self, key, /)", ...storeIfAbsent("self.default_factory()")),
  ),
  type(
    "Counter",
    { bases: ["dict"] },
    def(each("__init__ update subtract", "self, iterable, /, **counts"), ...counted),
    def("elements(self) -> iterator", "self#key -> result[*]"),
    def(
      "most_common(self, n) -> list",
      "pair: tuple",
      "self#key -> pair[0]",
      "self[*] -> pair[1]",
      "pair -> result[*]",
    ),
    since(10, def("total(self) -> int", "self[*] ~> result")),
  ),
];

/** These keep their content in another container, which subclasses reach by name. */
const wrappers = [
  type(
    "ChainMap",
    { bases: [`${ABC}.MutableMapping`] },
    def("__init__(self, *maps)", "own: dict", "all: list", "maps[*] -> all[*]", "own -> all[*]", "all -> self.maps"),
    def("__getitem__(self, key)", "self.maps[*][key] -> result"),
    def("__setitem__(self, key, value)", "value -> self.maps[0][key]", "key -> self.maps[0]#key"),
    def("__iter__(self) -> iterator", "@each(self.maps[*]) -> result[*]"),
    def(
      "new_child(self, m, **entries) -> collections.ChainMap",
      "all: list",
      "m -> all[*]",
      "entries -> all[*]",
      "self.maps[*] -> all[*]",
      "all -> result.maps",
    ),
    def("copy(self)", "@copy(self) -> result"),
  ),
  type(
    "UserDict",
    { bases: [`${ABC}.MutableMapping`] },
    def(
      "__init__(self, other, /, **entries)",
      "data: dict",
      "@update(data, other)",
      "@update(data, entries)",
      "data -> self.data",
    ),
    def("__getitem__(self, key)", "self.data[key] -> result", '@dunder(self, "__missing__", key) -> result'),
    def("__setitem__(self, key, item)", "item -> self.data[key]", "key -> self.data#key"),
    def("__iter__(self) -> iterator", "self.data#key -> result[*]"),
    def("copy(self)", "@copy(self) -> result"),
  ),
  type(
    "UserList",
    { bases: [`${ABC}.MutableSequence`] },
    def("__init__(self, initlist)", "data: list", "@each(initlist) -> data[*]", "data -> self.data"),
    def("__getitem__(self, i) pop(self, i)", "self.data[*] -> result"),
    def("__setitem__(self, i, item) insert(self, i, item) append(self, item)", "item -> self.data[*]"),
    def("extend(self, other)", "@each(other) -> self.data[*]"),
    def("__iter__(self) -> iterator", "self.data[*] -> result[*]"),
  ),
  type(
    "UserString",
    {},
    def("__init__(self, seq)", "data: str", "@text(seq) ~> data", "data -> self.data"),
    pure("str", "__str__(self)"),
  ),
];

export const collections = [
  ...within(ABC, ...abstractMappings, ...abstractCollections),
  ...within("collections", ...concrete, ...wrappers),
];
