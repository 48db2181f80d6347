/** Dataclasses, attrs classes and named tuples, whose constructors are generated. */
import {
  type Arguments,
  addLength,
  argumentValues,
  bindParameter,
  type ClassObject,
  type HeapObject,
  integerOf,
  type Key,
  Literal,
  makeClass,
  NONE,
  NOTHING,
  type ParameterInfo,
  Phase,
  type Ref,
  type Site,
  Sureness,
  setLength,
  UNKNOWN,
} from "@dtg/core/kit";
import { callValue } from "./calls.ts";
import { firstAndRest } from "./construction.ts";
import { declaredNames, type Field, isMarked, ownFields, parameterOrder, type RecordStyle } from "./fields.ts";
import { callSpecial } from "./members.ts";
import { isNone, type Python, type RecordClass, stringOf } from "./python.ts";
import { fillSequence } from "./sequences.ts";

export function recordOf(py: Python, type: ClassObject): RecordClass | undefined {
  const base = type.order.find((other) => py.records.has(other));
  return base && py.records.get(base);
}

/** The position of a named tuple's field, or -1. */
export function fieldPosition(py: Python, type: ClassObject, name: string): number {
  const record = type.definition && recordOf(py, type);
  return record?.positional ? record.fields.findIndex((field) => field.name === name) : -1;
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

export function declareDataclass(py: Python, type: ClassObject, style: RecordStyle): void {
  if (!type.definition || py.records.has(type)) return;
  const inherited = type.order.toReversed().flatMap((base) => py.records.get(base)?.fields ?? []);
  const own = ownFields(type, py.specifiers.get(type), style);
  const fields = [...new Map([...inherited, ...own].map((field) => [field.name, field])).values()];
  py.records.set(type, { fields, positional: false });
  addNative(py, type, "__init__", (site, args) => {
    const [self, rest] = firstAndRest(args);
    if (!self) return;
    const values = bindFields(py, site, fields, rest);
    fields.forEach(({ name, defaultIn }, index) => {
      const converts = style.fields !== "dataclass" && defaultIn;
      const converted = converts ? [convert(py, site.sub(`convert ${name}`), defaultIn, name, values[index])] : [];
      for (const value of [...values[index], ...converted]) site.store(self, site.linker.keys.member(name), value);
    });
    const initOnly = fields.flatMap(({ name }, index) => (isInitOnly(type, name) ? values[index].slice(0, 1) : []));
    const hook = style.fields === "dataclass" ? "__post_init__" : "__attrs_post_init__";
    site.watch(self, (object) => void callSpecial(py, site, self, object, hook, { positional: initOnly }));
  });
}

function isInitOnly(type: ClassObject, name: string): boolean {
  return type.order.some(({ definition }) =>
    definition?.info.fields.some((field) => field.name === name && isMarked(field, "InitVar")),
  );
}

/** For each field, what a call of the generated constructor may give it. */
function bindFields(py: Python, site: Site, fields: readonly Field[], args: Arguments): Ref[][] {
  const taken = parameterOrder(fields);
  const parameters = taken.map(({ name, alias }): ParameterInfo => ({ name: alias ?? name, kind: "either" }));
  return fields.map((field) => {
    const { name, defaultIn } = field;
    const { value, optional } = field.withoutParameter
      ? { value: undefined, optional: true }
      : bindParameter(site, args, parameters, taken.indexOf(field));
    return [
      ...(value ? [value] : []),
      ...(optional && defaultIn ? [defaultOf(py, site.sub(name), defaultIn, name)] : []),
    ];
  });
}

function isSpecifier(object: HeapObject): boolean {
  return object.kind === "data" && object.type.name === "dataclasses.Field";
}

function defaultOf(py: Python, site: Site, owner: ClassObject, name: string): Ref {
  const { heap, keys, solver } = site.linker;
  const value = site.temporary(name);
  const fromSpecifier = (own: Site, field: Ref, specifier: HeapObject): void => {
    const [given, factory] = [own.temporary("default"), own.temporary("default_factory")];
    own.load(field, keys.member("default"), given, specifier);
    own.load(field, keys.member("default_factory"), factory, specifier);
    if (!own.first(0)) return;
    own.watch(given, (object) => {
      // attrs also takes a factory as `default=Factory(…)`.
      if (isSpecifier(object) && own === site) fromSpecifier(site.sub("factory"), given, object);
      else if (object !== NOTHING) own.copy(own.narrow(given, object), value);
    });
    callIfGiven(py, own, factory, [], value);
  };
  solver.watch(heap.field(owner, keys.member(name)), (member) => {
    const stored = isSpecifier(member) ? site.temporary("field") : value;
    site.readShared(owner, keys.member(name), stored, false);
    if (isSpecifier(member)) fromSpecifier(site, stored, member);
    else site.add(value, member === NOTHING ? UNKNOWN : member);
  });
  return value;
}

/** What the field's `converter`, if it has one, makes of its values. */
function convert(py: Python, site: Site, owner: ClassObject, name: string, values: readonly Ref[]): Ref {
  const { heap, keys, solver } = site.linker;
  const converted = site.temporary(name);
  solver.watch(heap.field(owner, keys.member(name)), (member) => {
    if (!isSpecifier(member)) return;
    const converter = { slot: NONE, cell: heap.view(member, keys.member("converter")) };
    values.forEach((value, index) => {
      callIfGiven(py, site.sub(`${index}`), converter, [value], converted);
    });
  });
  return converted;
}

/** Calls an option that is most often left out, so that its absence is not taken for an unknown callee. */
function callIfGiven(py: Python, site: Site, callee: Ref, positional: readonly Ref[], result: Ref): void {
  site.watch(callee, (object) => {
    if (object !== NOTHING && !isNone(object) && site.first(1)) callValue(py, site, callee, { positional }, result);
  });
}

/** Outside bases of classes that declare fields, as in pydantic and in ORMs, take those fields by keyword. */
export function fillDeclaredFields(site: Site, made: Ref, type: ClassObject, args: Arguments): void {
  if (!args.keywords?.length && !args.keywordRests?.length) return;
  const parameters = declaredNames(type).map((name): ParameterInfo => ({ name, kind: "keyword" }));
  parameters.forEach(({ name }, index) => {
    const { value } = bindParameter(site, args, parameters, index);
    if (value) site.store(made, site.linker.keys.member(name), value);
  });
}

export function declareNamedTuple(py: Python, type: ClassObject, fields = ownFields(type)): void {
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

/** With fields that are not known, every part of a named tuple derives from all that it was made of. */
function declareOpaqueTuple(py: Python, type: ClassObject): void {
  const { keys } = py.linker;
  const fill = (site: Site, args: Arguments, result: Ref): void => {
    for (const key of [keys.anyElement, keys.anyMember]) site.store(result, key, site.unknown);
    setLength(site, result, "unknown");
    for (const value of [args.receiver ?? [], argumentValues(args)].flat())
      site.as(type.name, Sureness.guessed).derive(value, result);
  };
  const construct = (site: Site, args: Arguments, result: Ref | undefined): void => {
    const [classes, rest] = firstAndRest(args);
    if (!classes || !result) return;
    site.watch(classes, (object) => void site.allocate(result, object.kind === "class" ? object : type));
    fill(site, rest, result);
  };
  const giving = (made: ClassObject) => (site: Site, args: Arguments, result: Ref | undefined) => {
    if (!result) return;
    site.allocate(result, made);
    fill(site, args, result);
  };
  addNative(py, type, "__new__", construct, true);
  addNative(py, type, "_make", giving(type), true);
  addNative(py, type, "_replace", giving(type));
  addNative(py, type, "_asdict", giving(py.types.dict));
}

/** The names in one string, a list of strings, or a list of pairs. None, unless all of them are certain. */
function fieldNames(site: Site, written: Ref): string[] {
  const { heap, keys, lengthKey, solver } = site.linker;
  const sole = (objects: readonly HeapObject[]): HeapObject | undefined =>
    objects.length === 1 ? objects[0] : undefined;
  const part = (object: HeapObject, key: Key): HeapObject | undefined =>
    object.kind === "data" ? sole(solver.objects(heap.field(object, key))) : undefined;

  const object = written.cell === NONE ? undefined : sole(solver.objects(written.cell));
  const text = written.constant?.literal === Literal.string ? written.constant.text : object && stringOf(object);
  if (text !== undefined) return text.split(/[\s,]+/).filter(Boolean);
  if (!object) return [];
  // Only the length says where the list ends: what is stored at no known position shows at every one.
  const length = part(object, lengthKey);
  const names = Array.from({ length: (length && integerOf(length)) ?? 0 }, (_, index) => {
    const entry = part(object, keys.position(index));
    return entry && stringOf(part(entry, keys.position(0)) ?? entry);
  });
  return names.every((field) => field !== undefined) ? names : [];
}

/** `namedtuple(name, fields)` */
export function makeNamedTuple(py: Python, site: Site, name: Ref, written: Ref, result: Ref): void {
  const { heap } = site.linker;
  site.linker.later(Phase.settled, () => {
    const names = fieldNames(site, written);
    const own = name.constant?.text ?? "namedtuple";
    const info = { name: own, span: site.location, fields: names.map((field) => ({ name: field, declared: true })) };
    const type = makeClass({
      id: heap.newId(),
      name: `${py.moduleOf(site.unit).name}.${own}`,
      definition: { unit: site.unit, info },
      bases: [py.types.tuple],
      members: new Set(),
    });
    if (names.length === 0) declareOpaqueTuple(py, type);
    else
      declareNamedTuple(
        py,
        type,
        names.map((field) => ({ name: field })),
      );
    site.add(result, type);
  });
}
