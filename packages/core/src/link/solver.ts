/**
 * Inclusion-based points-to propagation (Andersen 1994), with difference propagation (Pearce, Kelly and Hankin 2004).
 *
 * A cell is a set of objects. An edge makes one cell include another; a watcher is told of each object of a cell once,
 * and typically adds more edges. Sets are bounded: one that outgrows its limit is replaced by a coarser one. So each
 * edge carries a bounded number of objects, which is why cycles need no collapsing.
 */

import { Literal, NONE } from "../ir/unit.ts";
import { LIMITS, type SetLimits } from "../limits.ts";
import { Column } from "../support/column.ts";
import { appended } from "../support/groups.ts";
import { related } from "./classes.ts";
import { type Cell, type HeapObject, isNull, isVague, NOTHING, typeOf, WIDENED } from "./objects.ts";

/** Returns false if the object was of no use, so that `NOTHING` is still due. */
export type Watcher = (object: HeapObject) => unknown;

/** Objects are counted, and widened, by family, so that many strings do not blur the functions beside them. */
const Family = { string: 0, number: 1, instance: 2, definition: 3, class: 4, exempt: 5 } as const;
type Family = (typeof Family)[keyof typeof Family];

// A cell's state has two bits of widening level for each family, then these flags.
const LEVELS = (1 << 10) - 1;
const QUEUED = 1 << 10;
const DECLARED = 1 << 11;
const FILTERED = 1 << 12;
const HAS_WIDENED = 1 << 13;
const SATURATED = 1 << 14;
const SEALED = 1 << 15;
const REPEATED = 1 << 16;

/** The coarsest widening level, at which a family becomes `WIDENED`. */
export const TOP_LEVEL = 3;

export interface Widening {
  /** @internal What stands for an object at a level from 1 to `TOP_LEVEL`. A saturated cell drops objects at the top level. */
  coarsen(object: HeapObject, level: number): HeapObject;
}

const SMALL_SET = 8;
const NO_CELLS: readonly Cell[] = [];
const NO_OBJECTS: readonly HeapObject[] = [];

export class Solver {
  private readonly sets: (HeapObject | HeapObject[] | undefined)[] = [];
  /** How many of a cell's objects its listeners have had. */
  private readonly sent = new Column();
  private readonly state = new Column();
  private readonly firstListener = new Column();
  private nextListener = new Column();
  /** A cell, or the complement of a watcher's index. */
  private listener = new Column();
  private readonly watchers: (Watcher | undefined)[] = [];
  private satisfied = new Column();
  private owners = new Column();
  private readonly missed: Cell[] = [];
  private nextToRelease = 0;
  private nextToStarve = 0;
  private readonly declarations = new Map<Cell, () => readonly HeapObject[]>();
  private queue: Cell[] = [];

  /** By family. */
  private readonly limits: readonly number[];

  /** @internal */
  constructor(
    private readonly widening: Widening,
    private readonly bounds: SetLimits,
  ) {
    const { stringsPerValue, numbersPerValue, definitionsPerValue } = LIMITS;
    this.limits = [
      stringsPerValue,
      numbersPerValue,
      bounds.objectsPerValue,
      definitionsPerValue,
      bounds.objectsPerValue,
    ];
  }

  /** @internal Makes room for this many cells, and as many listeners. */
  reserve(count: number): void {
    for (const column of [this.sent, this.state, this.firstListener, this.nextListener, this.listener])
      column.reserve(count);
  }

  /** Makes `count` consecutive cells and gives the first. */
  newCells(count = 1): Cell {
    for (let made = 0; made < count; made++) this.sets.push(undefined);
    this.sent.extend(count, 0);
    this.state.extend(count, 0);
    return this.firstListener.extend(count, NONE);
  }

  objects(cell: Cell): readonly HeapObject[] {
    const set = this.sets[cell];
    return set === undefined ? NO_OBJECTS : Array.isArray(set) ? set : [set];
  }

  /** Where the cell would hold something vague, it holds the objects of its declared type instead. */
  declare(cell: Cell, objects: () => readonly HeapObject[], filters = true): void {
    this.declarations.set(cell, objects);
    this.state.data[cell] |= filters ? DECLARED | FILTERED : DECLARED;
  }

  add(cell: Cell, object: HeapObject): void {
    const state = this.state.data[cell];
    if (state & SATURATED || (state & HAS_WIDENED && isBlur(object))) {
      this.widening.coarsen(object, TOP_LEVEL);
      return;
    }
    const kept = (state & LEVELS) === 0 ? object : this.coarsened(cell, object);
    if (state & DECLARED && isVague(kept)) this.addDeclared(cell, kept);
    else if (state & FILTERED && isUntracked(kept)) this.addDeclared(cell, kept);
    else if (state & FILTERED && this.isStray(cell, kept)) this.addDeclared(cell, WIDENED);
    else {
      const size = this.insert(cell, kept);
      if (size > this.bounds.objectsBesideWidened && this.state.data[cell] & HAS_WIDENED) this.saturate(cell);
      else if (size > LIMITS.numbersPerValue) this.bound(cell, familyOf(kept));
    }
  }

