import { def, each, since, type, within } from "./define.ts";

const copy = within(
  "copy",
  def("copy(x)", "@copy(x) -> result"),
  def("deepcopy(x, memo, _nil)", "@deepcopy(x) -> result"),
  since(13, def("replace(obj, /, **changes)", "@replace(obj, changes) -> result")),
);

const weakref = within(
  "weakref",
  type(
    "ref",
    {},
    def("__init__(self, object, callback, /)", "object -> self#referent", "callback(self)"),
    def("__call__(self)", "self#referent -> result"),
  ),
  type("WeakMethod", { bases: ["weakref.ref"] }),
  def("proxy(object, callback, /)", "object -> result"),
  type(
    "finalize",
    {},
    def("__init__(self, obj, func, /, *args, **kwargs)", "func(*args, **kwargs) -> self#outcome"),
    def("__call__(self, _)", "self#outcome -> result"),
  ),
  // For data these are the builtin containers, though they do not derive from them.
  type("WeakKeyDictionary WeakValueDictionary", { bases: ["dict"] }),
  type("WeakSet", { bases: ["set"] }),
);

const types = within(
  "types",
  type(
    "SimpleNamespace",
    {},
    def(
      "__init__(self, other, /, **members)",
      "given: dict",
      "@update(given, other)",
      "@assign(self, given) if other",
      "@assign(self, members)",
    ),
  ),
  def("MappingProxyType(mapping)", "mapping -> result"),
  def("MethodType(function, instance, /)", "@bind(function, instance) -> result"),
  def("coroutine(func)", "func -> result"),
);

const argparse = within(
  "argparse",
  type("Namespace", {}, def("__init__(self, /, **members)", "@assign(self, members)")),
);

const inspect = within(
  "inspect",
  def(
    `${each("isclass isfunction ismethod ismodule isgenerator isawaitable iscoroutine", "object")} -> bool`,
    "object#itself ~> result",
  ),
  def(`${each("iscoroutinefunction isgeneratorfunction", "obj")} -> bool`, "obj#itself ~> result"),
);

const importlib = within(
  "importlib",
  def("import_module(name, package)", "@import(name) -> result"),
  def("reload(module)", "module -> result"),
);

export const references = [...copy, ...weakref, ...types, ...argparse, ...inspect, ...importlib];
