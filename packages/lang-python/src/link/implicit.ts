/**
 * Special methods that run with no operator of their own: in a test of truth, for a key, or on the parts of a container.
 *
 * Such places are everywhere and the methods are rare, so nothing is watched in a program that defines none, and no step
 * is recorded until an object that has one arrives.
 */
import {
  type Arguments,
  type ClassObject,
  type HeapObject,
  type Key,
  ownerOf,
  type Ref,
  type Site,
  Step,
  typeOf,
} from "@dtg/core/kit";
import { callSpecial, mayDefine } from "./members.ts";
import type { Python } from "./python.ts";

/** Containers are looked into this deep, which reaches the members of the pairs in a list. */
const NESTING = 2;

export const NO_ARGUMENTS: Arguments = { positional: [] };

/** Whether an instance of one of the project's classes may have any of these methods. */
export function hasSpecial(py: Python, object: HeapObject, names: readonly string[]): boolean {
  const type = typeOf(object);
  return type?.definition !== undefined && names.some((name) => mayDefine(py, object, type, name));
}

/** Calls the first of the methods that the object's class has, and those before it that a subclass may add. Gives its owner. */
export function callFirst(
  py: Python,
  site: Site,
  base: Ref,
  object: HeapObject,
  names: readonly string[],
  argumentsFor: (name: string) => Arguments,
  result?: Ref,
): ClassObject | undefined {
  const type = typeOf(object);
  for (const name of names) {
    callSpecial(py, site, base, object, name, argumentsFor(name), result);
    const owner = type && ownerOf(type, name);
    if (owner) return owner;
  }
  return undefined;
}

const TRUTH = ["__bool__", "__len__"];

/** `bool(value)`. What the method says goes into `verdict`, if there is one. */
export function testTruth(py: Python, site: Site, value: Ref, verdict?: Ref): void {
  if (value.constant || !py.definesAny(TRUTH)) return;
  site.watch(value, (object) => {
    if (!hasSpecial(py, object, TRUTH)) return;
    const said = verdict && site.temporary("truth");
    callFirst(py, site, value, object, TRUTH, () => NO_ARGUMENTS, said);
    if (said && verdict) site.derive(said, verdict);
  });
}

/** An object within a container. Its functions record the steps that lead to it. */
export interface Part {
  readonly site: Site;
  readonly object: HeapObject;
  value(): Ref;
  /** What another container has in the same place. */
  matching(other: Ref): Ref;
}

/** A value taken as a part of itself. */
export function whole(site: Site, value: Ref, object: HeapObject): Part {
  return { site, object, value: () => value, matching: (other) => other };
}

/** Tells of the objects within a built-in container, unless its class overrides the method that would go through them. */
export function watchParts(holder: Part, method: string, use: (part: Part) => void, depth = NESTING): void {
  const { object } = holder;
  if (object.kind !== "data" || object.untracked || ownerOf(object.type, method)?.definition) return;
  const { shape } = object.type;
  if (shape === "scalar" || shape === "object") return;
  const { heap, keys } = holder.site.linker;
  const visit = (key: Key, tag: string): void => {
    const site = holder.site.sub(tag);
    if (!site.first(object.id)) return;
    site.watchCell(heap.view(object, key), (inner) => {
      if (inner.kind !== "data") return;
      const value = (): Ref => {
        const element = site.temporary("element");
        site.step(Step.load, holder.value().slot, element.slot, key);
        site.add(element, inner);
        return element;
      };
      const matching = (other: Ref): Ref => {
        const element = site.temporary("other");
        if (site.first(0)) site.load(holder.matching(other), key, element);
        return element;
      };
      const part = { site, object: inner, value, matching };
      use(part);
      if (depth > 1) watchParts(part, method, use, depth - 1);
    });
  };
  visit(keys.anyElement, "elements");
  if (shape === "mapping") visit(keys.mappingKey, "keys");
}

const HASH = ["__hash__"];

/** `hash(value)`, which for a tuple hashes its elements. What the methods say goes into `hashed`, if there is one. */
export function takeHash(py: Python, site: Site, value: Ref, hashed?: Ref): void {
  watchHashed(py, site, value, (part) => {
    const said = hashed && part.site.temporary("hash");
    callSpecial(py, part.site, part.value(), part.object, "__hash__", NO_ARGUMENTS, said);
    if (said && hashed) part.site.derive(said, hashed);
  });
}

/** Finds the place of a key in a dict or a set. A key that is there already came the same way, so it stands for both. */
export function findKey(py: Python, site: Site, key: Ref): void {
  watchHashed(py, site, key, ({ site: own, object, value }) => {
    callSpecial(py, own, value(), object, "__hash__", NO_ARGUMENTS);
    callSpecial(py, own, value(), object, "__eq__", { positional: [own.narrow(value(), object)] });
  });
}

function watchHashed(py: Python, site: Site, value: Ref, use: (part: Part) => void): void {
  if (value.constant || !py.definesAny(HASH)) return;
  const own = site.sub(`hash ${value.slot}`);
  if (!own.first(value.cell)) return;
  const visit = (part: Part): void => {
    if (hasSpecial(py, part.object, HASH)) use(part);
  };
  own.watch(value, (object) => {
    const part = whole(own, value, object);
    visit(part);
    if (isHashedByParts(py, object)) watchParts(part, "__hash__", visit);
  });
}

function isHashedByParts(py: Python, object: HeapObject): boolean {
  return typeOf(object)?.order.some((base) => base === py.types.tuple || base.name === "builtins.frozenset") ?? false;
}
