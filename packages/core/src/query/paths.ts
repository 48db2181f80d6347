/** Access paths as interned lists, and what edges do to them in either direction. */

import type { Transfer } from "../graph/transfer.ts";
import { NONE } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key, Keys } from "../link/keys.ts";
import { intoView, prefixed } from "../link/views.ts";
import { Column } from "../support/column.ts";
import { TupleTable } from "../support/tuple-table.ts";

/** A part of a value, and everything under it. */
export type Path = number;
export const WHOLE: Path = 0;

/** A whole value that is known to be a number or text, where the node may also be other things. It has no members. */
export const ATOM: Path = -2;

/** Runs of more keys than this would be too many to search. */
const KEYS_PER_RUN = 3;

export class Paths {
  /** Rows of parent and last key. Row n is path n + 1. */
  private readonly table = new TupleTable(2);
  private readonly lists: (readonly Key[])[] = [[]];
  private readonly applied = new TupleTable(3);
  private readonly results = new Column();
  private exact?: Paths;

  constructor(
    private readonly keys: Keys,
    private readonly transfers: readonly Transfer[],
    private readonly longest: number = LIMITS.pathLength,
    /** Beyond this many at one node, further ones are cut short, so that a recursive structure cannot multiply them. */
    readonly perNode: number = LIMITS.pathsPerNode,
  ) {}

  /** Paths that are never cut short, and so serve only to follow one witness. */
  unbounded(): Paths {
    this.exact ??= new Paths(this.keys, this.transfers, Infinity);
    return this.exact;
  }

  of(whole: readonly Key[], longest = this.longest): Path {
    const keys = whole.length > longest ? this.shortened(whole, longest) : whole;
    let path = WHOLE;
    for (let length = 1; length <= keys.length; length++) {
      path = this.table.id(path, keys[length - 1]) + 1;
      if (this.table.added) this.lists.push(keys.slice(0, length));
    }
    return path;
  }

  /** The last key says most about what is meant, so the keys before it become a run, unless they are too various. */
  private shortened(path: readonly Key[], longest: number): readonly Key[] {
    const { keys } = this;
    const isRun = (key: Key): boolean => keys.info(key).family === "run";
    const kept = Math.min(longest - 2, path.some(isRun) ? path.findIndex(isRun) : longest);
    const blurred = (key: Key): Key => (keys.info(key).family === "position" ? keys.anyElement : keys.strict(key));
    const middle = new Set<Key>();
    for (const key of path.slice(Math.max(0, kept), -1)) {
      const info = keys.info(key);
      for (const one of info.family === "run" ? info.keys : [blurred(key)]) middle.add(one);
    }
    if (longest > 2 && middle.size <= KEYS_PER_RUN)
      return [...path.slice(0, kept), keys.run(middle), blurred(path[path.length - 1])];
    return path.slice(0, path.some(isRun) ? Math.min(longest, path.findIndex(isRun)) : longest);
  }

  /** The path without its last key. */
  parentOf(path: Path): Path {
    return this.table.get(path - 1, 0);
  }

  keysOf(path: Path): readonly Key[] {
    return this.lists[path === ATOM ? WHOLE : path];
  }

  /** Whether a part lies under a member. */
  needsObject(path: Path): boolean {
    return path > WHOLE && this.isOfObject(this.lists[path][0]);
  }

  takesApart(transfer: number): boolean {
    return (this.transfers[transfer].pop?.length ?? 0) > 0;
  }

  private isOfObject(key: Key): boolean {
    const { family, loose, punned } = this.keys.info(key);
    return family === "member" && !loose && !punned;
  }

  /** Whether one of the two parts may lie within the other. */
  overlap(path: readonly Key[], other: readonly Key[]): boolean {
    return this.below(path, other) !== undefined;
  }

  /** The path at the other end of an edge, or `NONE` if this part does not cross it. */
  cross(transfer: number, path: Path, forward: boolean): Path {
    if (transfer === 0) return path;
    if (path === ATOM) {
      const { pop, window, derive } = this.transfers[transfer];
      const first = pop?.[0] ?? window;
      if (first !== undefined && this.isOfObject(first)) return NONE;
      const crossed = this.cross(transfer, WHOLE, forward);
      return crossed === WHOLE && !derive && first === undefined ? ATOM : crossed;
    }
    const id = this.applied.id(transfer, path, forward ? 1 : 0);
    if (this.applied.added) {
      const keys = this.apply(this.transfers[transfer], this.keysOf(path), forward);
      this.results.push(keys ? this.of(keys) : NONE);
    }
    return this.results.get(id);
  }

  private apply(transfer: Transfer, path: readonly Key[], forward: boolean): readonly Key[] | undefined {
    const { keys } = this;
    const { pop = [], push = [], derive, window, offset = 0, except = [], partsOnly } = transfer;
    const [taken, put] = forward ? [pop, push] : [push, pop];
    const inside = this.below(path, taken);
    if (!inside) return undefined;
    const excluded = (part: readonly Key[]): boolean =>
      except.some((gone) => gone.length <= part.length && gone.every((key, at) => keys.covers(key, part[at])));
    let rest = derive ? [] : inside;
    if (forward && (excluded(inside) || (partsOnly && rest.length === 0))) return undefined;
    if (window !== undefined && this.startsWithRun(rest)) {
      if (!this.pastRun(rest, window)) return undefined;
    } else if (window !== undefined) {
      const near = forward ? window : keys.moved(window, window, offset);
      if (rest.length > 0 && !keys.overlap(rest[0], near)) return undefined;
      rest = [keys.moved(rest[0] ?? near, near, forward ? offset : -offset), ...rest.slice(1)];
    }
    return !forward && excluded(rest) ? undefined : prefixed(keys, put, rest);
  }

  /** What is left of a path within the part at `taken`, unless it lies elsewhere. */
  private below(path: readonly Key[], taken: readonly Key[]): readonly Key[] | undefined {
    let rest: readonly Key[] | undefined = path;
    for (const key of taken) {
      if (!rest?.length) break;
      const view = this.keys.viewInfo(key);
      if (!this.startsWithRun(rest))
        rest = view ? intoView(this.keys, view, rest) : this.keys.overlap(rest[0], key) ? rest.slice(1) : undefined;
      else if (!view) rest = this.pastRun(rest, key);
      else if (view.member !== undefined) rest = [];
    }
    return rest;
  }

  private startsWithRun(path: readonly Key[]): boolean {
    return path.length > 0 && this.keys.info(path[0]).family === "run";
  }

  /** A key may be one of the run, or the one after it. If it may be either, only the whole covers both. */
  private pastRun(path: readonly Key[], key: Key): readonly Key[] | undefined {
    const { keys } = this;
    const run = keys.info(path[0]);
    const stays = run.family === "run" && run.keys.some((one) => keys.overlap(one, key));
    const leaves = path.length < 2 || keys.overlap(path[1], key);
    return leaves ? (stays ? [] : path.slice(2)) : stays ? path : undefined;
  }
}
