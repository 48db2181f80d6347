/** Types that C defines, as Python's classes. An instance is one object to both languages. */
import {
  addTo,
  type BindingRow,
  type ClassObject,
  type DataObject,
  type HeapObject,
  isVague,
  type Location,
  type ModelObject,
  makeClass,
  NONE,
  Phase,
  type Ref,
  type Routine,
  type Site,
  shortName,
  UNKNOWN,
} from "@dtg/core";
import { addClassOf } from "@dtg/lang-python";
import { type Crossing, callable, cross, methodIn } from "./callables.ts";
import type { CPython } from "./context.ts";
import { Method } from "./header.ts";
import { SPECIAL_METHODS } from "./slots.ts";

const TYPE_OBJECT = "_typeobject";
const SPECIFICATION = "PyType_Spec";
const SLOT_TABLES = ["tp_as_number", "tp_as_sequence", "tp_as_mapping", "tp_as_async", "tp_as_buffer"];

function recordName(api: CPython, object: HeapObject): string | undefined {
  const site = api.c.initialisers.get(object);
  const type = site?.body.staticType(site.instruction);
  return type?.kind === "record" && type.record !== undefined ? site?.unit.classes[type.record].name : undefined;
}

/** Makes a class of every type that C describes, whether or not a module ever shows it. */
export function defineTypes(api: CPython): void {
  for (const object of api.c.initialisers.keys()) classOf(api, object);
}

/** The class that a `PyTypeObject` or a `PyType_Spec` describes. It is made once the C code has settled. */
function classOf(api: CPython, object: HeapObject, bases: readonly ClassObject[] = []): ClassObject | undefined {
  if (object.kind === "class") return object;
  const record = recordName(api, object);
  if (record !== TYPE_OBJECT && record !== SPECIFICATION) return undefined;
  if (!api.classes.has(object)) new Description(api, object, record === SPECIFICATION).define(bases);
  return api.classes.get(object);
}

/** The same value, with each type that C describes as its class. */
export function withClasses(api: CPython, site: Site, value: Ref): Ref {
  const cell = site.gather(value.cell, NONE, (translated) => {
    site.watch(value, (object) => {
      const add = (): void =>
        site.linker.solver.add(translated, classOf(api, object) ?? (isVague(object) ? UNKNOWN : object));
      if (api.c.initialisers.has(object)) site.linker.later(Phase.settled, add);
      else add();
    });
  });
  return { slot: value.slot, cell, constant: value.constant };
}

export function defineTypeFunctions(api: CPython): void {
  const { linker, py } = api;
  const fromSpecification = (site: Site, specification: Ref | undefined, bases: Ref | undefined, result: Ref): void => {
    if (!specification) return;
    site.watch(specification, (object) =>
      linker.later(Phase.settled, () => {
        const given = (bases ? linker.solver.objects(bases.cell) : []).flatMap((base) => classOf(api, base) ?? []);
        site.add(result, classOf(api, object, given) ?? UNKNOWN);
      }),
    );
  };
  api.define("PyType_FromSpec PyType_FromSpecWithBases", (site, [specification, bases], result) =>
    fromSpecification(site, specification, bases, result),
  );
  api.define("PyType_FromModuleAndSpec", (site, [, specification, bases], result) =>
    fromSpecification(site, specification, bases, result),
  );
  api.define("PyType_FromMetaclass", (site, [, , specification, bases], result) =>
    fromSpecification(site, specification, bases, result),
  );
  api.define("PyType_Ready PyModule_AddType", () => {});
  api.define(
    "_PyObject_New _PyObject_NewVar _PyObject_GC_New PyType_GenericAlloc PyType_GenericNew",
    (site, [type], result) => {
      if (!type) return;
      site.watch(withClasses(api, site, type), (object) => {
        if (object.kind === "class") site.allocate(result, object);
        else if (object.kind === "someClass") site.allocate(result, object.base, true);
        else site.allocate(result, api.c.memory);
      });
    },
  );
  api.define(
    "Py_TYPE PyObject_Type",
    (site, [object], result) => object && site.watch(object, (one) => addClassOf(py, site, one, result)),
  );
  // `type->tp_alloc(type, 0)` finds this whatever the type is.
  api.c.provideMember(TYPE_OBJECT, "tp_alloc", api.c.provided.get("PyType_GenericAlloc") as HeapObject);
}

/** What a type's tables say, while its class is put together. */
class Description {
  private readonly slots = new Map<string, HeapObject[]>();
  private readonly members = new Map<string, ((type: ClassObject) => ModelObject)[]>();
  private readonly bindings: Omit<BindingRow, "module" | "owner">[] = [];
  private readonly written: string | undefined;

  constructor(
    private readonly api: CPython,
    private readonly object: HeapObject,
    isSpecification: boolean,
  ) {
    this.written = api.text(object, isSpecification ? "name" : "tp_name");
    if (isSpecification) {
      for (const row of api.rows(api.member(object, "slots")))
        for (const held of api.member(row, "pfunc")) addTo(this.slots, api.text(row, "slot") ?? "", held);
      return;
    }
    for (const table of [object, ...SLOT_TABLES.flatMap((name) => api.member(object, name))]) {
      for (const name of [...SPECIAL_METHODS.keys(), "tp_methods", "tp_getset", "tp_members", "tp_base"])
        for (const held of api.member(table, name)) addTo(this.slots, name, held);
    }
  }

