/** The C API's functions that make types and their instances. An instance is one object to both languages. */
import {
  type ClassObject,
  type HeapObject,
  isNull,
  NONE,
  NOTHING,
  Phase,
  type Ref,
  type Site,
  shortName,
  typeOf,
  UNKNOWN,
} from "@dtg/core/kit";
import { addClassOf } from "@dtg/lang-python";
import { defineClass } from "./classes.ts";
import type { CPython } from "./context.ts";
import { baseCellOf, describe, isTypeObject, recordName, SPECIFICATION, TYPE_OBJECT } from "./descriptions.ts";
import { noteBaseStructs } from "./layouts.ts";
import { defineSlotCalls } from "./slot-calls.ts";

/** A class cannot gain a base later, so it gives one that is still being made this many turns to arrive. */
const TURNS_FOR_BASES = 16;

/** Makes a class of every type that C describes, whether or not a module ever shows it. */
export function defineTypes(api: CPython): void {
  const { linker } = api;
  // By then the modules have been set up, and have used most of their types.
  linker.later(Phase.stalled, () => {
    for (const [object, site] of api.c.initialisers)
      if (recordName(api, object) === TYPE_OBJECT || recordName(api, object) === SPECIFICATION)
        classOf(api, site, object);
    for (const type of api.classes.values()) if (type) showInModules(api, type);
  });
}

/** Annotations name a type through its module even if the module does not show it. */
function showInModules(api: CPython, type: ClassObject): void {
  const { heap, keys, solver } = api.linker;
  const name = shortName(type.name);
  for (const { module } of type.definition ? api.extensions.containing(type.definition.unit) : []) {
    if (api.member(module, name).every((held) => api.classes.has(held)))
      solver.add(heap.field(module, keys.member(name)), type);
  }
}

/** The class that a `PyTypeObject` or a `PyType_Spec` describes, with all that is known of it by now. */
function classOf(
  api: CPython,
  site: Site,
  object: HeapObject,
  given: readonly HeapObject[] = [],
): ClassObject | undefined {
  if (!api.classes.has(object)) {
    // This ends a cycle of bases.
    api.classes.set(object, undefined);
    const description = describe(api, object, site);
    const written =
      given.length > 0 ? given : ["tp_base", "tp_bases"].flatMap((slot) => description.slots.get(slot) ?? []);
    api.classes.set(object, defineClass(api, description, basesAmong(api, site, written)));
  }
  return api.classes.get(object);
}

function basesAmong(api: CPython, site: Site, written: readonly HeapObject[]): ClassObject[] {
  const { heap, keys, solver } = api.linker;
  const { library, types } = api.py;
  const elementsOf = (tuple: HeapObject): HeapObject[] =>
    [...(heap.writtenFields(tuple) ?? [])].flatMap(([key, cell]) =>
      keys.overlap(key, keys.anyElement) ? solver.objects(cell) : [],
    );
  const bases = written
    .flatMap((one) => (one.kind === "data" && one.type === types.tuple ? elementsOf(one) : one))
    .flatMap((one) => (one.kind === "class" ? one : (isTypeObject(api, one) && classOf(api, site, one)) || []));
  if (bases.length === 0 && written.length > 0) return [library.type("<unknown>")];
  return [...new Set(bases)].filter((base) => base !== types.object);
}

/** Tells of a type's class once the C code has settled, and the bases that it is given have arrived. */
function whenMade(
  api: CPython,
  site: Site,
  object: HeapObject,
  bases: Ref | undefined,
  use: (type: ClassObject | undefined) => void,
): void {
  const { heap, solver } = api.linker;
  const present = (cell: number): HeapObject[] => solver.objects(cell).filter((one) => !isNull(one));
  const isPending = (cell: number | undefined): boolean =>
    cell !== undefined &&
    present(cell).every(
      (one) =>
        one.kind === "data" &&
        one.type === api.py.types.tuple &&
        [...(heap.writtenFields(one)?.values() ?? [])].some((element) => solver.objects(element).length === 0),
    );
  const attempt = (turn: number): void => {
    const given = bases && !bases.constant ? bases.cell : undefined;
    if (turn < TURNS_FOR_BASES && !api.classes.has(object) && isPending(given ?? baseCellOf(api, object)))
      api.linker.later(Phase.settled, () => attempt(turn + 1));
    else use(classOf(api, site, object, given === undefined ? [] : present(given)));
  };
  api.linker.later(Phase.settled, () => attempt(0));
}

