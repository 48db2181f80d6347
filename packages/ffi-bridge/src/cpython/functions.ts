/** Puts C functions into modules, from tables and one by one. */
import {
  type DataObject,
  type HeapObject,
  isNull,
  type ModuleObject,
  memo,
  NONE,
  Op,
  Phase,
  type Ref,
  type Site,
  Step,
  type Value,
} from "@dtg/core/kit";
import { callable, type MethodRow, methodIn } from "./callables.ts";
import type { CPython } from "./context.ts";
import type { Extension } from "./extensions.ts";
import { rowsUntilEnd } from "./tables.ts";

/** Adds the functions of the tables that `pointers` point to. */
export function addFunctions(api: CPython, module: ModuleObject, pointers: readonly HeapObject[]): void {
  const { heap, keys, solver } = api.linker;
  const seen = memo(api.rowsAdded, module, () => new Set());
  const extensions = api.extensions.all.filter(({ name }) => `${module.name}.`.startsWith(`${name}.`));
  for (const row of rowsUntilEnd(api, pointers, "ml_name")) {
    const isNew = seen.size < seen.add(row).size;
    const method = isNew ? methodIn(api, row, extensions) : undefined;
    if (!method) continue;
    const made = callable(api, { ...method, name: `${module.name}.${method.name}`, self: module });
    solver.add(heap.field(module, keys.member(method.name)), made);
    bindFunction(api, module, method.name, method);
  }
}

function bindFunction(api: CPython, module: ModuleObject, name: string, { crossings, docstring }: MethodRow): void {
  for (const crossing of crossings)
    api.bind({ module: module.name, owner: null, name, kind: "function", crossing, docstring });
}

export function defineFunctionMakers(api: CPython): void {
  api.define("PyModule_AddFunctions", (site, [module, table]) => {
    if (!table) return;
    api.watchSettled(site, module, (object) => {
      if (object.kind === "module") api.watchSettled(site, table, (pointer) => addFunctions(api, object, [pointer]));
    });
  });
  api.define("PyCFunction_New PyCFunction_NewEx PyCMethod_New", (site, [definition, self], result) => {
    if (!self) return;
    const extensions = api.extensions.containing(site.unit);
    api.watchSettled(site, definition, (pointer) => {
      const rows = api.rows([pointer]);
      const named = rows.filter((row) => api.text(row, "ml_name") !== undefined);
      const one = named.length === 1 ? named[0] : rows[fixedIndexOf(site, definition) ?? rows.length];
      if (one) makeOne(api, site.sub(`${one.id}`), one, self, result, extensions);
      else for (const row of rows) makeInLoop(api, site.sub(`${row.id}`), row, self, extensions);
    });
  });
}

/** The row that `table`, `&table[2]` or `table + 2` points to. To the solver it may be any, once a loop walks such rows. */
function fixedIndexOf({ body, instance }: Site, pointer: Ref): number | undefined {
  const holder = pointer.slot === NONE ? NONE : instance.routine.holder(pointer.slot);
  if (holder === NONE || holder >= body.size) return undefined;
  const indexIn = (written: Value): number => {
    const value = body.origin(written);
    if (body.op(value) === Op.readName) return body.staticType(value)?.kind === "array" ? 0 : NaN;
    const isAccess = body.op(value) === Op.operation || body.op(value) === Op.load;
    if (!isAccess || body.operandCount(value) !== 2) return NaN;
    return indexIn(body.operand(value, 0)) + Number(body.constant(body.operand(value, 1))?.text);
  };
  const index = indexIn(holder);
  return Number.isNaN(index) ? undefined : index;
}

/** A function with a `self` is a bound method, and carries it along. */
function makeFunction(api: CPython, site: Site, method: MethodRow, self: Ref, result: Ref): HeapObject {
  const { heap, receiverKey } = api.linker;
  const made = callable(api, self.constant ? { ...method, self: api.c.constant(self.constant) } : method);
  if (self.constant) site.add(result, made);
  else {
    site.step(Step.store, self.slot, result.slot, receiverKey);
    site.watch(self, (object) => {
      if (!isNull(object)) site.add(result, heap.bound(made, object));
      return !isNull(object);
    });
  }
  return made;
}

/** It is listed only if it ends up in a module, since it may as well be a callback. */
function makeOne(
  api: CPython,
  site: Site,
  row: DataObject,
  self: Ref,
  result: Ref,
  extensions: readonly Extension[],
): void {
  const { heap, keys, solver } = api.linker;
  const method = methodIn(api, row, extensions);
  if (!method) return;
  const made = makeFunction(api, site, method, self, result);
  api.linker.later(Phase.final, () => {
    for (const { module } of extensions) {
      for (const [key, cell] of heap.writtenFields(module) ?? []) {
        const isThere = solver.objects(cell).some((held) => (held.kind === "bound" ? held.callee : held) === made);
        const info = keys.info(key);
        if (isThere && info.family === "member") bindFunction(api, module, info.name ?? method.name, method);
      }
    }
  });
}

/**
 * A loop over a table makes its functions to put each into the module under its own name. That is done here, and the
 * result stays empty, since in the rest of the loop any name would go with any function.
 */
function makeInLoop(api: CPython, site: Site, row: DataObject, self: Ref, extensions: readonly Extension[]): void {
  if (!site.first(0)) return;
  // The same row may name another function in each platform's module.
  for (const extension of extensions) {
    const method = methodIn(api, row, [extension]);
    if (!method) return;
    const own = site.sub(extension.name);
    const made = own.temporary(method.name);
    makeFunction(api, own, method, self, made);
    own.writeShared(extension.module, api.linker.keys.member(method.name), made);
    bindFunction(api, extension.module, method.name, method);
  }
}
