/** The C API's functions that make modules and put things in them. */
import {
  applyModel,
  type ClassObject,
  type HeapObject,
  isNull,
  type ModuleObject,
  memo,
  NONE,
  Op,
  type Ref,
  type Site,
  shortName,
} from "@dtg/core/kit";
import { callC } from "@dtg/lang-c";
import { unsatisfiedImports, writeNamedMember } from "@dtg/lang-python";
import { type CPython, textOf } from "./context.ts";
import { recordName } from "./descriptions.ts";
import type { Extension } from "./extensions.ts";
import { addFunctions, defineFunctionMakers } from "./functions.ts";
import { withClasses } from "./types.ts";

/** A function that calls one of these sets up something else for each of its callers. */
const SETS_UP = /^Py(?:Type_From|Type_Ready|Module_Add|Module_Create|Module_New|CFunction_New|CMethod_New)/;

export function defineModuleFunctions(api: CPython): void {
  const { linker } = api;
  defineFunctionMakers(api);
  api.define(
    "PyModule_Create PyModule_Create2 PyModuleDef_Init PyModule_FromDefAndSpec PyModule_FromDefAndSpec2",
    (site, [definition], result) =>
      api.watchSettled(site, definition, (object) => {
        for (const module of modulesDefinedBy(api, site, object)) {
          site.add(result, module);
          setUp(api, site, module, object);
        }
      }),
  );
  api.define("PyModule_New PyModule_NewObject", (site, [name], result) =>
    api.watchSettled(site, name, (object) => {
      const text = api.textIn(object);
      for (const extension of api.extensions.containing(site.unit))
        if (text !== undefined) site.add(result, moduleNamed(api, extension, text));
    }),
  );
  for (const name of ["PyImport_AddModule", "PyImport_AddModuleRef"]) defineAdding(api, name);
  api.define("PyModule_ExecDef PyState_AddModule", () => {});
  api.define(
    "PyModule_AddObject PyModule_AddObjectRef PyModule_Add _PyModule_Add PyModule_AddIntConstant PyModule_AddStringConstant",
    (site, [module, name, value]) => value && addToModule(api, site, module, name, value),
  );
  api.define("PyModule_AddType", (site, [module, type]) => {
    if (!type) return;
    const held = withClasses(api, site, type);
    site.watch(held, (one) => one.kind === "class" && addUnder(api, site, module, shortName(one.name), held, one));
  });
  // A module serves as its own dictionary.
  api.define("PyModule_GetDict", (site, [module], result) => module && site.copy(module, result));
  api.define("PyModule_GetState _PyModule_GetState PyType_GetModuleState _PyType_GetModuleState", (site, _, result) => {
    for (const { module } of api.extensions.containing(site.unit)) {
      api.c.provideStorage(module, "<state>");
      site.readShared(module, linker.keys.member("<state>"), result);
    }
  });
  api.define("PyType_GetModule PyType_GetModuleByDef _PyType_GetModuleByDef PyState_FindModule", (site, _, result) => {
    for (const { module } of api.extensions.containing(site.unit)) site.add(result, module);
  });
  if (api.extensions.all.length === 0) return;
  announceSubmodules(api);
  for (const routine of linker.routines) {
    const { body } = routine;
    for (let value = 0; body.unit.language === "c" && value < body.size; value++)
      if (body.op(value) === Op.call && SETS_UP.test(body.text(value))) api.c.factories.add(routine);
  }
}

/** It imports, as its model says, unless it makes a module below the extension. */
function defineAdding(api: CPython, name: string): void {
  const imports = api.c.provided.get(name);
  api.define(name, (site, positional, result) => {
    const text = textOf(positional[0]?.constant) ?? "";
    const parent = shortName(text.slice(0, Math.max(0, text.lastIndexOf("."))));
    const extension = api.extensions.containing(site.unit).find((one) => shortName(one.name) === parent);
    if (extension) site.add(result, moduleNamed(api, extension, text));
    else if (imports?.kind === "model") applyModel(site, imports, { positional }, result);
  });
}

function setUp(api: CPython, site: Site, module: ModuleObject, definition: HeapObject): void {
  const value = { slot: NONE, cell: api.linker.heap.cellOf(module) };
  addFunctions(api, module, api.member(definition, "m_methods"));
  for (const row of api.rows(api.member(definition, "m_slots"))) {
    const slot = api.text(row, "slot");
    const run = slot === "mod_exec" && api.given(row, "value");
    if (slot === "mod_methods") addFunctions(api, module, api.member(row, "value"));
    const own = api.inC(site.sub(`exec ${row.id}`));
    if (run) callC(api.c, own, { slot: NONE, cell: run.cell }, { positional: [value] }, undefined);
  }
}

