/** The rest of the C API: its models, and the names that stand for Python's own objects. */
import { applyModel, type HeapObject, Literal } from "@dtg/core";
import { writeElement, writeNamedMember } from "@dtg/lang-python";
import type { CPython } from "./context.ts";
import { API_MODELS, API_PREFIX } from "./models.ts";
import { withClasses } from "./types.ts";

const TYPES = { Long: "int", Unicode: "str", ByteArray: "bytearray", BaseObject: "object", FrozenSet: "frozenset" };

export function defineObjectFunctions(api: CPython): void {
  const { py, c } = api;
  for (const { name } of API_MODELS.functions ?? []) {
    const model = py.library.function(name);
    api.define(
      name.slice(API_PREFIX.length),
      (site, positional, result) => model && applyModel(site, model, { positional }, result),
    );
  }
  api.define(
    "PyDict_SetItem PyDict_SetItemString PyObject_SetItem PyMapping_SetItemString",
    (site, [container, key, value]) => {
      if (!value) return;
      const held = withClasses(api, site, value);
      site.watch(container, (object) => {
        const own = site.narrow(container, object);
        if (object.kind === "module") writeNamedMember(py, site.sub("module"), own, key, held);
        else writeElement(py, site.sub("item"), own, key, held);
      });
    },
  );
  c.provided.set("Py_None", py.constant({ literal: Literal.null, text: "" }));
  for (const name of ["Py_True", "Py_False"]) c.provided.set(name, py.scalar("bool"));
  c.provideByPattern((name) => builtIn(api, name));
}

/** `PyExc_ValueError`, `PyList_Type`. */
function builtIn({ py }: CPython, name: string): HeapObject | undefined {
  const [, exception, type] = /^(?:PyExc_(\w+)|Py([A-Z][A-Za-z]+)_Type)$/.exec(name) ?? [];
  const own =
    exception ?? (type && (Object.entries(TYPES).find(([written]) => written === type)?.[1] ?? type.toLowerCase()));
  const found = own ? py.library.lookup(`builtins.${own}`) : undefined;
  return found?.kind === "class" ? found : undefined;
}
