/** Gives C the API's models, and the names that stand for Python's own objects. */
import {
  type Arguments,
  applyModel,
  type HeapObject,
  isNull,
  Literal,
  type ModelObject,
  type Ref,
  type Site,
  UNKNOWN,
} from "@dtg/core/kit";
import { readNamedMember, writeMember } from "@dtg/lang-python";
import { defineBuffers } from "./buffers.ts";
import { defineCalls } from "./calling.ts";
import type { CPython } from "./context.ts";
import { defineExceptions } from "./exceptions.ts";
import { defineItems } from "./items.ts";
import { ALLOCATORS, API_MODELS } from "./models/index.ts";
import { API_PREFIX } from "./models/notation.ts";
import { LIBRARY_NAMES } from "./models/runtime.ts";
import { defineArrays } from "./numpy.ts";
import { defineOperators } from "./operators.ts";
import { defineStructSequences } from "./struct-sequences.ts";
import { withClasses } from "./types.ts";
import { asName, define, integerIn } from "./values.ts";

const TYPES = new Map(Object.entries({ Long: "int", Unicode: "str", BaseObject: "object" }));
const TYPE_TEST = /^Py[A-Z]\w*_Check(?:Exact|Ref|Proxy)?$/;

export function defineObjectFunctions(api: CPython): void {
  for (const defineFamily of [
    defineModels,
    defineConstants,
    defineLookups,
    defineItems,
    defineOperators,
    defineCalls,
    defineBuffers,
    defineExceptions,
    defineStructSequences,
    defineArrays,
  ])
    defineFamily(api);
}

function defineModels(api: CPython): void {
  const { py, c } = api;
  for (const { name } of API_MODELS.functions ?? []) {
    api.define(name.slice(API_PREFIX.length), (site, given, result) => {
      const model = py.library.function(name) as ModelObject;
      applyModel(site, model, argumentsFor(api, site, model, given), result);
    });
  }
  for (const { name } of ALLOCATORS.functions ?? []) c.provided.set(name, c.library.lookup(name));
  for (const [name, original] of Object.entries(LIBRARY_NAMES)) c.provided.set(name, c.library.lookup(original));
}

/** Reads C's arguments as models/notation.ts says. */
function argumentsFor(
  api: CPython,
  site: Site,
  { model: { parameters } }: ModelObject,
  given: readonly Ref[],
): Arguments {
  const values = given.map((value, index) => {
    const name = parameters[index]?.name;
    if (name === "name") return asName(api, site, value);
    return name === "item" || name === "kind" ? withClasses(api, site, value) : value;
  });
  if (parameters.some(({ kind }) => kind === "rest")) return { positional: values };
  const keywords = values
    .slice(0, parameters.length)
    .map((value, index) => [parameters[index].name, value] as const)
    .filter(([, { constant }]) => constant?.literal !== Literal.null);
  return { positional: [], keywords };
}

function defineConstants(api: CPython): void {
  const { py, c } = api;
  c.provided.set("Py_None", py.constant({ literal: Literal.null, text: "" }));
  for (const name of ["Py_True", "Py_False"]) c.provided.set(name, py.scalar("bool"));
  c.provideByPattern((name) => builtIn(api, name));
  const typeTests = new Map<string, HeapObject>();
  c.provideByPattern((name) => {
    if (TYPE_TEST.test(name) && !typeTests.has(name)) typeTests.set(name, c.library.native(name, testType));
    return typeTests.get(name);
  });
  const testType = (site: Site, { positional: [object] }: Arguments, result: Ref | undefined): void => {
    if (!object || !result) return;
    site.derive(object, result, site.linker.keys.itself);
    site.add(result, c.number);
  };
  define(api, "Py_GetConstant{,Borrowed}", 0, (site, _, result) => site.add(result, UNKNOWN));

  // What is made of a constant stays one, since it may become a key or the name of an attribute.
  define(api, "PyUnicode_{FromString,InternFromString} _PyUnicode_FromId", 1, (site, [text], result) => {
    site.derive(text, result);
    site.linker.solver.include(asName(api, site, text).cell, result.cell);
  });
  define(
    api,
    "PyLong_From{Long,LongLong,UnsignedLong,UnsignedLongLong,Ssize_t,Size_t,Int32,Int64,UInt32,UInt64}",
    1,
    (site, [value], result) => {
      site.derive(value, result);
      site.add(
        result,
        value.constant && integerIn(value) !== undefined ? py.constant(value.constant) : py.scalar("int"),
      );
    },
  );
}

/** `PyExc_ValueError`, `PyList_Type`. */
function builtIn({ py }: CPython, name: string): HeapObject | undefined {
  const [, exception, type] = /^(?:PyExc_(\w+)|Py([A-Z][A-Za-z]+)_Type)$/.exec(name) ?? [];
  const own =
    exception === "WindowsError" ? "OSError" : (exception ?? (type && (TYPES.get(type) ?? type.toLowerCase())));
  const found = own ? py.library.lookup(`builtins.${own}`) : undefined;
  return found?.kind === "class" ? found : undefined;
}

/** The functions that need the text of a name. */
function defineLookups(api: CPython): void {
  const { py } = api;
  const { keys } = api.linker;
  define(api, "PyCapsule_Import", 1, (site, [path], result) =>
    site.watch(path, (object) => {
      const text = api.textIn(object) ?? "";
      const dot = text.lastIndexOf(".");
      if (dot < 0) {
        site.add(result, UNKNOWN);
        return;
      }
      const own = site.sub(text);
      const [module, capsule] = [own.temporary("module"), own.temporary("capsule")];
      own.rules.intrinsics.import(own, [own.string(text.slice(0, dot))], () => module);
      readNamedMember(py, own, module, own.string(text.slice(dot + 1)), capsule);
      own.load(capsule, keys.internal("pointer"), result);
    }),
  );
  // A type's own `tp_setattro` ends in this, so it must not run that slot again.
  define(api, "PyObject_GenericSetAttr", 3, (site, [owner, name, value]) =>
    site.watch(name, (object) => {
      const text = api.textIn(object);
      if (text !== undefined) writeMember(py, site.sub(text), owner, text, value, false, true);
      else if (!isNull(object)) site.store(owner, keys.anyMember, value);
    }),
  );
}