/** `module.name = value`. Where one call adds many types, each gets its own name and not every name. */
export function addToModule(api: CPython, site: Site, module: Ref, name: Ref, value: Ref): void {
  const held = withClasses(api, site, value);
  if (name.constant) writeNamedMember(api.py, site, module, name, held);
  else {
    const others = { slot: value.slot, cell: site.gather(held.cell, 0, () => {}) };
    api.watchSettled(site, held, (object) => {
      if (object.kind === "class")
        for (const text of namesFor(api, object, name)) addUnder(api, site, module, text, held, object);
      else if (!isNull(object)) {
        site.add(others, object);
        if (site.first(others.cell)) writeNamedMember(api.py, site.sub("value"), module, name, others);
      }
    });
  }
}

function addUnder(api: CPython, site: Site, module: Ref, name: string, value: Ref, type: ClassObject): void {
  writeNamedMember(api.py, site.sub(name), module, site.string(name), site.narrow(value, type));
}

/** Of the texts that `name` may be, those that share a row of a table with the type, or else that are its own name. */
function namesFor(api: CPython, type: ClassObject, name: Ref): string[] {
  const { solver } = api.linker;
  const objects = solver.objects(name.cell).filter((one) => !isNull(one));
  const texts = objects.flatMap((one) => api.textIn(one) ?? []);
  const paired = [...api.c.tables.keys()].flatMap((row) => {
    const held = (api.c.initialisers.get(row)?.operands() ?? []).flatMap(({ cell }) => solver.objects(cell));
    const hasType = held.some((one) => one === type || api.classes.get(one) === type);
    return hasType ? held.flatMap((one) => api.textIn(one) ?? []).filter((text) => texts.includes(text)) : [];
  });
  if (paired.length > 0) return paired;
  const own = shortName(type.name);
  return texts.length < Math.max(1, objects.length) || texts.some((text) => shortName(text) === own) ? [own] : texts;
}

/** A definition is that of a submodule if the extension has another whose name fits it better. */
function modulesDefinedBy(api: CPython, site: Site, definition: HeapObject): ModuleObject[] {
  if (definition.kind !== "data") return [];
  const own = api.extensions.containing(site.unit);
  const name = api.text(definition, "m_name") ?? "";
  const named = own.filter((extension) => likeness(extension, name) === Likeness.same);
  const direct = own.filter(({ initialisers }) => initialisers.includes(site.instance.routine));
  return (direct.length > 0 ? direct : named.length > 0 ? named : own).map((extension) => {
    const isOutdone = [...api.c.initialisers].some(
      ([other, { unit }]) =>
        likeness(extension, api.text(other, "m_name") ?? "") > likeness(extension, name) &&
        recordName(api, other) === "PyModuleDef" &&
        !isOtherBuild(extension, site, unit) &&
        api.extensions.containing(unit).includes(extension),
    );
    return isOutdone && name !== "" ? moduleNamed(api, extension, name) : extension.module;
  });
}

function isOtherBuild({ initialisers }: Extension, site: Site, unit: Site["unit"]): boolean {
  return unit !== site.unit && [unit, site.unit].every((one) => initialisers.some(({ body }) => body.unit === one));
}

const Likeness = { none: 0, close: 1, same: 2 } as const;

function likeness(extension: Extension, written: string): number {
  const [own, other] = [extension.name, written].map(shortName);
  if (own === other) return Likeness.same;
  return own.replace(/^_+/, "") === other.replace(/^_+/, "") ? Likeness.close : Likeness.none;
}

function moduleNamed({ py, linker }: CPython, extension: Extension, written: string): ModuleObject {
  if (likeness(extension, written) === Likeness.same) return extension.module;
  const name = `${extension.name}.${shortName(written)}`;
  return memo(py.foreign, name, () => ({ kind: "module", id: linker.heap.newId(), name }));
}

/** An extension is no package, so an import from below it can only mean a module that its C code makes. */
function announceSubmodules(api: CPython): void {
  const imported = unsatisfiedImports(api.py).map(({ name }) => name);
  for (const extension of api.extensions.all)
    for (const name of imported) if (name === `${extension.name}.${shortName(name)}`) moduleNamed(api, extension, name);
}
