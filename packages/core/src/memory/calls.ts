/** Applies the summaries of the functions that one instruction calls. */

import { NONE } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import { type Link, Outcome, Step, Sureness } from "../link/record.ts";
import type { Slot } from "../link/routine.ts";
import { type Address, type Alias, type Callee, isSamePath, type KeyPath, type Summary } from "./effects.ts";
import { isShared, type Place, RESULT } from "./places.ts";
import { Nature } from "./trace.ts";
import { NOWHERE, type Values } from "./values.ts";

/** What the callees write into one of the values that they are given. */
export interface Written {
  readonly slot: Slot;
  readonly paths: KeyPath[];
  readonly callees: Callee[];
}

const NOT_ONLY_CALLS =
  (1 << Outcome.guessed) | (1 << Outcome.modelled) | (1 << Outcome.outside) | (1 << Outcome.unresolved);

export class Calls {
  constructor(
    private readonly values: Values,
    private readonly links: readonly Link[],
    private readonly summaryOf: (routine: number) => Summary,
  ) {}

  /** By value, so that its targets are found once for all callees. */
  written(): Written[] {
    const written: Written[] = [];
    for (const link of this.links) {
      this.summaryOf(link.callee).changes.forEach((paths, parameter) => {
        const slot = link.bindings[parameter];
        if (!paths || slot === NONE) return;
        let entry = written.find((other) => other.slot === slot);
        if (!entry) {
          entry = { slot, paths: [], callees: [] };
          written.push(entry);
        }
        entry.callees.push({ link, parameter });
        for (const path of paths) {
          if (entry.paths.length < LIMITS.summaryEntries && !entry.paths.some((other) => isSamePath(other, path)))
            entry.paths.push(path);
        }
      });
    }
    return written;
  }

  /** Forgets what the changed objects were sure to hold, and takes over the aliases that the callees make. */
  relate(written: readonly Written[]): void {
    const { values, links } = this;
    for (const { slot, paths } of written) {
      for (const path of paths) {
        let places = values.of(slot);
        for (const key of path) places = values.heap.known(places, key);
        for (const place of places) values.heap.unsettle(place);
      }
    }
    const isOneOfMany = links.length > LIMITS.summarisedTargets;
    const applied: Address[] = [];
    for (const link of links) {
      if (link.result !== NONE && values.isMutable(link.result)) values.assign(link.result, [values.own(link.result)]);
      // An alias that rests on a guess would spread every later write on that guess.
      if (link.sureness === Sureness.guessed || values.heap.exhausted) continue;
      const resultIsLost = link.result !== NONE && values.trace.natureOf(link.result) === Nature.lost;
      for (const alias of this.summaryOf(link.callee).aliases) {
        if ((isOneOfMany && !isPlain(alias)) || (resultIsLost && alias.holder.root === RESULT)) continue;
        if (links.length === 1 || isFirst(applied, link, alias)) this.apply(link, alias);
      }
    }
  }

  /** Tells of the pairs of parameters that a callee that changes something is given one object for. */
  findTwins(report: (link: Link, first: number, second: number) => void): void {
    const { values } = this;
    for (const link of this.links) {
      const { bindings } = link;
      if (bindings.length < 2 || this.summaryOf(link.callee).changes.length === 0) continue;
      for (let second = 1; second < bindings.length; second++) {
        const places = values.of(bindings[second]);
        for (let first = 0; first < second && places.length > 0; first++) {
          const shared = values.of(bindings[first]).some((place) => places.includes(place));
          if (shared && (values.isCertain(bindings[second]) || values.isCertain(bindings[first])))
            report(link, first, second);
        }
      }
    }
  }

  /** What every callee overwrites, unless the call may be cut short or may be of something else. */
  overwritten(steps: readonly number[]): { slot: Slot; path: KeyPath }[] {
    const { links, values } = this;
    const { linker, routine } = values.trace;
    const overwrites = (link: Link): readonly Address[] => this.summaryOf(link.callee).overwrites;
    const [first] = links;
    if (overwrites(first).length === 0 || routine.body.catcher(values.block) !== NONE || first.constructs) return [];
    if (linker.outcomes.at(routine.firstPlace + values.instruction) & NOT_ONLY_CALLS) return [];
    if (links.some(({ kind }) => kind !== "call") || steps.some((step) => linker.steps.kind(step) === Step.replace))
      return [];
    return overwrites(first).flatMap(({ root, path }) => {
      const slot = first.bindings[root];
      const agrees = (link: Link): boolean =>
        overwrites(link).some((other) => link.bindings[other.root] === slot && isSamePath(other.path, path));
      return slot !== NONE && links.every(agrees) ? [{ slot, path }] : [];
    });
  }

  private apply(link: Link, { holder, held, tangible }: Alias): void {
    const { values } = this;
    const keepsArgument = held.root >= 0 && held.path.length === 0 && holder.path.length > 0;
    if (keepsArgument && values.worthKeeping(link.bindings[held.root]).length === 0) return;
    const places = this.resolve(link, held.root, held.path);
    if (places.length === 0) return;
    if (tangible) for (const place of places) place.tangible = true;
    const key = holder.path.at(-1);
    if (key !== undefined) {
      for (const place of this.resolve(link, holder.root, holder.path.slice(0, -1))) values.store(place, key, places);
    } else if (isShared(holder.root)) values.store(values.root(holder.root), NONE, places);
    else if (link.result !== NONE) values.assign(link.result, places);
  }

  private resolve(link: Link, root: Address["root"], path: KeyPath): readonly Place[] {
    const { values } = this;
    if (isShared(root)) return values.heap.at([values.root(root)], path);
    const slot = slotOf(link, root);
    return slot === NONE ? NOWHERE : values.heap.at(values.of(slot), path);
  }
}

const slotOf = (link: Link, root: Address["root"]): Slot =>
  root >= 0 ? link.bindings[root] : root === RESULT ? link.result : root;

/** It says what the result is, or where an argument is kept. */
function isPlain({ holder, held }: Alias): boolean {
  return (holder.root === RESULT && holder.path.length === 0) || (held.root >= 0 && held.path.length === 0);
}

/** Overrides of one method mostly say the same. `applied` holds pairs of addresses in the caller's slots. */
function isFirst(applied: Address[], link: Link, { holder, held }: Alias): boolean {
  const [outer, inner] = [slotOf(link, holder.root), slotOf(link, held.root)];
  for (let at = 0; at < applied.length; at += 2) {
    if (applied[at].root !== outer || applied[at + 1].root !== inner) continue;
    if (isSamePath(applied[at].path, holder.path) && isSamePath(applied[at + 1].path, held.path)) return false;
  }
  applied.push({ root: outer, path: holder.path }, { root: inner, path: held.path });
  return true;
}
