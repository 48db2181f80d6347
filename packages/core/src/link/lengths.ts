/**
 * A sequence keeps the set of lengths that it may have, in a field of its own, so that concatenation and negative
 * indices land on the right positions. Lengths are integer constants; anything else in that field says what is left of
 * the knowledge.
 */
import { Literal, NONE } from "../ir/unit.ts";
import { FAR } from "./keys.ts";
import { type HeapObject, UNKNOWN, WIDENED } from "./objects.ts";
import type { Ref, Site } from "./site.ts";

/** `grown` is longer than another of the lengths, with the earlier positions in place. `unknown` is any length. */
export type Length = number | "grown" | "unknown";

export function integerOf(object: HeapObject): number | undefined {
  if (object.kind !== "constant" || object.constant.literal !== Literal.integer) return undefined;
  const value = Number(object.constant.text);
  return Math.abs(value) < FAR / 2 ? value : undefined;
}

export function isSequence(object: HeapObject): boolean {
  return object.kind === "data" && object.type.shape === "sequence" && !object.untracked;
}

export function addLength(site: Site, object: HeapObject, length: Length): void {
  if (!isSequence(object)) return;
  const { heap, solver, lengthKey } = site.linker;
  const cell = heap.field(object, lengthKey);
  if (typeof length === "number") solver.include(site.integer(length).cell, cell);
  else solver.add(cell, length === "grown" ? UNKNOWN : WIDENED);
}

/** Tells of each length that an object may have. */
export function watchLength(site: Site, object: HeapObject, watcher: (length: Length) => void): void {
  if (!isSequence(object) || (object.kind === "data" && object.standIn)) {
    watcher("unknown");
    return;
  }
  const { heap, solver, lengthKey } = site.linker;
  solver.watch(heap.field(object, lengthKey), (length) => {
    watcher(integerOf(length) ?? (length === UNKNOWN ? "grown" : "unknown"));
    // Having grown says nothing of where from.
    return length !== UNKNOWN;
  });
}

/** Tells once of each length that any object of a value may have. */
export function watchLengths(site: Site, value: Ref, watcher: (length: Length) => void): void {
  const seen: Length[] = [];
  const tell = (length: Length): void => {
    if (seen.includes(length)) return;
    seen.push(length);
    watcher(length);
  };
  site.watch(value, (object) => {
    if (object.kind === "constant" && object.constant.literal === Literal.null) return false;
    return watchLength(site, object, tell);
  });
}

/** Adds a new last element to a sequence, or one more element to any other collection. */
export function append(site: Site, sequence: Ref, element: Ref): void {
  const { keys } = site.linker;
  watchLengths(site, sequence, (length) => {
    if (length !== "grown") site.store(sequence, length === "unknown" ? keys.anyElement : keys.range(length), element);
  });
  setLength(site, sequence, "grown");
}

export function setLength(site: Site, sequence: Ref, length: Length): void {
  if (sequence.cell !== NONE) site.watch(sequence, (object) => addLength(site, object, length));
}
