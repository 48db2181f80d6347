import { NONE, Op, type Value } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key } from "../link/keys.ts";
import type { Address, InstructionEffects, Summary } from "./effects.ts";
import { isShared, type Place, type Places, RESULT, type Root } from "./places.ts";
import type { Trace } from "./trace.ts";

const keyOf = ({ root, path }: Address): string => `${root} ${path}`;

/** Gathers what a function's callers need to know of it. */
export class SummaryBuilder {
  changesAnyShared = false;
  private readonly changes = new Map<string, Address>();
  private readonly changedRoots = new Set<Root>();
  private readonly overwrites: { readonly instruction: Value; readonly address: Address }[] = [];
  /** The blocks that every path to a return goes through. */
  private readonly unavoidable: Uint8Array;

  constructor(
    private readonly trace: Trace,
    private readonly heap: Places,
  ) {
    const { body } = trace.routine;
    this.unavoidable = new Uint8Array(body.blockCount);
    let furthestJump = 0;
    for (let block = 0; block < body.blockCount; block++) {
      if (furthestJump <= block && trace.loopEnd[block] === NONE) this.unavoidable[block] = 1;
      const end = body.blockEnd(block);
      if (end > body.blockStart(block) && body.op(end - 1) === Op.return) break;
      for (let position = 0; position < body.successorCount(block); position++) {
        furthestJump = Math.max(furthestJump, body.successor(block, position));
      }
    }
  }

  alwaysRuns(block: number): boolean {
    return this.unavoidable[block] === 1;
  }

  change(root: Root, path: readonly Key[], below: readonly Key[] = []): void {
    const full = this.changes.size >= LIMITS.summaryEntries;
    if (full && isShared(root)) this.changesAnyShared ||= !this.changedRoots.has(root);
    else if (!full || !this.changedRoots.has(root)) {
      // The path only serves to find the caller's aliases; the write itself travels with its full path.
      const address = { root, path: [...path, ...below].slice(0, LIMITS.aliasDepth - 1) };
      this.changes.set(keyOf(address), address);
      this.changedRoots.add(root);
    }
  }

  overwrite(instruction: Value, address: Address): void {
    if (this.alwaysRuns(this.trace.routine.body.blockOf(instruction))) this.overwrites.push({ instruction, address });
  }

  finish(
    roots: ReadonlyMap<Root, Place>,
    results: readonly Place[],
    effects: ReadonlyMap<Value, InstructionEffects>,
  ): Summary {
    if (this.overwrites.length > 0) this.hideOverwritten(effects);
    const overwrites = new Map(this.overwrites.map(({ address }) => [keyOf(address), address]));
    return {
      changes: [...this.changes.values()],
      changesAnyShared: this.changesAnyShared,
      overwrites: [...overwrites.values()].slice(0, LIMITS.summaryEntries),
      aliases: this.aliases(roots, results),
    };
  }

  /** A caller never sees what is overwritten before the function returns, unless something throws in between. */
  private hideOverwritten(effects: ReadonlyMap<Value, InstructionEffects>): void {
    const { trace } = this;
    const { body } = trace.routine;
    const throwsBefore = new Int32Array(body.size + 1);
    for (let value = 0; value < body.size; value++) {
      const mayThrow = body.op(value) === Op.throw || body.op(value) === Op.call || trace.linksAt(value).length > 0;
      throwsBefore[value + 1] = throwsBefore[value] + (mayThrow ? 1 : 0);
    }
    for (const [written, { writes }] of effects) {
      const later = this.overwrites.filter(
        ({ instruction }) => instruction > written && throwsBefore[instruction] === throwsBefore[written + 1],
      );
      for (const target of later.length > 0 ? writes.flatMap(({ targets }) => targets) : []) {
        if (target.kind === "parameter")
          target.except = later
            .filter(({ address }) => address.root === target.index)
            .map(({ address }) => address.path);
      }
    }
  }

  /**
   * Walks what the caller can reach. An object that the function made is named by the first way to it, the result going
   * first; each other way to it, and each way to an object that the caller already had, is an alias.
   */
  private aliases(roots: ReadonlyMap<Root, Place>, results: readonly Place[]): Summary["aliases"] {
    const aliases = new Map<string, Summary["aliases"][number]>();
    const named = new Map<Place, Address>();
    const pending: [Place, Address][] = [];
    const meet = (place: Place, holder: Address): void => {
      const held = place.root === undefined ? named.get(place) : { root: place.root, path: place.path };
      if (!held) {
        named.set(place, holder);
        pending.push([place, holder]);
      } else if (held.path.length <= LIMITS.aliasDepth && keyOf(held) !== keyOf(holder)) {
        if (aliases.size < LIMITS.summaryEntries) aliases.set(`${keyOf(holder)} ${keyOf(held)}`, { holder, held });
        else this.heap.overflowed = true;
      }
    };
    const drain = (): void => {
      for (let next = pending.shift(); next; next = pending.shift()) {
        const [place, { root, path }] = next;
        if (path.length >= LIMITS.aliasDepth) continue;
        for (const [key, { original, stored, replaced }] of place.parts ?? []) {
          const address = { root, path: key === NONE ? path : [...path, key] };
          if (original && !replaced && place.root !== undefined) pending.push([original, address]);
          else if (original?.parts && !replaced) meet(original, address);
          for (const value of stored) meet(value, address);
        }
        for (const { source, copy, filter } of place.views ?? []) {
          const { keys } = this.trace.linker;
          if (copy !== place || source.root === undefined || filter.window === keys.mappingKey) continue;
          for (const key of filter.window === undefined ? [keys.anyElement, keys.anyMember] : [keys.anyElement]) {
            const original = source.parts?.get(key)?.original ?? this.heap.contents(source, key)[0];
            if (original) meet(original, { root, path: [...path, key] });
          }
        }
      }
    };
    for (const place of results) meet(place, { root: RESULT, path: [] });
    drain();
    for (const [root, place] of roots) pending.push([place, { root, path: [] }]);
    drain();
    return [...aliases.values()];
  }
}

/** The paths, up to two keys long, at which objects were stored in a place. */
export function storedPaths(place: Place): Key[][] {
  const below = (holder: Place): [Key, Place][] =>
    [...(holder.parts ?? [])].flatMap(([key, { stored }]) =>
      key === NONE ? [] : stored.map((value): [Key, Place] => [key, value]),
    );
  const paths = below(place).flatMap(([key, value]) => [[key], ...below(value).map(([inner]) => [key, inner])]);
  return paths.slice(0, LIMITS.summaryEntries);
}
