/** Reads the rows of the tables that an extension hands to CPython, and reports those that are broken. */
import {
  type DataObject,
  type HeapObject,
  isNull,
  type Location,
  memo,
  NONE,
  Op,
  type Routine,
  type Unit,
} from "@dtg/core/kit";
import { type CPython, textOf } from "./context.ts";
import type { Extension } from "./extensions.ts";

/** The rows of tables that CPython reads up to a row with no `key`. */
export function rowsUntilEnd(api: CPython, pointers: readonly HeapObject[], key: string): DataObject[] {
  for (const table of new Set(pointers.map((pointer) => api.c.tables.get(pointer) ?? pointer))) {
    const site = api.c.initialisers.get(table);
    const type = site?.body.staticType(site.instruction);
    if (!site || type?.kind !== "array") continue;
    const rows = api.rows([table]);
    const hasRoom = Number(/\d+$/.exec(type.constraint ?? "")?.[0]) > rows.length;
    if (!hasRoom && rows.length > 0 && rows.every((row) => api.text(row, key) !== undefined))
      api.report("unterminated-table", "the table has no empty row to end it", site.location);
  }
  return api.rows(pointers);
}

const textVariables = new WeakMap<Unit, ReadonlyMap<string, string | undefined>>();

/** The solver does not keep prose, so a docstring's variable is looked up in the file's top-level code. */
export function docstringOf(api: CPython, row: DataObject): string | undefined {
  const site = api.c.initialisers.get(row);
  const slot = api.given(row, "ml_doc")?.slot ?? NONE;
  if (!site || slot === NONE) return undefined;
  const value = site.body.origin(site.instance.routine.holder(slot));
  const texts = memo(textVariables, site.unit, () => {
    const { body } = api.linker.routineOf(site.unit, 0);
    const found = new Map<string, string | undefined>();
    for (let write = 0; write < body.size; write++)
      if (body.op(write) === Op.writeName) found.set(body.text(write), textOf(body.constant(body.operand(write, 0))));
    return found;
  });
  return (
    api.text(row, "ml_doc") ?? (site.body.op(value) === Op.readName ? texts.get(site.body.text(value)) : undefined)
  );
}

/** What a function pointer in a table is. */
export interface Implementation {
  readonly routines: readonly Routine[];
  /** The name of a function that the C API supplies. */
  readonly ofApi?: string;
  /** It names a function that the sources do not have. */
  readonly isMissing: boolean;
}

export interface Entry {
  readonly name: string;
  readonly location: Location | undefined;
  /** The modules that it is built into. */
  readonly extensions: readonly Extension[];
}

export function implementationOf(api: CPython, held: readonly HeapObject[], entry: Entry): Implementation {
  const all = held.flatMap((one) => (one.kind === "function" ? [one.routine] : []));
  const built = entry.extensions
    .flatMap(({ initialisers }) => initialisers)
    .flatMap(({ body }) => all.flatMap((routine) => api.c.symbols.asLinkedWith(body.unit, routine)));
  const routines = built.length > 0 ? [...new Set(built)] : all;
  const names = held.flatMap((one) => (one.kind === "model" ? one.model.name : one.kind === "outside" ? one.name : []));
  const ofApi = names.find((name) => /^_?Py[A-Z_]/.test(name) && isOfApi(api, name));
  const isMissing = routines.length === 0 && !ofApi && held.some((one) => one.kind !== "data" && !isNull(one));
  // What outside code gives at run time has no name, and is no error.
  if (isMissing && names.length > 0) {
    const message = `the table binds ${entry.name} to ${names[0]}, which the sources do not have`;
    api.report("missing-function", message, entry.location);
  }
  return { routines, ofApi, isMissing };
}

/** Projects give their own functions the API's prefix too, so the family counts. */
function isOfApi(api: CPython, name: string): boolean {
  return api.c.provided.has(name) || /^_?Py(?:Object|Type|Vectorcall|SeqIter|Dict|List|Tuple|Number|Mem)?_/.test(name);
}
