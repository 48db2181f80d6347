/** Gathers what a `PyTypeObject` or a `PyType_Spec` puts into each slot. */
import { Access, addTo, type Cell, type HeapObject, isNull, NONE, Op, type Site } from "@dtg/core/kit";
import { type CPython, textOf } from "./context.ts";
import { SLOT_GROUPS, SPECIAL_METHODS } from "./slots.ts";
import { rowsUntilEnd } from "./tables.ts";

export const TYPE_OBJECT = "_typeobject";
export const SPECIFICATION = "PyType_Spec";

const OTHER_SLOTS = ["tp_methods", "tp_getset", "tp_members", "tp_base", "tp_bases", "tp_vectorcall"];

export interface Description {
  readonly object: HeapObject;
  /** Where it is written, or else where it is first used. */
  readonly site: Site;
  /** As written, so most often with a module. */
  readonly name: string | undefined;
  readonly slots: ReadonlyMap<string, readonly HeapObject[]>;
}

/** The name of the struct that an initialiser makes. */
export function recordName(api: CPython, object: HeapObject): string | undefined {
  const site = api.c.initialisers.get(object);
  const type = site?.body.staticType(site.instruction);
  return type?.kind === "record" && type.record !== undefined ? site?.unit.classes[type.record].name : undefined;
}

/** A type that is filled in at run time has no initialiser to tell it by. */
export function isTypeObject(api: CPython, object: HeapObject): boolean {
  return recordName(api, object) === TYPE_OBJECT || api.member(object, "tp_name").length > 0;
}

/** Where a base that is assigned at run time will arrive. */
export function baseCellOf(api: CPython, object: HeapObject): Cell | undefined {
  const { heap, keys } = api.linker;
  const row = api.rows(api.member(object, "slots")).find((one) => api.text(one, "slot")?.startsWith("tp_base"));
  if (row) return heap.field(row, keys.member("pfunc"));
  // An initialiser's own NULL is no promise of a base.
  return api.given(object, "tp_base") ? undefined : heap.writtenFields(object)?.get(keys.member("tp_base"));
}

export function describe(api: CPython, object: HeapObject, use: Site): Description {
  const site = api.c.initialisers.get(object) ?? use;
  const slots = new Map<string, HeapObject[]>();
  const put = (slot: string | undefined, objects: readonly HeapObject[]): void => {
    for (const held of objects)
      if (slot !== undefined && !isNull(held) && !slots.get(slot)?.includes(held)) addTo(slots, slot, held);
  };
  if (isTypeObject(api, object)) {
    for (const table of [object, ...SLOT_GROUPS.flatMap((name) => api.member(object, name))])
      for (const name of [...SPECIAL_METHODS.keys(), ...OTHER_SLOTS]) put(name, api.member(table, name));
    return { object, site, name: api.text(object, "tp_name"), slots };
  }
  const written = rowsUntilEnd(api, api.member(object, "slots"), "slot").filter((row) => api.given(row, "slot"));
  const named = written.filter((row) => api.text(row, "slot") !== undefined);
  const { assigned, literals } = slotsFilledBy(api, use);
  // Once rows are assigned at a running index, only the initialiser still tells which value goes with which slot.
  const isFilled = assigned.length + literals.length > 0 && (site.instance === use.instance || named.length === 0);
  for (const row of isFilled ? [...named, ...literals] : named) {
    const given = isFilled ? api.given(row, "pfunc") : undefined;
    put(api.text(row, "slot"), given ? api.linker.solver.objects(given.cell) : api.member(row, "pfunc"));
  }
  for (const [slot, cell] of isFilled ? assigned : []) put(slot, api.linker.solver.objects(cell));
  return { object, site, name: api.text(object, "name"), slots };
}

/** The slots that a function fills one by one: `row->slot = Py_tp_new; row->pfunc = f;`, or `*row = (PyType_Slot){…}`. */
function slotsFilledBy(
  api: CPython,
  { body, instance }: Site,
): { assigned: [string, number][]; literals: HeapObject[] } {
  const assigned: [string, number][] = [];
  const literals: HeapObject[] = [];
  let slot: string | undefined;
  for (let value = 0; value < body.size; value++) {
    const op = body.op(value);
    const last = body.operandCount(value) === 2 ? body.operand(value, 1) : NONE;
    if (last === NONE) continue;
    if (op === Op.operation && body.text(value) === "overwrite") {
      const made = api.linker.solver.objects(instance.firstCell + last);
      literals.push(...made.filter((row) => api.given(row, "pfunc")));
    } else if (op === Op.store && body.detail(value) === Access.member) {
      if (body.text(value) === "slot") slot = textOf(body.constant(last));
      else if (body.text(value) === "pfunc" && slot !== undefined) {
        assigned.push([slot, instance.firstCell + last]);
        slot = undefined;
      }
    }
  }
  return { assigned, literals };
}