  define(givenBases: readonly ClassObject[]): void {
    const { api, object, written } = this;
    const { heap, keys, solver, classes } = api.linker;
    const site = api.c.initialisers.get(object);
    if (written === undefined || !site) return;
    const name = shortName(written);
    const extensions = api.extensions.containing(site.unit);
    this.readSlots();
    for (const row of this.rowsOf("tp_methods")) this.readMethod(row);
    for (const row of this.rowsOf("tp_getset")) this.readAccessors(row);
    for (const row of this.rowsOf("tp_members")) this.readMember(row);
    const inherited = (this.slots.get("tp_base") ?? []).flatMap((base) =>
      base === object ? [] : (classOf(api, base) ?? []),
    );
    const type = makeClass({
      id: heap.newId(),
      name: extensions.length > 0 ? `${extensions[0].name}.${name}` : written,
      definition: { unit: site.unit, info: { name, span: site.location, fields: [] } },
      bases: [...givenBases, ...inherited].filter((base) => base !== api.py.types.object),
      members: new Set(this.members.keys()),
    });
    api.classes.set(object, type);
    classes.push(type);
    for (const [member, makers] of this.members)
      for (const make of makers) solver.add(heap.field(type, keys.member(member)), make(type));
    for (const { module } of extensions) {
      // Annotations name a type through its module even if the module does not show it.
      solver.add(heap.field(module, keys.member(name)), type);
      for (const binding of this.bindings) api.bind({ module: module.name, owner: name, ...binding });
    }
  }

  private rowsOf(slot: string): DataObject[] {
    return this.api.rows(this.slots.get(slot) ?? []);
  }

  private bind(
    name: string,
    kind: BindingRow["kind"],
    routines: readonly Routine[],
    location: Location | undefined,
  ): void {
    for (const routine of routines) this.bindings.push({ name, kind, routine, location });
  }

  private readSlots(): void {
    const specials = new Map<string, Crossing[]>();
    for (const [slot, held] of this.slots) {
      const routines = held.flatMap((one) => (one.kind === "function" ? [one.routine] : []));
      for (const [name, convention] of SPECIAL_METHODS.get(slot) ?? []) {
        for (const routine of routines) addTo(specials, name, { routine, convention });
        this.bind(name, "slot", routines, this.api.locationOf(this.object));
      }
    }
    for (const [name, crossings] of specials)
      addTo(this.members, name, (type) =>
        callable(this.api, { name: `${type.name}.${name}`, crossings, isStatic: name === "__new__" }),
      );
  }

  private readMethod(row: DataObject): void {
    const method = methodIn(this.api, row);
    if (!method) return;
    const { name, flags, crossings } = method;
    const ownSelf = (type: ClassObject): HeapObject | undefined =>
      flags & (Method.class | Method.static) ? type : undefined;
    addTo(this.members, name, (type) =>
      callable(this.api, { name: `${type.name}.${name}`, crossings, self: ownSelf(type) }),
    );
    this.bind(
      name,
      "method",
      crossings.map(({ routine }) => routine),
      this.api.locationOf(row),
    );
  }

  private readAccessors(row: DataObject): void {
    const { api } = this;
    const name = api.text(row, "name");
    if (name === undefined) return;
    const [getters, setters] = [api.functions(row, "get"), api.functions(row, "set")];
    this.bind(name, "getter", getters, api.locationOf(row));
    this.bind(name, "setter", setters, api.locationOf(row));
    addTo(this.members, name, (type) => {
      const crossings = getters.map((routine): Crossing => ({ routine, convention: ["self"] }));
      const property = callable(api, { name: `${type.name}.${name}`, crossings, isProperty: true });
      api.py.setters.set(property, (site, receiver, value) => {
        for (const routine of setters)
          cross(api, site, { routine, convention: ["self", 0] }, { receiver, positional: [value] }, undefined);
      });
      return property;
    });
  }

  /** A member is a field of the struct under another name. */
  private readMember(row: DataObject): void {
    const { api } = this;
    const name = api.text(row, "name");
    const field = /offsetof\(.*,\s*([\w.]+)\)/.exec(api.given(row, "offset")?.constant?.text ?? "")?.[1];
    if (name === undefined || field === undefined || name.startsWith("__")) return;
    const path = field.split(".").map((part) => api.linker.keys.member(part));
    const inside = (site: Site, self: Ref): Ref =>
      path.slice(0, -1).reduce((base, key) => {
        const part = site.temporary(api.linker.keys.text(key));
        site.load(base, key, part);
        return part;
      }, self);
    this.bindings.push({ name, kind: "member", symbol: field, location: api.locationOf(row) });
    addTo(this.members, name, (type) => {
      const read = api.py.library.native(
        `${type.name}.${name}`,
        (site, { receiver }, result) =>
          receiver && result && site.load(inside(site, receiver), path[path.length - 1], result),
        false,
        true,
      );
      api.py.setters.set(read, (site, receiver, value) =>
        site.replace(inside(site, receiver), path[path.length - 1], value),
      );
      return read;
    });
  }
}