  /** Promises that a cell will get nothing more, so that those who come to it later need not be remembered. */
  seal(cell: Cell): void {
    this.state.data[cell] |= SEALED;
  }

  isSealed(cell: Cell): boolean {
    return (this.state.data[cell] & SEALED) !== 0;
  }

  include(from: Cell, to: Cell): void {
    if (from === to) return;
    if (this.isSealed(from)) {
      for (const object of this.objects(from)) this.add(to, object);
      return;
    }
    this.listen(from, to);
    this.replay(from, to);
  }

  /** A watcher with an `owner`, the cell of an instruction that can be repeated, may be released. */
  watch(cell: Cell, watcher: Watcher, owner: Cell = NONE): void {
    if (this.isSealed(cell)) {
      let satisfied = false;
      for (const object of this.objects(cell)) satisfied = watcher(object) !== false || satisfied;
      if (!satisfied) this.remember(watcher, owner);
      return;
    }
    const target = ~this.remember(watcher, owner);
    this.listen(cell, target);
    this.replay(cell, target);
  }

  /** @internal Passes on what cells have gained, for one round. False if there was nothing. */
  propagate(): boolean {
    const round = this.queue;
    if (round.length === 0) return false;
    this.queue = [];
    for (const cell of round) this.flush(cell);
    return true;
  }

  /** @internal Gives `NOTHING` to the oldest watcher that has had nothing of use. False if there is none. */
  starveNext(): boolean {
    while (this.nextToStarve < this.watchers.length) {
      const index = this.nextToStarve++;
      if (this.satisfied.get(index)) continue;
      this.watchers[index]?.(NOTHING);
      return true;
    }
    return false;
  }

  /** @internal Lets go of the watchers that have had something of use, as `repeats.ts` explains. */
  releaseWatchers(): void {
    for (; this.nextToRelease < this.watchers.length; this.nextToRelease++) {
      const owner = this.owners.get(this.nextToRelease);
      if (owner !== NONE && this.satisfied.get(this.nextToRelease) && !this.isRepeated(owner))
        this.watchers[this.nextToRelease] = undefined;
    }
  }

  /** @internal The owners of released watchers for which an object has come since. Each is given once. */
  takeMissed(): readonly Cell[] {
    return this.missed.length === 0 ? NO_CELLS : this.missed.splice(0);
  }

  /** @internal */
  isRepeated(owner: Cell): boolean {
    return (this.state.data[owner] & REPEATED) !== 0;
  }

  /** @internal Frees all but the sets, once nothing more will be added. */
  finish(): void {
    this.watchers.length = 0;
    this.declarations.clear();
    this.firstListener.data.fill(NONE, 0, this.firstListener.length);
    this.nextListener = new Column();
    this.listener = new Column();
    this.satisfied = new Column();
    this.owners = new Column();
  }

  private remember(watcher: Watcher, owner: Cell): number {
    this.owners.push(owner);
    this.satisfied.push(0);
    // Reading an annotation may still add a watcher after `finish` has dropped the others.
    return this.watchers.push(watcher) - 1;
  }

  private listen(cell: Cell, target: number): void {
    this.listener.push(target);
    this.firstListener.set(cell, this.nextListener.push(this.firstListener.get(cell)));
  }

  /** Gives a new listener what the others have had. */
  private replay(cell: Cell, target: number): void {
    const count = this.sent.get(cell);
    const set = this.sets[cell];
    if (count === 0 || set === undefined) return;
    if (!Array.isArray(set)) this.deliver(target, set);
    else for (let index = 0; index < count; index++) this.deliver(target, set[index]);
  }

  private flush(cell: Cell): void {
    this.state.data[cell] &= ~QUEUED;
    // Widening replaces a set's array and growth only appends, so this range stays valid while listeners run.
    const set = this.sets[cell] ?? [];
    const start = this.sent.get(cell);
    const end = Array.isArray(set) ? set.length : 1;
    this.sent.set(cell, end);
    for (let link = this.firstListener.get(cell); link !== NONE; link = this.nextListener.get(link)) {
      const target = this.listener.get(link);
      for (let index = start; index < end; index++) this.deliver(target, Array.isArray(set) ? set[index] : set);
    }
  }

  private deliver(target: number, object: HeapObject): void {
    if (target >= 0) this.add(target, object);
    else {
      const watcher = this.watchers[~target];
      if (!watcher) this.miss(this.owners.get(~target));
      else if (watcher(object) !== false) this.satisfied.set(~target, 1);
    }
  }

  private miss(owner: Cell): void {
    if (this.isRepeated(owner)) return;
    this.state.data[owner] |= REPEATED;
    this.missed.push(owner);
  }

