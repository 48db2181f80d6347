/** Dataclasses and named tuples, whose constructors Python generates. */
import {
  type Arguments,
  addLength,
  bindParameter,
  type ClassObject,
  type HeapObject,
  Literal,
  makeClass,
  NONE,
  NOTHING,
  ownerOf,
  type ParameterInfo,
  Phase,
  type Ref,
  type Site,
  UNKNOWN,
} from "@dtg/core";
import { callValue } from "./calls.ts";
import { firstAndRest } from "./construction.ts";
import { callSpecial } from "./members.ts";
import { type Python, type RecordClass, stringOf } from "./python.ts";
import { fillSequence } from "./sequences.ts";

type Field = RecordClass["fields"][number];

export function recordOf(py: Python, type: ClassObject): RecordClass | undefined {
  const base = type.order.find((other) => py.records.has(other));
  return base && py.records.get(base);
}

/** The position of a named tuple's field, or -1. */
export function fieldPosition(py: Python, type: ClassObject, name: string): number {
  const record = type.definition && recordOf(py, type);
  return record?.positional ? record.fields.findIndex((field) => field.name === name) : -1;
}

function annotatedFields(type: ClassObject): Field[] {
  return (type.definition?.info.fields ?? [])
    .filter((field) => field.declared && field.type && !/^(\w+\.)?(ClassVar|KW_ONLY)\b/.test(field.type))
    .map(({ name }) => ({ name, defaultIn: ownerOf(type, name) }));
}

function addNative(
  py: Python,
  type: ClassObject,
  name: string,
  run: Parameters<Python["library"]["native"]>[1],
  isStatic = false,
): void {
  if (type.members.has(name)) return;
  type.members.add(name);
  const { heap, keys, solver } = py.linker;
  solver.add(heap.field(type, keys.member(name)), py.library.native(`${type.name}.${name}`, run, isStatic));
}

export function declareDataclass(py: Python, type: ClassObject): void {
  if (!type.definition || py.records.has(type)) return;
  const inherited = type.order.toReversed().flatMap((base) => py.records.get(base)?.fields ?? []);
  const fields = [...new Map([...inherited, ...annotatedFields(type)].map((field) => [field.name, field])).values()];
  py.records.set(type, { fields, positional: false });
  addNative(py, type, "__init__", (site, args) => {
    const [self, rest] = firstAndRest(args);
    if (!self) return;
    const values = bindFields(py, site, fields, rest);
    fields.forEach(({ name }, index) => {
      for (const value of values[index]) site.store(self, site.linker.keys.member(name), value);
    });
    const initOnly = fields.flatMap(({ name }, index) => (isInitOnly(type, name) ? values[index].slice(0, 1) : []));
    site.watch(self, (object) => void callSpecial(py, site, self, object, "__post_init__", { positional: initOnly }));
  });
}

function isInitOnly(type: ClassObject, name: string): boolean {
  return type.order.some(({ definition }) =>
    definition?.info.fields.some((field) => field.name === name && /^(\w+\.)?InitVar\b/.test(field.type ?? "")),
  );
}

/** For each field, what a call of the generated constructor may give it. */
function bindFields(py: Python, site: Site, fields: readonly Field[], args: Arguments): Ref[][] {
  const parameters = fields.map(({ name }): ParameterInfo => ({ name, kind: "either" }));
  return fields.map(({ name, defaultIn }, index) => {
    const { value, optional } = bindParameter(site, args, parameters, index);
    return [
      ...(value ? [value] : []),
      ...(optional && defaultIn ? [defaultOf(py, site.sub(name), defaultIn, name)] : []),
    ];
  });
}

function defaultOf(py: Python, site: Site, owner: ClassObject, name: string): Ref {
  const { heap, keys, solver } = site.linker;
  const value = site.temporary(name);
  solver.watch(heap.field(owner, keys.member(name)), (member) => {
    if (member.kind !== "data" || member.type.name !== "dataclasses.Field") {
      site.readShared(owner, keys.member(name), value, false);
      site.add(value, member === NOTHING ? UNKNOWN : member);
      return;
    }
    const field = site.temporary("field");
    site.readShared(owner, keys.member(name), field, false);
    site.load(field, keys.member("default"), value, member);
    const factory = site.temporary("default_factory");
    site.load(field, keys.member("default_factory"), factory, member);
    let called = false;
    site.watch(factory, (object) => {
      if (object !== NOTHING && !called) callValue(py, site, factory, { positional: [] }, value);
      called = true;
    });
  });
  return value;
}

