/** Reading and writing the members and elements of each kind of object. */
import { NONE, Op } from "../../ir/unit.ts";
import { ownerOf } from "../../link/classes.ts";
import type { Key } from "../../link/keys.ts";
import { Phase } from "../../link/linker.ts";
import {
  type ClassObject,
  type HeapObject,
  hasSharedFields,
  isNull,
  type ModuleObject,
  NOTHING,
  typeOf,
  UNKNOWN,
} from "../../link/objects.ts";
import { Step, Sureness } from "../../link/record.ts";
import type { Ref, Site } from "../../link/site.ts";
import { BasicType, PASSED_ON, PROTOTYPE } from "../vocabulary.ts";
import type { DefaultRules } from "./rules.ts";

/** The reading of one part, on its way along a chain of prototypes. */
export interface PartRead {
  /** The value that the program reads from. */
  readonly receiver: Ref;
  readonly key: Key;
  /** The key as a value. */
  readonly keyValue: Ref;
  readonly result: Ref;
  /** @internal Prototypes may form a cycle. */
  readonly visited: Set<HeapObject>;
}

/** False if the object has no parts. */
export function readPart(rules: DefaultRules, site: Site, base: Ref, object: HeapObject, read: PartRead): boolean {
  const { key, result } = read;
  const info = site.linker.keys.info(key);
  const name = info.family === "member" ? info.name : undefined;
  if (isNull(object)) return false;
  if (object.kind === "class" && readOfClass(rules, site, object, key, result)) return true;
  if (object.kind === "module") readPassedOn(rules, site, object, read);
  if (hasSharedFields(object) || object.kind === "outside") {
    readSharedParts(site, object, key, result);
    const isOutside = object.kind === "outside" || (object.kind === "class" && (!object.definition || object.outside));
    if (isOutside) site.add(result, name === undefined ? UNKNOWN : rules.library.lookup(`${object.name}.${name}`));
    return true;
  }
  const type = typeOf(object);
  const isOfClass = type && readOfClass(rules, site, type, key, result);
  if (type?.shape === "scalar") {
    // A program may add methods to a modelled type.
    if (name !== undefined && !type.definition) site.readShared(type, key, result);
    if (isOfClass) return true;
    site.deriveFromScalar(base, result);
    site.add(result, UNKNOWN);
    return true;
  }
  site.load(base, key, result, object);
  if (type?.outside && !isOfClass) {
    // A base of outside code may have put there whatever it was given.
    site.step(Step.load, base.slot, result.slot, site.linker.keys.loose(key));
    site.add(result, UNKNOWN);
  }
  if (object.kind !== "data") return true;
  if (object.inexact && name !== undefined)
    for (const owner of site.linker.overrides.of(object.type, name))
      site.as("", Sureness.inferred).readShared(owner, key, result);
  followPrototypes(rules, site, base, object, read);
  return true;
}

/** A shared field is one key, so a read takes each that is written and may be meant. */
export function readSharedParts(site: Site, owner: HeapObject, key: Key, result: Ref): void {
  if (site.linker.keys.isExact(key)) site.readShared(owner, key, result);
  readWrittenParts(site, owner, key, result);
}

function readWrittenParts(site: Site, owner: HeapObject, key: Key, result: Ref): void {
  const { heap, keys, solver } = site.linker;
  const take = (written: Key): void =>
    solver.watch(heap.field(owner, written), (held) => {
      // The cell of an exact key has the objects of the wide ones already.
      if (held !== NOTHING) site.readShared(owner, written, result, written === key || !keys.isExact(key));
    });
  if (!keys.isExact(key)) heap.watchFields(owner, (written) => keys.overlap(key, written) && take(written));
  else {
    take(key);
    for (const wide of [keys.anyMember, keys.anyElement]) if (heap.reaches(wide, owner, key)) take(wide);
  }
}

/** True if a class defines the member. Those before it in the order may have been given one since. */
function readOfClass(rules: DefaultRules, site: Site, type: ClassObject, key: Key, result: Ref): boolean {
  const info = site.linker.keys.info(key);
  if (info.family !== "member") return false;
  const owner = info.name === undefined ? undefined : ownerOf(type, info.name);
  for (const ancestor of type.order) {
    if (ancestor === owner) break;
    if (ancestor.definition) readWrittenParts(site, ancestor, key, result);
  }
  if (owner?.definition) readSharedParts(site, owner, key, result);
  else if (owner) site.add(result, rules.library.lookup(`${owner.name}.${info.name}`));
  return owner !== undefined;
}

