import { def, type Entries, internal, LEADING, SEVERAL, since, type, within } from "./define.ts";

const BINARY = "add sub mul matmul truediv floordiv mod pow lshift rshift and_ or_ xor".split(" ");
const COMPARISONS = { lt: "<", le: "<=", eq: "==", ne: "!=", ge: ">=", gt: ">" };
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

/** A getter gives one part, or a tuple of them if it was made with several keys. Each count of keys has its own type. */
function getter(name: string, read: (key: string) => string): Entries {
  const variants = LEADING.map((last, index) => {
    const following = LEADING.at(index + 1);
    const keys = [...LEADING.slice(0, index + 1), ...(following ? [] : ["more"])];
    const only = `if ${last}${following ? ` and not ${following}` : ""}`;
    const made = `with_${last}`;
    const row = keys.map((key, position) => `${read(key)} -> row[${position}${key === "more" ? "+" : ""}]`);
    return {
      type: type(
        `_${name}_${made}`,
        {},
        def(
          "__call__(self, object, /)",
          ...keys.map((key) => `self#${key} -> ${key}`),
          ...(index === 0 ? [`${read(last)} -> result`] : ["row: tuple", ...row, "row -> result"]),
        ),
      ),
      flows: [
        `${made}: operator._${name}_${made}`,
        ...keys.map((key) => `${key === "more" ? "more[*]" : key} -> ${made}#${key} ${only}`),
        `${made} -> result ${only}`,
      ],
    };
  });
  return [
    ...def(`${name}(${SEVERAL})`, ...variants.flatMap(({ flows }) => flows)),
    ...internal(...variants.map((variant) => variant.type)),
  ];
}

export const operator = within(
  "operator",
  binary,
  ...UNARY.map((name) => def(`${name}(a, /)`, "a ~> result", `@dunder(a, "__${name}__") -> result`)),
  ...Object.entries(COMPARISONS).map(([name, written]) =>
    def(`${name}(a, b, /) -> bool`, "a ~> result", "b ~> result", `@compare(a, "${written}", b)`),
  ),
  def("contains(a, b, /) -> bool", "a ~> result", "b ~> result", '@dunder(a, "__contains__", b) ~> result'),
  def("is_(a, b, /) is_not(a, b, /) -> bool", "a#itself ~> result", "b#itself ~> result"),
  def("not_(a, /) truth(a, /) -> bool", "a#itself ~> result", "@truth(a, result)"),
  def("countOf(a, b, /) indexOf(a, b, /) length_hint(a, b, /) -> int", "a#itself ~> result", "b ~> result"),
  def("concat(a, b, /)", "a ~> result", "b ~> result"),
  def("iconcat(a, b, /)", "@extend(a, b)", "a -> result"),
  def("getitem(a, b, /)", "a[b] -> result", '@dunder(a, "__getitem__", b) -> result'),
  def("setitem(a, b, c, /)", "c -> a[b]", '@dunder(a, "__setitem__", b, c)'),
  def("delitem(a, b, /)", "@reorder(a)", '@dunder(a, "__delitem__", b)'),
  since(11, def("call(obj, /, *args, **kwargs)", "obj(*args, **kwargs) -> result")),
  getter("itemgetter", (key) => `object[${key}]`),
  getter("attrgetter", (key) => `@getpath(object, ${key})`),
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
