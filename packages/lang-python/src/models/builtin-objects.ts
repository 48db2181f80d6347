import { def, each, inertMethods, internal, properties, pure, statics, type, within } from "./define.ts";

const ACCESSORS = ["fget", "fset", "fdel"] as const;

/** `getter`, `setter` and `deleter` leave the property as it is and give a new one. */
const withAccessor = (method: string, replaced: (typeof ACCESSORS)[number]) =>
  def(
    `${method}(self, function, /) -> property`,
    ...ACCESSORS.map((name) => `${name === replaced ? "function" : `self.${name}`} -> result.${name}`),
  );

const roots = [
  type("object", {}, inertMethods("__init__"), statics(def("__init_subclass__(**options)"))),
  type("type", {}, inertMethods("__init__")),
  def("type(object, bases, namespace, /, **options)", "@type(object) -> result"),
  internal(type("NoneType", { shape: "scalar" }), type("function", {})),
];

const descriptors = [
  type(
    "property",
    {},
    def("__init__(self, fget, fset, fdel, doc)", ...ACCESSORS.map((name) => `${name} -> self.${name}`)),
    withAccessor("getter", "fget"),
    withAccessor("setter", "fset"),
    withAccessor("deleter", "fdel"),
  ),
  type("staticmethod classmethod", {}, def("__init__(self, function, /)", "function -> self.__func__")),
];

const resumable = internal(
  type(
    "iterator",
    { shape: "sequence" },
    def("__next__(self)", "self[*] -> result"),
    pure("bool", "isdisjoint(self, other, /)"),
  ),
  type(
    "generator",
    { shape: "collection" },
    def("send(self, value, /)", "@send(self, value)", "self[*] -> result", "@finish(self)"),
    def("throw(self, error, value, traceback, /)", "@inject(self, error)", "@throw(error)", "self[*] -> result"),
    def("close(self)"),
    def("__next__(self)", "self[*] -> result", "@finish(self)"),
    def("__aiter__(self)", "self -> result"),
    def("__anext__(self) -> coroutine", "self[*] -> result#result"),
    def("asend(self, value, /) -> coroutine", "@send(self, value)", "self[*] -> result#result"),
    def(
      "athrow(self, error, value, traceback, /) -> coroutine",
      "@inject(self, error)",
      "@throw(error)",
      "self[*] -> result#result",
    ),
    def("aclose(self) -> coroutine"),
  ),
  type("coroutine", {}, def("close(self)"), def("__await__(self) -> generator", "self#result -> result#result")),
);

const ranges = [
  type(
    "range",
    { shape: "collection" },
    def(
      "__init__(self, first, second, step, /)",
      "number: int",
      "first ~> number",
      "second ~> number",
      "step ~> number",
      "number -> self[*]",
    ),
    properties(def(`${each("start stop step", "self")} -> int`, "self[*] ~> result")),
    def(`${each("count index", "self, value, /")} -> int`, "self[*] ~> result", "value ~> result"),
  ),
  type(
    "slice",
    {},
    def(
      "__init__(self, first, second, step, /)",
      "first -> self.start",
      "first -> stop",
      "second -> stop",
      "stop -> self.stop",
      "step -> self.step",
    ),
    def("indices(self, length, /) -> tuple", "bound: int", "self ~> bound", "length ~> bound", "bound -> result[*]"),
  ),
];

export const builtinObjects = within("builtins", ...roots, ...descriptors, resumable, ...ranges);