function readPassedOn(rules: DefaultRules, site: Site, module: ModuleObject, read: PartRead): void {
  const { heap, keys, solver } = site.linker;
  const { unit } = module;
  if (!unit?.names.includes(PASSED_ON) || read.visited.has(module)) return;
  read.visited.add(module);
  if (unit.exports?.some((name) => keys.member(name) === read.key)) return;
  const slot = keys.member(PASSED_ON);
  const own = site.sub(PASSED_ON);
  const holder = own.temporary("module");
  solver.watch(heap.view(module, slot), (other) => {
    if (other === NOTHING) return;
    own.readShared(module, slot, holder);
    readPart(rules, site, holder, other, read);
  });
}

/** Gives a new object the members and elements of another. */
export function copyParts(site: Site, from: Ref, to: Ref): void {
  const { anyElement, anyMember, mappingKey } = site.linker.keys;
  for (const window of [anyMember, anyElement, mappingKey]) site.move(from, to, { window });
  site.watch(from, (object) => {
    if (!hasSharedFields(object) && object.kind !== "outside") return;
    for (const key of [anyMember, anyElement]) {
      const part = site.temporary(key === anyMember ? "member" : "element");
      readSharedParts(site, object, key, part);
      site.store(to, key, part);
    }
  });
}

/** Sets ignore order, so a part may be inherited even where it is stored. Only a function is taken to hide one. */
function followPrototypes(rules: DefaultRules, site: Site, base: Ref, object: HeapObject, read: PartRead): void {
  const { heap, keys, solver } = site.linker;
  if (read.visited.has(object)) return;
  read.visited.add(object);
  const slot = keys.internal(PROTOTYPE);
  solver.watch(heap.view(object, slot), (prototype) => {
    if (prototype === NOTHING || isNull(prototype)) return;
    site.linker.later(Phase.stalled, () => {
      const own = keys.isExact(read.key) ? solver.objects(heap.view(object, read.key)) : [];
      if (own.some(({ kind }) => kind === "function") || site.tooDeep([base])) return;
      const inner = site.sub(PROTOTYPE);
      const holder = inner.temporary(PROTOTYPE);
      inner.load(base, slot, holder, object);
      rules.readInherited(inner, holder, prototype, read);
    });
  });
}

/** `overwrites` says that the program names this key and no other. */
export function writePart(
  site: Site,
  base: Ref,
  object: HeapObject,
  key: Key,
  value: Ref,
  overwrites: boolean,
): boolean {
  if (typeOf(object)?.shape === "scalar") return false;
  if (overwrites && isDefinition(site, value)) site.linker.heap.define(object, key);
  if (hasSharedFields(object) || object.kind === "outside") site.writeShared(object, key, value);
  else if (overwrites) site.replace(base, key, value, object);
  else site.store(base, key, value, object);
  return true;
}

/** Whether a value is a function or a class that is defined in this very code. */
function isDefinition(site: Site, value: Ref): boolean {
  const op = madeBy(site, value);
  return op === Op.function || op === Op.class;
}

/** The instruction of this very code that a value comes from. */
export function madeBy({ body, instance }: Site, { slot }: Ref): Op | undefined {
  const value = slot === NONE ? NONE : instance.routine.holder(slot);
  return value === NONE || value >= body.size ? undefined : body.op(body.origin(value));
}

/** Tells once of each key that a value may stand for. */
export function watchKeys(rules: DefaultRules, site: Site, key: Ref, use: (key: Key) => void): void {
  const seen = new Set<Key>();
  const tell = (object: HeapObject): boolean => {
    for (const found of rules.keysOf(object)) {
      if (!seen.has(found)) use(found);
      seen.add(found);
    }
    return !isNull(object);
  };
  // The heap keeps no text that is long or has spaces, but a key that is written out is exact.
  if (key.constant)
    tell({ kind: "constant", id: NONE, type: rules.typeOfConstant(key.constant), constant: key.constant });
  else site.watch(key, tell);
}

/** A mapping holds its keys, other than numbers and literals. */
export function keepKey(site: Site, mapping: Ref, object: HeapObject, key: Ref): void {
  if (typeOf(object)?.shape !== "mapping" || site.isLiteral(key)) return;
  site.watch(key, (found) => {
    if (typeOf(found)?.name !== BasicType.number) site.store(mapping, site.linker.keys.mappingKey, key, object);
  });
}
