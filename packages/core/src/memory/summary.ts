import { NONE, Op, type Value } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key } from "../link/keys.ts";
import { canChange, type HeapObject } from "../link/objects.ts";
import {
  type Address,
  type Alias,
  type InstructionEffects,
  isSameAddress,
  isSamePath,
  type KeyPath,
  type Summary,
} from "./effects.ts";
import { isShared, type Place, type Places, RESULT, type Root } from "./places.ts";
import type { Trace } from "./trace.ts";

/** Gathers what a function's callers need to know of it. */
export class SummaryBuilder {
  private readonly changes: (KeyPath[] | undefined)[] = [];
  private changedShared: Root[] | "any" = [];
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

  /** Notes a write into the objects at `above`, followed by what is left of each of `paths` after `skipped` keys. */
  change(root: Root, above: KeyPath, paths: readonly KeyPath[], skipped: number): void {
    if (isShared(root)) {
      this.changeShared([root]);
      return;
    }
    this.changes[root] ??= [];
    const known = this.changes[root];
    for (const below of paths) {
      if (known.length >= LIMITS.changesPerRoot) return;
      // The path only serves to find the caller's aliases; the write itself travels with its full path.
      const path = above.concat(below.slice(skipped)).slice(0, LIMITS.aliasDepth - 1);
      if (!known.some((other) => isSamePath(other, path))) known.push(path);
    }
  }

  changeShared(roots: Summary["changedShared"]): void {
    const known = this.changedShared;
    if (known === "any") return;
    for (const root of roots === "any" ? [] : roots) if (!known.includes(root)) known.push(root);
    if (roots === "any" || known.length > LIMITS.summaryEntries) this.changedShared = "any";
  }

  overwrite(instruction: Value, address: Address): void {
    const { routine } = this.trace;
    if (this.alwaysRuns(routine.body.blockOf(instruction)) && !routine.runsLater)
      this.overwrites.push({ instruction, address });
  }

