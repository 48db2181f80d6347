import { byPosition, def, each, inert, pure, SEVERAL, since, within } from "./define.ts";

/** Calls `function` on the elements of up to three iterables, which keep their positions when there is one. */
export const mapped = (callable: string): string[] => [
  `@map(result, ${callable}, first)`,
  // With the first element bound, the call below has no arguments, and is not made, unless there are more iterables.
  `@bind(${callable}, @each(first)) -> started`,
  "started(@each(second), @each(third), @each(more[*])) -> result[*]",
];

/** A key only decides the order, so its result goes nowhere. */
export const ranked = (item: string, operator = "<"): string[] => [
  `key(${item}) -> rank`,
  `${item} -> rank if not key`,
  `@compare(rank, "${operator}", rank)`,
];

export const ordered = (iterable: string): string[] => [
  `@each(${iterable}) -> item`,
  ...ranked("item"),
  "item -> result[*]",
];

/** A predicate only decides which elements are kept, so its result goes nowhere. */
export const selected = (callable: string, iterable: string): string[] => [
  `@each(${iterable}) -> item`,
  `@truth(${callable}(item))`,
  `@truth(item) if not ${callable}`,
  "item -> result[*]",
];

/** What makes a list or a tuple of an iterable first asks how much room it needs. */
export const SIZED = '@dunder(iterable, "__len__")';

const iteration = [
  def(
    "iter(iterable, sentinel, /) -> iterator",
    "@extend(result, iterable) if not sentinel",
    "iterable() -> result[*] if sentinel",
  ),
  def(
    "next(iterator, default, /)",
    "@next(iterator) -> result",
    "default -> result",
    "@finish(iterator) if not default",
  ),
  since(
    10,
    def("aiter(iterable, /)", '@method(iterable, "__aiter__") -> result'),
    def(
      "anext(iterator, default, /) -> coroutine",
      '@method(iterator, "__anext__") -> step',
      "@await(step) -> value",
      "default -> value",
      "value -> result#result",
    ),
  ),
  def(
    "enumerate(iterable, start) -> iterator",
    "pair: tuple",
    "index: int",
    "start ~> index",
    "index -> pair[0]",
    "@each(iterable) -> pair[1]",
    "pair -> result[*]",
  ),
  def(`zip(${SEVERAL}, strict) -> iterator`, "row: tuple", ...byPosition("@each", "row"), "row -> result[*]"),
  def("map(function, first, second, third, /, *more, strict) -> iterator", ...mapped("function")),
  def("filter(function, iterable, /) -> iterator", ...selected("function", "iterable")),
  def("sorted(iterable, /, *, key, reverse) -> list", ...ordered("iterable"), SIZED),
  def(
    "reversed(sequence, /) -> iterator",
    "@each(sequence) -> result[*]",
    '@dunder(sequence, "__reversed__") -> backwards',
    "@each(backwards) -> result[*]",
  ),
  ...Object.entries({ min: "<", max: ">" }).map(([name, operator]) =>
    def(
      `${name}(first, second, /, *more, key, default)`,
      "@each(first) -> item if not second",
      "first -> item if second",
      "second -> item",
      "more[*] -> item",
      ...ranked("item", operator),
      "item -> result",
      "default -> result",
    ),
  ),
  def(
    "sum(iterable, /, start)",
    "@each(iterable) -> item",
    "item ~> result",
    "start ~> result",
    '@dunder(item, "__radd__", start) -> result',
    '@dunder(item, "__add__", item) -> result',
  ),
  def(
    "all(iterable, /) any(iterable, /) -> bool",
    "@each(iterable) -> item",
    "item#itself ~> result",
    "@truth(item, result)",
  ),
];

const reflection = [
  def("getattr(object, name, default, /)", "@getattr(object, name) -> result", "default -> result"),
  def("setattr(object, name, value, /)", "@setattr(object, name, value)"),
  def("delattr(object, name, /)", "@delattr(object, name)"),
  def("hasattr(object, name, /) -> bool", "object#itself ~> result", "name ~> result", "@hasattr(object, name)"),
  def("isinstance(object, kind, /) issubclass(object, kind, /) -> bool", "object#itself ~> result"),
  def("callable(object, /) -> bool", "object#itself ~> result"),
  def("id(object, /) -> int", "object#itself ~> result"),
  def("len(object, /) -> int", "object#itself ~> result", '@convert(object, "__len__", result)'),
  def("hash(object, /) -> int", "object ~> result", "@hash(object, result)"),
  def("dir(object, /) -> list", "name: str", "object#itself ~> name", "name -> result[*]"),
  def("vars(object, /)", "@vars(object) -> result"),
  def("super(cls, object, /)", "@super(cls, object) -> result"),
  // Inside a function or a class, lowering has already made `locals()` a dict of the variables.
  def("globals() locals()", "@globals() -> result"),
  def(each("eval exec", "source, /, globals, locals, *, closure"), "@evaluate(source, globals, locals) -> result"),
  def("compile(source, filename, mode, flags, dont_inherit, optimize, **options)", "source ~> result"),
  def("__import__(name, globals, locals, fromlist, level)", "@import(name) -> result"),
];

const numeric = [
  def("abs(x, /)", "x ~> result", '@dunder(x, "__abs__") -> result'),
  def(
    "round(number, ndigits)",
    "number ~> result",
    "ndigits ~> result",
    '@dunder(number, "__round__") -> result',
    '@dunder(number, "__round__", ndigits) -> result',
  ),
  def(
    "pow(base, exp, mod)",
    "base ~> result",
    "exp ~> result",
    "mod ~> result",
    '@dunder(base, "__pow__", exp) -> result',
  ),
  def(
    "divmod(x, y, /) -> tuple",
    "x ~> part",
    "y ~> part",
    "part -> result[0]",
    "part -> result[1]",
    '@dunder(x, "__divmod__", y) -> result',
    '@dunder(y, "__rdivmod__", x) -> result',
  ),
  pure("str", each("bin oct hex chr", "number, /")),
  pure("int", "ord(character, /)"),
];

const textual = [
  def("repr(object, /) ascii(object, /) -> str", '@text(object, result, "repr")'),
  def("format(value, spec, /) -> str", '@text(value, result, "format")', "spec ~> result"),
  def(
    "print(*values, sep, end, file, flush) -> NoneType",
    "line: str",
    '@text(values[*], line, "str")',
    "sep ~> line",
    "end ~> line",
    '@method(file, "write", line)',
  ),
  def("input(prompt, /) -> str"),
  inert("breakpoint help exit quit"),
];

export const builtinFunctions = within("builtins", ...iteration, ...reflection, ...numeric, ...textual);
