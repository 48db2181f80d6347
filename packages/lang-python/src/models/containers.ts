import { ranked, SIZED } from "./builtin-functions.ts";
import { def, type Entries, each, statics, type, within } from "./define.ts";

const copy = def("copy(self)", "@copy(self) -> result");

const SEARCHED = '@compare(self[*], "==", value)';

/** A position or a count hangs on comparisons with the elements, which are conditions and no flow. */
const searches = def(
  "count(self, value, /) index(self, value, start, stop, /) -> int",
  "self#itself ~> result",
  "value ~> result",
  SEARCHED,
);

/** What `list` and `deque` share. */
export const mutableSequenceMethods: Entries = [
  def("append(self, item, /)", "item -> self[+]"),
  def("extend(self, iterable, /)", "@extend(self, iterable)"),
  def("insert(self, index, item, /)", "@reorder(self)", "item -> self[*]"),
  def("pop(self, index, /)", "@pop(self, index) -> result", "@reorder(self)"),
  def("remove(self, value, /)", "@reorder(self)", SEARCHED),
  def("reverse(self)", "@reorder(self)"),
  def("clear(self)", "clear self[*]"),
  copy,
  searches,
].flat();

const sequences = [
  type(
    "list",
    { shape: "sequence" },
    def("__init__(self, iterable, /)", "@extend(self, iterable)", SIZED),
    def("sort(self, *, key, reverse)", "self[*] -> item", ...ranked("item"), "@reorder(self)"),
    mutableSequenceMethods,
  ),
  type("tuple", { shape: "sequence" }, def("__init__(self, iterable, /)", "@extend(self, iterable)", SIZED), searches),
];

const setMethods = (set: string): Entries =>
  [
    def("__init__(self, iterable, /)", "@each(iterable) -> item", "item -> self[*]", "@key(item)"),
    def(
      `${each("union intersection symmetric_difference", "self, *others")} -> ${set}`,
      "self[*] -> result[*]",
      "@each(others[*]) -> result[*]",
    ),
    def(`difference(self, *others) -> ${set}`, "self[*] -> result[*]"),
    def(`${each("isdisjoint issubset issuperset", "self, other, /")} -> bool`, "self ~> result", "other ~> result"),
    copy,
  ].flat();

const sets = [
  type(
    "set",
    { shape: "collection" },
    setMethods("set"),
    def("add(self, item, /)", "item -> self[*]", "@key(item)"),
    def(
      each("update intersection_update symmetric_difference_update", "self, *others"),
      "@each(others[*]) -> item",
      "item -> self[*]",
      "@key(item)",
    ),
    def("difference_update(self, *others)"),
    def("discard(self, item, /) remove(self, item, /)", "@key(item)"),
    def("pop(self)", "self[*] -> result"),
    def("clear(self)", "clear self[*]"),
  ),
  type("frozenset", { shape: "collection" }, setMethods("frozenset")),
];

/** Flows that store `value` under `key` only if nothing is there yet, and give whichever it then holds. */
export const storeIfAbsent = (value: string): string[] => [
  "self[key] -> result",
  `${value} -> added`,
  "added -> result",
  // Through a local, a constant key does not overwrite.
  "key -> place",
  "added -> self[place]",
  "key -> self#key",
];

export const fromKeys = (mapping: string): Entries =>
  statics(
    def(
      `fromkeys(iterable, value) -> ${mapping}`,
      "@each(iterable) -> key",
      "key -> result#key",
      "@key(key)",
      "value -> result[*]",
    ),
  );

const dict = type(
  "dict",
  { shape: "mapping" },
  def(each("__init__ update", "self, other, /, **entries"), "@update(self, other)", "@update(self, entries)"),
  def("get(self, key, default, /)", "self[key] -> result", "default -> result"),
  def("pop(self, key, default)", "self[key] -> result", "default -> result", "clear self[key]"),
  def("setdefault(self, key, default)", ...storeIfAbsent("default")),
  def("popitem(self, last) -> tuple", "self#key -> result[0]", "self[*] -> result[1]"),
  def("keys(self) -> iterator", "self#key -> result[*]"),
  def("values(self) -> iterator", "self[*] -> result[*]"),
  def("items(self) -> iterator", "pair: tuple", "self#key -> pair[0]", "self[*] -> pair[1]", "pair -> result[*]"),
  def("clear(self)", "clear self[*]", "clear self#key"),
  fromKeys("dict"),
  copy,
);

export const containers = within("builtins", ...sequences, ...sets, dict);