  finish(
    roots: ReadonlyMap<Root, Place>,
    results: readonly Place[],
    effects: ReadonlyMap<Value, InstructionEffects>,
  ): Summary {
    if (this.overwrites.length > 0) this.hideOverwritten(effects);
    const overwrites: Address[] = [];
    for (const { address } of this.overwrites) {
      if (overwrites.length < LIMITS.summaryEntries && !overwrites.some((other) => isSameAddress(other, address)))
        overwrites.push(address);
    }
    return {
      changes: this.changes,
      changedShared: this.changedShared,
      overwrites,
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

  /** Whether the linker knows of an object that can be written into among the parts of a place. */
  private holdsTangible({ values }: Place): boolean {
    const { heap, solver, lengthKey } = this.trace.linker;
    const holds = (object: HeapObject): boolean =>
      [...(heap.writtenFields(object) ?? [])].some(
        ([key, cell]) => key !== lengthKey && solver.objects(cell).some(canChange),
      );
    return values.slice(0, 2).some((value) => this.trace.objects(value).some(holds));
  }

  /**
   * Walks what the caller can reach. An object that the function made is named by the first way to it, the result going
   * first; each other way to it, and each way to an object that the caller already had, is an alias.
   */
  private aliases(roots: ReadonlyMap<Root, Place>, results: readonly Place[]): Alias[] {
    const aliases: Alias[] = [];
    const named = new Map<Place, Address>();
    const pending: [Place, Address][] = [];
    const { keys } = this.trace.linker;
    /** A pointer into an object that the function made waits until that object has a name. */
    const pointers: [Place, Address][] = [];
    const addressOf = (place: Place): Address | undefined => {
      if (place.root !== undefined) return { root: place.root, path: place.path };
      const whole = place.parent && keys.viewInfo(place.key) && named.get(place.parent);
      return whole ? { root: whole.root, path: [...whole.path, place.key] } : named.get(place);
    };
    const meet = (place: Place, holder: Address, mayWait = true): void => {
      const held = addressOf(place);
      if (!held && mayWait && keys.viewInfo(place.key)) pointers.push([place, holder]);
      else if (!held) {
        named.set(place, holder);
        pending.push([place, holder]);
      } else if (!isSameAddress(holder, held) && isWorthTelling(holder, held, place)) {
        if (aliases.some((other) => isSameAddress(other.holder, holder) && isSameAddress(other.held, held))) return;
        if (aliases.length < LIMITS.summaryEntries) aliases.push({ holder, held, tangible: place.tangible });
        else this.heap.overflowed = true;
      }
    };
    let drained = 0;
    const drain = (): void => {
      while (drained < pending.length) {
        const [place, { root, path }] = pending[drained++];
        if (path.length >= LIMITS.aliasDepth) continue;
        for (const [key, { original, stored, replaced }] of place.parts ?? []) {
          if (keys.viewInfo(key)) continue;
          const address = { root, path: key === NONE ? path : [...path, key] };
          if (original && !replaced && place.root !== undefined) pending.push([original, address]);
          else if (original?.parts && !replaced) meet(original, address);
          for (const value of stored) meet(value, address);
        }
        for (const { source, copy, filter } of place.views ?? []) {
          // What the function has put into an object of its own is in the copy too.
          const isOwnCopy = copy === place && source.root === undefined && filter.window === undefined;
          for (const [key, { stored }] of isOwnCopy ? (source.parts ?? []) : [])
            for (const value of stored) meet(value, { root, path: [...path, key] });
          if (
            copy !== place ||
            source.root === undefined ||
            !keys.overlap(filter.window ?? keys.anyElement, keys.anyElement)
          )
            continue;
          const [element] = this.heap.contents(source, keys.anyElement);
          if (!element) continue;
          element.tangible ||= this.holdsTangible(source);
          meet(element, { root, path: [...path, keys.anyElement] });
        }
      }
    };
    for (const place of results) meet(place, { root: RESULT, path: [] });
    drain();
    for (const [root, place] of roots) pending.push([place, { root, path: [] }]);
    drain();
    for (const [place, holder] of pointers) meet(place, holder, false);
    // So many aliases are mostly blur, which would multiply in every caller.
    return aliases.length < LIMITS.summaryEntries ? aliases : aliases.filter(isOfArgument);
  }
}

/** Adds the paths, up to two keys long, at which objects were stored in a place. */
export function addStoredPaths({ parts }: Place, paths: KeyPath[]): void {
  const most = paths.length + LIMITS.summaryEntries;
  const isStored = (key: Key, stored: readonly Place[]) => key !== NONE && stored.length > 0 && paths.length < most;
  parts?.forEach(({ stored }, key) => {
    if (!isStored(key, stored)) return;
    paths.push([key]);
    for (const value of stored)
      value.parts?.forEach((inner, below) => {
        if (isStored(below, inner.stored)) paths.push([key, below]);
      });
  });
}

/**
 * Nearly every copy of one field to another makes an alias, nearly none is written through afterwards, and each one that
 * is reported multiplies in the callers. So a caller hears of what the function gives back and of where it keeps its
 * arguments, and of other aliases only if they are shallow and of an object that is known to be writable.
 */
function isWorthTelling(holder: Address, held: Address, place: Place): boolean {
  const depth = holder.path.length + held.path.length;
  if (holder.root === held.root && depth <= 2 && held.path.length === 0) return true;
  if (holder.root === held.root)
    return place.root === undefined && place.tangible && depth <= (holder.root === RESULT ? 4 : 2);
  if (holder.path.length === 0) return depth <= LIMITS.aliasDepth && (place.tangible || !isShared(held.root));
  if (held.path.length === 0 && held.root >= RESULT)
    return depth <= LIMITS.aliasDepth - (isShared(holder.root) ? 1 : 0);
  return place.tangible && depth <= 2 && !isShared(holder.root) && (held.path.length === 0 || !isShared(held.root));
}

/** It says which of its arguments a function gives back, or where it keeps one. */
function isOfArgument({ holder, held }: Alias): boolean {
  return held.root >= 0 && held.path.length + holder.path.length <= 1;
}
