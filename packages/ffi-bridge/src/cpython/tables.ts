/** Reads the rows of the tables that an extension hands to CPython, and reports those that are broken. */
import { type DataObject, type HeapObject, isNull, type Location, type Routine } from "@dtg/core";
import { onPlatformOf } from "@dtg/lang-c";
import type { CPython } from "./context.ts";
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
    .flatMap(({ body }) => onPlatformOf(body.unit.file, all, (routine) => routine.body.unit.file));
  const routines = built.length > 0 ? [...new Set(built)] : all;
  const names = held.flatMap((one) => (one.kind === "model" ? one.model.name : one.kind === "outside" ? one.name : []));
  const ofApi = names.find((name) => /^_?Py[A-Z_]/.test(name) && isOfApi(api, name));
  const isMissing = routines.length === 0 && !ofApi && held.some((one) => one.kind !== "data" && !isNull(one));
  if (isMissing) {
    const message = `the table binds ${entry.name} to ${names[0] ?? "a function"}, which the sources do not have`;
    api.report("missing-function", message, entry.location);
  }
  return { routines, ofApi, isMissing };
}

/** Projects give their own functions the API's prefix too, so the family counts. */
function isOfApi(api: CPython, name: string): boolean {
  return api.c.provided.has(name) || /^_?Py(?:Object|Type|Vectorcall|SeqIter|Dict|List|Tuple|Number|Mem)?_/.test(name);
}
