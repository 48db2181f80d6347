/** Makes a Python class of what a type's tables say. Slots become special methods, and getsets and members properties. */
import {
  addTo,
  type BindingRow,
  type ClassObject,
  type DataObject,
  type HeapObject,
  makeClass,
  NONE,
  NOTHING,
  type Ref,
  type Routine,
  Sureness,
  shortName,
  UNKNOWN,
} from "@dtg/core/kit";
import { type Crossing, callable, cross, methodIn, VECTORCALL } from "./callables.ts";
import type { Bound, CPython } from "./context.ts";
import type { Description } from "./descriptions.ts";
import type { Extension } from "./extensions.ts";
import { Method } from "./header.ts";
import { type Field, fieldAt, holderOf } from "./layouts.ts";
import { SPECIAL_METHODS } from "./slots.ts";
import { type Implementation, implementationOf, rowsUntilEnd } from "./tables.ts";

/** Rows of a table of members that tell CPython about the layout, and are no attributes. */
const LAYOUT_MEMBERS = /^__(?:dict|weaklist|vectorcall)offset__$/;

export function defineClass(
  api: CPython,
  description: Description,
  bases: readonly ClassObject[],
): ClassObject | undefined {
  if (description.name !== undefined) return new ClassMaker(api, description, description.name).make(bases);
  api.report(
    "unnamed-type",
    "the type has no name that can be read, so its methods are not bound",
    description.site.location,
  );
  return undefined;
}

class ClassMaker {
  private readonly members = new Map<string, HeapObject[]>();
  private readonly routines = new Map<string, Routine[]>();
  private readonly extensions: readonly Extension[];
  private readonly owner: string;
  private readonly name: string;

  constructor(
    private readonly api: CPython,
    private readonly description: Description,
    written: string,
  ) {
    this.extensions = api.extensions.containing(description.site.unit);
    this.owner = shortName(written);
    this.name = this.extensions.length > 0 ? `${this.extensions[0].name}.${this.owner}` : written;
  }

  make(bases: readonly ClassObject[]): ClassObject {
    const { api, name, members } = this;
    const { heap, keys, solver, classes } = api.linker;
    const { site } = this.description;
    this.readSlots();
    for (const row of this.rowsOf("tp_methods", "ml_name")) this.readMethod(row);
    for (const row of this.rowsOf("tp_getset", "name")) this.readAccessors(row);
    for (const row of this.rowsOf("tp_members", "name")) this.readMember(row);
    const type = makeClass({
      id: heap.newId(),
      name,
      definition: {
        unit: site.unit,
        info: { name: this.owner, file: site.location.file, span: site.location, fields: [] },
      },
      bases,
      members: new Set(members.keys()),
    });
    classes.push(type);
    for (const [member, objects] of members) {
      for (const object of objects) solver.add(heap.field(type, keys.member(member)), object);
      const isProperty = objects.some((object) => object.kind === "model" && object.model.property);
      addTo(api.py.foreignMembers, member, { owner: type, routines: this.routines.get(member) ?? [], isProperty });
    }
    return type;
  }

  private held(slot: string): readonly HeapObject[] {
    return this.description.slots.get(slot) ?? [];
  }

  private rowsOf(slot: string, key: string): DataObject[] {
    return rowsUntilEnd(this.api, this.held(slot), key);
  }

  private implementation(held: readonly HeapObject[], name: string, row: HeapObject): Implementation {
    const location = this.api.locationOf(row) ?? this.description.site.location;
    return implementationOf(this.api, held, { name: `${this.owner}.${name}`, location, extensions: this.extensions });
  }

  private bind(
    name: string,
    kind: BindingRow["kind"],
    target: Omit<Bound, "module" | "owner" | "name" | "kind">,
  ): void {
    const routine = target.crossing?.routine ?? target.routine;
    if (routine && kind !== "setter") addTo(this.routines, name, routine);
    for (const { name: module } of this.extensions) this.api.bind({ module, owner: this.owner, name, kind, ...target });
  }

  private readSlots(): void {
    const { api } = this;
    const specials = new Map<string, { slot: string; crossings: Crossing[] }>();
    for (const [slot, given] of SPECIAL_METHODS) {
      const { routines, ofApi, isMissing } = this.implementation(this.held(slot), slot, this.description.object);
      if (ofApi) this.readApiSlot(given[0].name, ofApi);
      for (const { name, convention, operator, listedAs = name } of routines.length > 0 || isMissing ? given : []) {
        const extra = operator === undefined ? undefined : api.inC(this.description.site).integer(operator);
        const crossings = routines.map((routine) => ({ routine, convention, extra }));
        const earlier = specials.get(name);
        const isHidden = earlier !== undefined && slot.startsWith("sq_");
        if (!isHidden) for (const crossing of crossings) this.bind(listedAs, "slot", { crossing });
        if (!earlier) specials.set(name, { slot, crossings });
        // A number's slot may decline, and then the sequence's is tried. A mapping's may not.
        else if (!earlier.slot.startsWith("mp_")) earlier.crossings.push(...crossings);
      }
    }
    // A type's own vectorcall is a short cut for these two, which say the same more plainly.
    if (!specials.has("__new__") && !specials.has("__init__")) {
      const { routines } = this.implementation(this.held("tp_vectorcall"), "tp_vectorcall", this.description.object);
      const crossings = routines.map((routine) => ({ routine, convention: VECTORCALL }));
      if (crossings.length > 0) specials.set("__new__", { slot: "tp_vectorcall", crossings });
    }
    for (const [name, { crossings }] of specials)
      addTo(
        this.members,
        name,
        callable(api, { name: `${this.name}.${name}`, crossings, isStatic: name === "__new__" }),
      );
  }