  /** Gives the new size of the set, or 0 if it had the object. */
  private insert(cell: Cell, object: HeapObject): number {
    const set = this.sets[cell];
    let size = 1;
    if (set === undefined) this.sets[cell] = object;
    else if (Array.isArray(set)) {
      if (set.includes(object)) return 0;
      if (set.length < SMALL_SET) this.sets[cell] = appended(set, object);
      else set.push(object);
      size = (this.sets[cell] as HeapObject[]).length;
    } else {
      if (set === object) return 0;
      this.sets[cell] = [set, object];
      size = 2;
    }
    if (object === WIDENED) this.state.data[cell] |= HAS_WIDENED;
    if (!(this.state.data[cell] & QUEUED)) {
      // `flush` would never find the end of its listeners.
      if (this.state.data[cell] === undefined) throw new TypeError("an object was added to a value that has no cell");
      this.state.data[cell] |= QUEUED;
      this.queue.push(cell);
    }
    return size;
  }

  /**
   * Programs do pass what their declared types rule out, so a few such objects are let through. More than that are most
   * likely here only because sets over-approximate, and stopping them keeps the blur from spreading.
   */
  private isStray(cell: Cell, object: HeapObject): boolean {
    const set = this.sets[cell];
    if (!Array.isArray(set) || set.length < LIMITS.objectsAgainstDeclaration) return false;
    return !this.declarations
      .get(cell)?.()
      .some((declared) => admits(declared, object));
  }

  private addDeclared(cell: Cell, vague: HeapObject): void {
    for (const object of this.declarations.get(cell)?.() ?? []) this.insert(cell, isVague(object) ? vague : object);
  }

  private level(cell: Cell, family: Family): number {
    return family === Family.exempt ? 0 : (this.state.data[cell] >> (family * 2)) & 3;
  }

  private coarsened(cell: Cell, object: HeapObject): HeapObject {
    const level = this.level(cell, familyOf(object));
    return level === 0 ? object : this.widening.coarsen(object, level);
  }

  /** A cell that has lost track of some objects and holds many others says nothing worth passing on, and takes no more. */
  private saturate(cell: Cell): void {
    const set = this.objects(cell);
    for (const object of set) this.widening.coarsen(object, TOP_LEVEL);
    this.sent.set(cell, set.indexOf(WIDENED) < this.sent.get(cell) ? 1 : 0);
    this.sets[cell] = WIDENED;
    this.state.data[cell] |= SATURATED | SEALED;
  }

  /** Widens a family of the cell until it fits. */
  private bound(cell: Cell, family: Family): void {
    if (family === Family.exempt) return;
    while (this.level(cell, family) < TOP_LEVEL) {
      const set = this.objects(cell);
      const limit =
        family === Family.definition && set.some(isTypedFunction) ? LIMITS.typedFunctionsPerValue : this.limits[family];
      if (set.length <= limit) return;
      let count = 0;
      for (const object of set) if (familyOf(object) === family) count++;
      if (count <= limit) return;

      this.state.data[cell] += 1 << (family * 2);
      const coarse = set.map((object) => this.coarsened(cell, object));
      const sent = this.sent.get(cell);
      const unchanged = set.filter((object, index) => index < sent && coarse[index] === object);
      this.sets[cell] = unchanged;
      this.sent.set(cell, unchanged.length);
      for (const object of coarse) {
        const state = this.state.data[cell];
        if ((object === WIDENED && state & DECLARED) || (state & FILTERED && isUntracked(object)))
          this.addDeclared(cell, object);
        else this.insert(cell, object);
      }
    }
  }
}

function familyOf(object: HeapObject): Family {
  switch (object.kind) {
    case "constant":
      if (object.constant.literal === Literal.null) return Family.exempt;
      return object.constant.literal === Literal.string ? Family.string : Family.number;
    case "pattern":
      return Family.string;
    case "data":
      return object.type.shape === "scalar" && !object.type.definition ? Family.exempt : Family.instance;
    case "super":
    case "outside":
      return Family.instance;
    case "function":
    case "model":
    case "bound":
    case "module":
      return Family.definition;
    case "class":
    case "someClass":
      return Family.class;
    case "unknown":
    case "widened":
    case "nothing":
      return Family.exempt;
  }
}

/** Whether an object may be of the type for which `declared` stands. */
function admits(declared: HeapObject, object: HeapObject): boolean {
  const wanted = typeOf(declared);
  const type = typeOf(object);
  if (!wanted || isNull(object) || object.kind === "outside") return true;
  if (!type) return wanted.outside;
  if (wanted === type || (wanted.outside && !wanted.definition && type.shape === "object")) return true;
  // Numbers stand in for one another, and so do containers; text is only text.
  if (!wanted.definition && !type.definition && wanted.shape !== "object")
    return (wanted.shape === "scalar") === (type.shape === "scalar") && object.kind === "data";
  return object.kind === "data" && object.inexact ? related(type, wanted) : type.order.includes(wanted);
}

/** Beside `WIDENED`, a few particular values are an arbitrary sample. Types and definitions still say something. */
function isBlur(object: HeapObject): boolean {
  return object.kind === "data" ? !object.standIn : object.kind === "constant" || object.kind === "pattern";
}

function isUntracked(object: HeapObject): boolean {
  return object.kind === "data" && object.untracked;
}

function isTypedFunction(object: HeapObject): boolean {
  return object.kind === "function" && object.routine.body.unit.typing !== undefined;
}
