/** C's own calls through the slots of a class: `PyList_Type.tp_init(self, args, kwargs)`, `Py_TYPE(it)->tp_iternext(it)`. */
import {
  type ClassObject,
  type HeapObject,
  Literal,
  memo,
  NONE,
  type Ref,
  type SomeClassObject,
  UNKNOWN,
} from "@dtg/core/kit";
import { callMethod } from "@dtg/lang-python";
import { type CPython, textOf } from "./context.ts";
import { SLOT_GROUPS, SPECIAL_METHODS, type Special } from "./slots.ts";

/** Slots that only manage memory. */
const INERT_SLOTS = new Set(["tp_free", "tp_dealloc", "tp_finalize", "tp_traverse", "tp_clear"]);

export function defineSlotCalls(api: CPython): void {
  const { c, py } = api;
  const callers = new Map<string, HeapObject>();
  const inert = c.library.native("PyObject_Free", () => {});
  const slotOf = (object: HeapObject, slot: string): HeapObject | undefined => {
    if (object.kind !== "class" && object.kind !== "someClass") return undefined;
    const type = object.kind === "class" ? object : object.base;
    if (SLOT_GROUPS.includes(slot)) return object;
    if (INERT_SLOTS.has(slot)) return inert;
    if (slot === "tp_alloc") return c.provided.get("PyType_GenericAlloc");
    if (slot === "tp_base") return type.order[1] ?? py.types.object;
    if (slot === "tp_name") return c.constant({ literal: Literal.string, text: type.name });
    const special = SPECIAL_METHODS.get(slot)?.[0];
    return special && memo(callers, `${object.id} ${slot}`, () => callerOf(api, object, slot, special));
  };
  // The macros of datetime.h go through this table, and have the models.
  const dates = c.state("PyDateTimeAPI");
  c.provided.set("PyDateTimeAPI", dates);
  c.foreignMember = (object, member) =>
    object === dates ? (c.provided.get(`Py${member}`) ?? UNKNOWN) : slotOf(object, member);
  api.define("PyType_GetSlot", (site, [type, slot], result) => {
    const name = textOf(slot?.constant) ?? "";
    if (!type) return;
    site.watch(type, (object) => {
      for (const held of [slotOf(object, name) ?? [], api.member(object, name)].flat()) site.add(result, held);
    });
  });
}

/** A function for C that calls the special method, as Python's `Class.__init__(self, …)` would. */
function callerOf(api: CPython, type: ClassObject | SomeClassObject, slot: string, special: Special): HeapObject {
  const { name, convention } = special;
  return api.c.library.native(`PyType_Type.${slot}`, (site, { positional: given }, result) => {
    const pack = (kind: string): Ref[] => given.filter((value, at) => convention[at] === kind && !value.constant);
    const positional = given.filter((_, at) => convention[at] === "self" || typeof convention[at] === "number");
    const args = { positional, rest: pack("args")[0], keywordRests: pack("kwargs") };
    const owner = { slot: NONE, cell: api.linker.heap.cellOf(type) };
    callMethod(api.py, api.inPython(site.sub(slot)), owner, name, args, result ?? site.temporary("result"));
  });
}