  /** The API's other slot functions do what every object does anyway. */
  private readApiSlot(special: string, ofApi: string): void {
    const { api } = this;
    const name = `${this.name}.${special}`;
    if (ofApi === "PyObject_SelfIter") {
      const itself = api.py.library.native(name, (site, { receiver, positional: [self = receiver] }, result) => {
        if (self && result) site.copy(self, result);
      });
      addTo(this.members, special, itself);
    } else if (ofApi === "PyVectorcall_Call") addTo(this.members, special, this.vectorcall(name));
  }

  /** Each instance holds the function that a call of it runs. */
  private vectorcall(name: string): HeapObject {
    const { api } = this;
    const { object, site: declared } = this.description;
    const row = api.rows(this.held("tp_members")).find((one) => api.text(one, "name") === "__vectorcalloffset__");
    const field = fieldAt(
      api,
      declared.unit,
      row ? api.given(row, "offset") : api.given(object, "tp_vectorcall_offset"),
    );
    const lost = callable(api, { name, crossings: [] });
    return api.py.library.native(name, (site, args, result) => {
      const target = site.temporary("vectorcall");
      if (field && args.receiver) site.load(...holderOf(site, args.receiver, field), target);
      site.watch(target, (held) => {
        if (held.kind === "function") cross(api, site, { routine: held.routine, convention: VECTORCALL }, args, result);
        else if (held === NOTHING) lost.model.native?.(site, args, result);
        else return false;
        return true;
      });
    });
  }

  private readMethod(row: DataObject): void {
    const { api } = this;
    const method = methodIn(api, row, this.extensions);
    if (!method) return;
    const { name, flags, crossings, docstring } = method;
    const self = flags & Method.static ? UNKNOWN : undefined;
    let member: HeapObject = callable(api, { ...method, name: `${this.name}.${name}`, self });
    if (flags & Method.class) {
      const { heap, keys, solver } = api.linker;
      const wrapper = heap.allocate(api.py.types.classmethod);
      solver.add(heap.field(wrapper, keys.member("__func__")), member);
      member = wrapper;
    }
    addTo(this.members, name, member);
    for (const crossing of crossings) this.bind(name, "method", { crossing, docstring });
  }

  private readAccessors(row: DataObject): void {
    const { api } = this;
    const name = api.text(row, "name");
    if (name === undefined) return;
    const [getter, setter] = ["get", "set"].map((member) => this.implementation(api.member(row, member), name, row));
    for (const routine of getter.routines) this.bind(name, "getter", { routine });
    for (const routine of setter.routines) this.bind(name, "setter", { routine });
    if (getter.ofApi) return;
    const closure = api.given(row, "closure");
    const extra: Ref | undefined = closure && { slot: NONE, cell: closure.cell, constant: closure.constant };
    const accessor = ({ routines }: Implementation, convention: Crossing["convention"]) =>
      callable(api, {
        name: `${this.name}.${name}`,
        crossings: routines.map((routine) => ({ routine, convention, extra })),
        isProperty: true,
      });
    const property = accessor(getter, ["self", "extra"]);
    const write = setter.routines.length > 0 || setter.isMissing ? accessor(setter, ["self", 0, "extra"]) : undefined;
    api.py.setters.set(property, (site, receiver, value) =>
      write?.model.native?.(site, { receiver, positional: [value] }, undefined),
    );
    addTo(this.members, name, property);
    // The functions reach such a field by arithmetic on bytes, in which its name is lost.
    const field = fieldAt(api, api.c.initialisers.get(row)?.unit ?? this.description.site.unit, closure);
    if (field) addTo(this.members, name, memberProperty(api, `${this.name}.${name}`, field));
  }

  /** A member is a field of the struct under another name. */
  private readMember(row: DataObject): void {
    const { api } = this;
    const name = api.text(row, "name");
    const declared = api.c.initialisers.get(row);
    if (name === undefined || !declared || LAYOUT_MEMBERS.test(name)) return;
    const field = fieldAt(api, declared.unit, api.given(row, "offset"));
    this.bind(name, "member", { symbol: field?.written ?? "", location: declared.location });
    addTo(this.members, name, memberProperty(api, `${this.name}.${name}`, field));
  }
}

/** Where its offset is computed in some other way than by `offsetof`, it is guessed to be any field. */
function memberProperty({ py, linker }: CPython, name: string, field: Field | undefined): HeapObject {
  const { anyMember } = linker.keys;
  const property = py.library.native(
    name,
    (site, { receiver }, result) => {
      if (!receiver || !result) return;
      if (field) site.load(...holderOf(site, receiver, field), result);
      else site.as(name, Sureness.guessed).load(receiver, anyMember, result);
    },
    false,
    true,
  );
  py.setters.set(property, (site, receiver, value) => {
    if (field) site.replace(...holderOf(site, receiver, field), value);
    else site.as(name, Sureness.guessed).store(receiver, anyMember, value);
  });
  return property;
}