/** The same value, with each type that C describes as its class. */
export function withClasses(api: CPython, site: Site, value: Ref): Ref {
  const { linker } = api;
  const cell = site.gather(value.cell, NONE, (translated) => {
    const add = (object: HeapObject): void => linker.solver.add(translated, object);
    site.watch(value, (object) => {
      if (object.kind !== "data" || object.type !== api.c.memory) add(object === NOTHING ? UNKNOWN : object);
      else
        linker.later(Phase.settled, () => {
          if (api.classes.has(object) || isTypeObject(api, object))
            whenMade(api, site, object, undefined, (type) => add(type ?? UNKNOWN));
          else add(object);
        });
    });
  });
  return { slot: value.slot, cell, constant: value.constant };
}

export function defineTypeFunctions(api: CPython): void {
  const fromSpecification = (names: string, position: number): void =>
    api.define(names, (site, args, result) => {
      if (!args[position]) return;
      site.watch(args[position], (object) => {
        if (isNull(object)) return;
        if (object.kind !== "data") site.add(result, UNKNOWN);
        else whenMade(api, site, object, args[position + 1], (type) => site.add(result, type ?? UNKNOWN));
      });
    });
  fromSpecification("PyType_FromSpec PyType_FromSpecWithBases", 0);
  fromSpecification("PyType_FromModuleAndSpec", 1);
  fromSpecification("PyType_FromMetaclass", 2);
  api.define("PyType_Ready", (site, [type]) => type && withClasses(api, site, type));
  api.define(
    "_PyObject_New _PyObject_NewVar _PyObject_GC_New _PyObject_GC_NewVar PyType_GenericAlloc PyType_GenericNew",
    (site, [type], result) => {
      if (!type) return;
      site.watch(withClasses(api, site, type), (object) => {
        if (object.kind === "class") site.allocate(result, object);
        else if (object.kind === "someClass") site.allocate(result, object.base, true);
        else if (!isNull(object))
          // Beside instances of known classes, plain memory would only make Python take their methods for outside code.
          api.linker.later(Phase.stalled, () => {
            const isTyped = api.linker.solver.objects(result.cell).some((one) => typeOf(one)?.definition);
            if (!isTyped) site.allocate(result, api.c.memory);
          });
        return !isNull(object);
      });
    },
  );
  api.define("PyObject_Init PyObject_InitVar PyObject_INIT PyObject_INIT_VAR", (site, [memory, type], result) => {
    if (!type) return;
    // The memory is most often used through the variable that it was allocated into, and not through the result.
    const { instance, body } = site;
    const holder = memory.slot === NONE ? NONE : instance.routine.holder(memory.slot);
    const isValue = holder !== NONE && holder < body.size;
    const block = isValue ? { slot: NONE, cell: instance.firstCell + body.origin(holder) } : result;
    site.copy(memory, result);
    site.watch(memory, (object) => void api.initialised.add(object));
    site.watch(
      withClasses(api, site, type),
      (object) => void (object.kind === "class" && site.allocate(block, object)),
    );
  });
  api.define(
    "Py_TYPE PyObject_Type",
    (site, [object], result) => object && site.watch(object, (one) => addClassOf(api.py, site, one, result)),
  );
  // `type->tp_alloc(type, 0)` finds this whatever the type is.
  api.c.provideMember(TYPE_OBJECT, "tp_alloc", api.c.provided.get("PyType_GenericAlloc") as HeapObject);
  defineSlotCalls(api);
  if (api.extensions.all.length > 0) noteBaseStructs(api);
}
