import { def, type Entries, each, LEADING, pure, SEVERAL, since, type, within } from "./define.ts";

const BINARY = "add sub mul matmul truediv floordiv mod pow lshift rshift and_ or_ xor".split(" ");
const UNARY = ["neg", "pos", "abs", "invert", "index"];

const binary = BINARY.flatMap((name) => {
  const stem = name.replace("_", "");
  const flows = [
    "a ~> result",
    "b ~> result",
    `@dunder(a, "__${stem}__", b) -> result`,
    `@dunder(b, "__r${stem}__", a) -> result`,
  ];
  return [
    ...def(`${name}(a, b, /)`, ...flows),
    ...def(`i${stem}(a, b, /)`, ...flows, `@dunder(a, "__i${stem}__", b) -> result`),
  ];
});

/** A getter gives one part, or a tuple of them if it was made with several keys. */
function getter(name: string, read: (key: string) => string): Entries {
  return type(
    name,
    {},
    def(`__init__(self, ${SEVERAL})`, ...LEADING.map((key) => `${key} -> self#${key}`), "more[*] -> self#more"),
    def(
      "__call__(self, object, /)",
      "row: tuple",
      ...[...LEADING, "more"].map((key) => `self#${key} -> ${key}`),
      `${read("first")} -> result`,
      ...LEADING.map((key, index) => `${read(key)} -> row[${index}]`),
      `${read("more")} -> row[${LEADING.length}+]`,
      "row -> result",
    ),
  );
}

export const operator = within(
  "operator",
  binary,
  ...UNARY.map((name) => def(`${name}(a, /)`, "a ~> result", `@dunder(a, "__${name}__") -> result`)),
  pure("bool", each("lt le eq ne ge gt contains", "a, b, /")),
  def("is_(a, b, /) is_not(a, b, /) -> bool", "a#itself ~> result", "b#itself ~> result"),
  def("not_(a, /) truth(a, /) -> bool", "a#itself ~> result"),
  def("countOf(a, b, /) indexOf(a, b, /) length_hint(a, b, /) -> int", "a#itself ~> result", "b ~> result"),
  def("concat(a, b, /)", "a ~> result", "b ~> result"),
  def("iconcat(a, b, /)", "@extend(a, b)", "a -> result"),
  def("getitem(a, b, /)", "a[b] -> result", '@dunder(a, "__getitem__", b) -> result'),
  def("setitem(a, b, c, /)", "c -> a[b]", '@dunder(a, "__setitem__", b, c)'),
  def("delitem(a, b, /)", "@reorder(a)", '@dunder(a, "__delitem__", b)'),
  since(11, def("call(obj, /, *args, **kwargs)", "obj(*args, **kwargs) -> result")),
  getter("itemgetter", (key) => `object[${key}]`),
  getter("attrgetter", (key) => `@getattr(object, ${key})`),
  type(
    "methodcaller",
    {},
    def("__init__(self, name, /, *args, **kwargs)", "name -> self#name", "args -> self#args", "kwargs -> self#kwargs"),
    def(
      "__call__(self, object, /)",
      "@getattr(object, self#name) -> method",
      "method(*self#args, **self#kwargs) -> result",
    ),
  ),
);