export function declareNamedTuple(py: Python, type: ClassObject, fields = annotatedFields(type)): void {
  const { keys } = py.linker;
  py.records.set(type, { fields, positional: true });
  const allocate = (site: Site, classes: Ref, result: Ref): void =>
    site.watch(classes, (object) => {
      const made = object.kind === "class" ? object : object.kind === "data" ? object.type : type;
      addLength(site, site.allocate(result, made), fields.length);
    });
  addNative(
    py,
    type,
    "__new__",
    (site, args, result) => {
      const [classes, rest] = firstAndRest(args);
      if (!classes || !result) return;
      allocate(site, classes, result);
      bindFields(py, site, fields, rest).forEach((values, index) => {
        for (const value of values) site.store(result, keys.position(index), value);
      });
    },
    true,
  );
  addNative(
    py,
    type,
    "_make",
    (site, { positional: [iterable] }, result) => {
      if (!iterable || !result) return;
      site.allocate(result, type);
      fillSequence(py, site, result, [{ label: "*", value: iterable }]);
    },
    true,
  );
  addNative(py, type, "_replace", (site, args, result) => {
    const [self, rest] = firstAndRest(args);
    if (!self || !result) return;
    allocate(site, self, result);
    const parameters = fields.map(({ name }): ParameterInfo => ({ name, kind: "keyword" }));
    const except = fields.flatMap((_, index) => {
      const { value, optional } = bindParameter(site, rest, parameters, index);
      if (value) site.store(result, keys.position(index), value);
      return optional ? [] : [[keys.position(index)]];
    });
    site.move(self, result, { window: keys.anyElement, except });
  });
  addNative(py, type, "_asdict", (site, args, result) => {
    const [self] = firstAndRest(args);
    if (!self || !result) return;
    site.allocate(result, py.types.dict);
    fields.forEach(({ name }, index) => {
      const value = site.temporary(name);
      site.load(self, keys.position(index), value);
      site.store(result, keys.element(name), value);
      site.store(result, keys.mappingKey, site.string(name));
    });
  });
}

/** `namedtuple(name, fields)`, with the fields as one string, a list of strings, or a list of pairs. */
export function makeNamedTuple(py: Python, site: Site, name: Ref, written: Ref, result: Ref): void {
  const { heap, keys, solver } = site.linker;
  const at = (object: HeapObject, index: number): HeapObject | undefined =>
    object.kind === "data" ? solver.objects(heap.field(object, keys.position(index)))[0] : undefined;
  site.linker.later(Phase.settled, () => {
    const text = written.constant?.literal === Literal.string ? written.constant.text : undefined;
    const [object] = written.cell === NONE ? [] : solver.objects(written.cell);
    const names = (text ?? (object && stringOf(object)))?.split(/[\s,]+/).filter(Boolean) ?? [];
    for (let entry = object && at(object, 0); entry; entry = at(object, names.length)) {
      const field = stringOf(at(entry, 0) ?? entry);
      if (field === undefined) break;
      names.push(field);
    }
    const own = name.constant?.text ?? "namedtuple";
    const info = { name: own, span: site.location, fields: names.map((field) => ({ name: field, declared: true })) };
    const type = makeClass({
      id: heap.newId(),
      name: `${py.moduleOf(site.unit).name}.${own}`,
      definition: { unit: site.unit, info },
      bases: [py.types.tuple],
      members: new Set(),
      // With fields that are not known, it is as opaque as outside code.
      outside: names.length === 0,
    });
    if (names.length > 0)
      declareNamedTuple(
        py,
        type,
        names.map((field) => ({ name: field })),
      );
    site.add(result, type);
  });
}
