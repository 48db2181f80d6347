/** Finds where a write shows: in the values that are its object or hold it, in parameters, and in shared fields. */

import { Op } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key } from "../link/keys.ts";
import type { Slot } from "../link/routine.ts";
import { HIDDEN_VALUES, isPrefix, type KeyPath, type Target } from "./effects.ts";
import { holdersOf } from "./holders.ts";
import { isShared, type Place, type Root, sharedField } from "./places.ts";
import type { SummaryBuilder } from "./summary.ts";
import type { Twins } from "./twins.ts";
import { NOWHERE, type Values } from "./values.ts";

export const ITSELF: KeyPath = [];
export const HERE: readonly KeyPath[] = [ITSELF];

/** The targets of one write. */
export class Targets {
  readonly found: Target[] = [];
  /** The write is into the object itself, and into none that it holds. */
  private isShallow = false;

  constructor(
    private readonly values: Values,
    private readonly twins: Twins,
    /** Where to note that a parameter or a shared field changes. Absent for a write that only takes away. */
    private readonly summary?: SummaryBuilder,
  ) {}

  /** For a write into the objects at some paths below a value. */
  ofValue(slot: Slot, paths: readonly KeyPath[], places = this.values.of(slot)): Target[] {
    const { values } = this;
    this.isShallow = paths === HERE;
    const subject = values.trace.subject(slot);
    // Even a value that cannot change takes the step, if this instruction is what makes it.
    const takes = places.length > 0 || values.trace.definer(subject) === values.instruction;
    // A variable that is written into has a new state even if nothing reads it.
    const { body } = values.trace.routine;
    const isNamed = subject < body.size && body.op(subject) !== Op.readName && body.variable(subject) !== undefined;
    if (takes && (isNamed || values.isVisible(subject))) this.add("value", subject, ITSELF, ITSELF, true);
    this.descend(places, NOWHERE, ITSELF, paths, values.isCertain(slot));
    return this.found;
  }

  /** For a write that other code makes through a shared field. */
  ofShared(root: Root, paths: readonly KeyPath[]): Target[] {
    const place = this.values.root(root);
    this.descend([place, ...this.values.heap.published(place)], NOWHERE, ITSELF, paths, false);
    return this.found;
  }

  /** Each object on the way down is visited once, however many of the paths pass through it. */
  private descend(
    places: readonly Place[],
    above: readonly Place[],
    pop: KeyPath,
    paths: readonly KeyPath[],
    certain: boolean,
  ): void {
    const { heap } = this.values;
    for (const place of places) {
      const { found, isCut } = holdersOf(this.values, place, above);
      if (isCut) this.addLost("value", HIDDEN_VALUES);
      for (const { place: holder, path: push, certain: only, published, lost } of found) {
        if (lost) {
          this.lose(holder, published);
          continue;
        }
        this.inValues(holder, pop, push, certain && only);
        const { root } = holder;
        if (root === undefined || holder.parent) continue;
        if (!published) this.summary?.change(root, push, paths, pop.length);
        if (isShared(root)) this.add(published ? "published" : "through", sharedField(root), pop, push, false);
        else this.add("parameter", root, pop, push, certain && only);
        if (!published && !heap.exhausted) this.inTwins(root, pop, push);
      }
    }
    if (paths === HERE) return;
    for (let at = 0; at < paths.length && !heap.exhausted; at++) {
      const depth = pop.length;
      if (paths[at].length <= depth) continue;
      const key = paths[at][depth];
      if (firstThrough(paths, depth, key) < at) continue;
      const next = heap.known(places, key);
      if (next.length > 0) this.descend(next, places, pop.concat(key), allThrough(paths, depth, key), false);
    }
  }

  private inValues(place: Place, pop: KeyPath, push: KeyPath, certain: boolean, when?: readonly number[]): void {
    const { values } = this;
    if (place.values.length === 0) return;
    for (const value of values.visibleAt(place)) {
      if (this.found.length < LIMITS.targetsPerWrite)
        this.add("value", value, pop, push, certain && values.isCertain(value), when);
      else {
        values.heap.hidden.add(place);
        this.addLost("value", HIDDEN_VALUES);
      }
    }
  }

  /** A name under which the write shows somehow, and which it reaches in no nearer way, gets a gap and a guessed edge. */
  private lose(holder: Place, published: boolean): void {
    for (const value of this.values.visibleAt(holder)) this.addLost("value", value);
    const { root, parent } = holder;
    if (root === undefined || parent || published) return;
    this.summary?.change(root, ITSELF, HERE, 0);
    this.addLost(isShared(root) ? "through" : "parameter", isShared(root) ? sharedField(root) : root);
  }

  private addLost(kind: Target["kind"], index: number): void {
    for (const other of this.found) if (other.kind === kind && other.index === index) return;
    this.values.heap.overflowed = true;
    this.found.push({
      kind,
      index,
      pop: ITSELF,
      push: ITSELF,
      certain: false,
      when: undefined,
      except: undefined,
      lost: true,
    });
  }

  /** The object written may have a second way to it that was there before the function began. */
  private inTwins(root: Root, pop: KeyPath, push: KeyPath): void {
    const { values } = this;
    const { keys } = values.trace.linker;
    for (const { from, to, instances } of this.twins.of(root)) {
      if (!from.path.every((key, at) => at >= push.length || keys.overlap(key, push[at]))) continue;
      if (this.isShallow && from.path.length > push.length) continue;
      const taken = from.path.length > push.length ? [...pop, ...from.path.slice(push.length)] : pop;
      const put = [...to.path, ...push.slice(from.path.length)];
      let places: readonly Place[] = [values.root(to.root)];
      for (let depth = 0; depth <= put.length && places.length > 0; depth++) {
        for (const place of places) this.inValues(place, taken, put.slice(depth), false, instances);
        if (depth < put.length) places = values.heap.known(places, put[depth]);
      }
      if (isShared(to.root)) this.add("through", sharedField(to.root), taken, put, false, instances);
    }
  }

  private add(
    kind: Target["kind"],
    index: number,
    pop: KeyPath,
    push: KeyPath,
    certain: boolean,
    when?: readonly number[],
  ): void {
    for (const other of this.found) {
      const sameTarget =
        other.kind === kind && other.index === index && !other.lost && (!other.when || other.when === when);
      if (sameTarget && covers(other, pop, push)) return;
    }
    this.found.push({ kind, index, pop, push, certain, when, except: undefined, lost: false });
  }
}

/** A target that takes a larger part, and puts it in the matching place, has the smaller part covered. */
function covers(target: Target, pop: KeyPath, push: KeyPath): boolean {
  const extra = pop.length - target.pop.length;
  if (extra < 0 || target.push.length + extra !== push.length) return false;
  if (!isPrefix(target.pop, pop) || !isPrefix(target.push, push)) return false;
  for (let at = 0; at < extra; at++) if (push[target.push.length + at] !== pop[target.pop.length + at]) return false;
  return true;
}

function firstThrough(paths: readonly KeyPath[], depth: number, key: Key): number {
  let at = 0;
  while (paths[at].length <= depth || paths[at][depth] !== key) at++;
  return at;
}

const allThrough = (paths: readonly KeyPath[], depth: number, key: Key): KeyPath[] =>
  paths.filter((path) => path.length > depth && path[depth] === key);
