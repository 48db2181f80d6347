/** The C API's functions that make modules and put things in them. */
import {
  type DataObject,
  type HeapObject,
  type ModuleObject,
  NONE,
  Phase,
  type Ref,
  type Site,
  shortName,
} from "@dtg/core";
import { callC } from "@dtg/lang-c";
import { writeNamedMember } from "@dtg/lang-python";
import { callable, methodIn } from "./callables.ts";
import type { CPython } from "./context.ts";
import type { Extension } from "./extensions.ts";
import { withClasses } from "./types.ts";

export function defineModuleFunctions(api: CPython): void {
  const { linker } = api;
  const filled = new Set<string>();
  const settled = (site: Site, value: Ref | undefined, use: (objects: readonly HeapObject[]) => void): void => {
    if (value) site.watch(value, (object) => linker.later(Phase.settled, () => use([object])));
  };
  const addFunctions = (module: ModuleObject, tables: readonly HeapObject[]): void => {
    for (const row of api.rows(tables))
      if (!filled.has(`${module.id} ${row.id}`)) {
        filled.add(`${module.id} ${row.id}`);
        addFunction(api, module, row);
      }
  };

  api.define(
    "PyModule_Create PyModule_Create2 PyModuleDef_Init PyModule_FromDefAndSpec",
    (site, [definition], result) =>
      settled(site, definition, ([object]) => {
        for (const { module } of extensionsDefinedBy(api, site, object)) {
          const value = { slot: NONE, cell: linker.heap.cellOf(module) };
          site.add(result, module);
          addFunctions(module, api.member(object, "m_methods"));
          for (const row of api.rows(api.member(object, "m_slots"))) {
            const run = api.text(row, "slot") === "mod_exec" && api.given(row, "value");
            if (run)
              callC(
                api.c,
                api.inC(site.sub(`exec ${row.id}`)),
                { slot: NONE, cell: run.cell },
                { positional: [value] },
                undefined,
              );
          }
        }
      }),
  );
  api.define("PyModule_AddFunctions", (site, [module, table]) =>
    settled(
      site,
      module,
      ([object]) => object.kind === "module" && settled(site, table, (tables) => addFunctions(object, tables)),
    ),
  );
  api.define(
    "PyModule_AddObject PyModule_AddObjectRef PyModule_Add PyModule_AddIntConstant PyModule_AddStringConstant",
    (site, [module, name, value]) => {
      if (value) writeNamedMember(api.py, site, module, name, withClasses(api, site, value));
    },
  );
  // A module serves as its own dictionary.
  api.define("PyModule_GetDict", (site, [module], result) => module && site.copy(module, result));
  api.define("PyModule_GetState PyType_GetModuleState", (site, _, result) => {
    for (const { module } of api.extensions.containing(site.unit)) {
      api.c.provideStorage(module, "<state>");
      site.readShared(module, linker.keys.member("<state>"), result);
    }
  });
  api.define("PyType_GetModule PyType_GetModuleByDef PyState_FindModule", (site, _, result) => {
    for (const { module } of api.extensions.containing(site.unit)) site.add(result, module);
  });
  api.define("PyCFunction_New PyCFunction_NewEx PyCMethod_New", (site, [definition], result) =>
    settled(site, definition, (pointers) => {
      for (const { module } of api.extensions.containing(site.unit)) {
        // Such a function is made to be put into its module under its own name.
        addFunctions(module, pointers);
        for (const row of api.rows(pointers).filter((_, __, all) => all.length === 1))
          for (const made of api.member(module, api.text(row, "ml_name") ?? "")) site.add(result, made);
      }
    }),
  );
}

function extensionsDefinedBy(api: CPython, site: Site, definition: HeapObject): Extension[] {
  const own = api.extensions.containing(site.unit);
  const name = shortName(api.text(definition, "m_name") ?? "");
  const named = own.filter((extension) => shortName(extension.name) === name);
  const direct = own.filter(({ initialisers }) => initialisers.includes(site.instance.routine));
  return direct.length > 0 ? direct : named.length > 0 ? named : own;
}

function addFunction(api: CPython, module: ModuleObject, row: DataObject): void {
  const { heap, keys, solver } = api.linker;
  const method = methodIn(api, row);
  if (!method) return;
  const { name, crossings } = method;
  solver.add(
    heap.field(module, keys.member(name)),
    callable(api, { name: `${module.name}.${name}`, crossings, self: module }),
  );
  for (const { routine } of crossings)
    api.bind({ module: module.name, owner: null, name, kind: "function", routine, location: api.locationOf(row) });
}
