import { def, each, internal, since, type, within } from "./define.ts";

const CALL = "__call__(self, /, *args, **kwargs)";

/** What a decorator factory gives when its decorator changes nothing for data. */
export const UNCHANGED = "functools._Unchanged";

const keep = def(
  "__init__(self, func, /, *args, **keywords)",
  "func -> self.func",
  "args -> self.args",
  "keywords -> self.keywords",
);

const partials = [
  type("partial", {}, keep, def(CALL, "self.func(*self.args, *args, **self.keywords, **kwargs) -> result")),
  type(
    "partialmethod",
    { bases: ["function"] },
    keep,
    internal(
      def(
        "__call__(self, receiver, /, *args, **kwargs)",
        "self.func(receiver, *self.args, *args, **self.keywords, **kwargs) -> result",
      ),
    ),
  ),
];

const wrapping = [
  def("update_wrapper(wrapper, wrapped, assigned, updated)", "@wraps(wrapper, wrapped) -> result"),
  def("wraps(wrapped, assigned, updated) -> functools._Wraps", "wrapped -> result#wrapped"),
  def("total_ordering(cls)", "cls -> result"),
  since(9, def("cache(function, /)", "function -> result")),
  def(
    "lru_cache(first, /, maxsize, typed)",
    `decorator: ${UNCHANGED}`,
    "@callable(first, decorator) -> result",
    "decorator -> result if not first",
  ),
  type(
    "cached_property",
    { bases: ["property"] },
    def("__init__(self, func)", "func -> self.fget", "func -> self.func"),
  ),
  internal(
    type("_Wraps", {}, def("__call__(self, wrapper)", "@wraps(wrapper, self#wrapped) -> result")),
    type("_Unchanged", {}, def("__call__(self, function, /)", "function -> result")),
  ),
];

/** Any of the registered implementations may run. `register` takes one, or a class and then one. */
const dispatching = [
  def("singledispatch(func) singledispatchmethod(func) -> functools._Dispatcher", "func -> result[*]"),
  internal(
    type(
      "_Dispatcher",
      { bases: ["function"], shape: "collection" },
      def(CALL, "self[*] -> implementation", "implementation(*args, **kwargs) -> result"),
      def("dispatch(self, cls)", "self[*] -> result"),
      def(
        "register(self, cls, func) -> functools._Registrar",
        "cls -> self[*]",
        "func -> self[*]",
        "self -> result#dispatcher",
      ),
    ),
    type("_Registrar", {}, def("__call__(self, func)", "func -> self#dispatcher[*]", "func -> result")),
  ),
];

const folding = [
  def(
    "reduce(function, iterable, /, initial)",
    "@each(iterable) -> item",
    "initial -> total",
    "item -> total if not initial",
    "function(total, item) -> total",
    "total -> result",
  ),
  def("cmp_to_key(mycmp) -> functools._Key", "mycmp -> result#compare"),
  internal(type("_Key", {}, def(each("__call__", "self, obj"), "self#compare(obj, obj)", "obj -> result"))),
];

export const functools = within("functools", ...partials, ...wrapping, ...dispatching, ...folding);
