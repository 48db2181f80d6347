import { type Constant, Literal, NONE } from "../ir/unit.ts";
import { LIMITS, type SetLimits } from "../limits.ts";
import { Column } from "../support/column.ts";
import { addTo, appended, memo } from "../support/groups.ts";
import { related } from "./classes.ts";
import { Fields, type FieldWatcher, type WrittenFields } from "./fields.ts";
import type { Key, Keys } from "./keys.ts";
import {
  type Cell,
  type ClassObject,
  type DataObject,
  FIRST_OBJECT_ID,
  type HeapObject,
  isVague,
  UNKNOWN,
  WIDENED,
} from "./objects.ts";
import type { Routine } from "./routine.ts";
import { Solver, TOP_LEVEL, type Widening } from "./solver.ts";
import { combined, combines, outOfView } from "./views.ts";

interface StandInCell {
  readonly type: ClassObject;
  readonly cell: Cell;
}

/** Makes objects, and keeps what their fields may hold. */
export class Heap implements Widening {
  readonly solver: Solver;
  /** Functions that some value lost track of. True if it held too many functions, and false if too much else. */
  readonly lostRoutines = new Map<Routine, boolean>();
  private readonly fields: (Fields | undefined)[] = [];
  private readonly interned = new Map<string, HeapObject>();
  private readonly constants = new Map<ClassObject, Map<string, HeapObject>>();
  private readonly definedNames = new Map<HeapObject, ReadonlySet<string>>();
  private readonly definedKeys = new Map<HeapObject, Set<Key>>();
  private readonly scalars = new Map<ClassObject, DataObject>();
  private readonly standIns = new Map<ClassObject, DataObject>();
  private readonly untracked = new Map<ClassObject, DataObject>();
  /** By origin, the container that speaks for all that the same code makes. */
  private readonly firstCopies = new Map<number, DataObject>();
  private readonly insides = new Map<DataObject, Map<Key, DataObject>>();
  private readonly someClasses = new Map<ClassObject, HeapObject>();

  private readonly standInWrites = new Map<Key, StandInCell[]>();
  private readonly standInReads = new Map<Key, StandInCell[]>();
  /** By object. */
  private readonly singletons = new Column();

  /** @internal */
  constructor(
    private readonly keys: Keys,
    private readonly limits: SetLimits,
  ) {
    this.solver = new Solver(this, limits);
    while (this.fields.length < FIRST_OBJECT_ID) this.newId();
  }

  /** @internal Frees all but the objects and their sets, once nothing more will be added. */
  finish(): void {
    this.solver.finish();
    for (const fields of this.fields) if (fields) fields.watchers = undefined;
    this.standInReads.clear();
    this.standInWrites.clear();
  }

  /** @internal */
  get objectCount(): number {
    return this.fields.length;
  }

  newId(): number {
    this.fields.push(undefined);
    return this.singletons.push(NONE);
  }

  /** A new object, unless the type is one whose instances cannot be told apart. */
  allocate(type: ClassObject, inexact = false, origin = NONE): DataObject {
    if (type.shape === "scalar" && !type.definition)
      return memo(this.scalars, type, () => this.data(type, false, false));
    return this.data(type, inexact, false, false, origin);
  }

  /** The one object that means "this class or a subclass". */
  standIn(type: ClassObject): DataObject {
    if (type.shape === "scalar" && !type.definition) return this.allocate(type);
    return this.standIns.get(type) ?? memo(this.standIns, type, () => this.data(type, true, true));
  }

  /** A constant that can serve as a key or a length keeps its value; any other is just of its type. */
  constant(type: ClassObject, constant: Constant): HeapObject {
    const { literal, text } = constant;
    const kept = literal === Literal.null || literal === Literal.integer || literal === Literal.string;
    if (!kept || text.length > LIMITS.keyLength) return this.allocate(type);
    const byText = memo(this.constants, type, () => new Map<string, HeapObject>());
    let object = byText.get(text);
    if (!object) {
      object = /\s/.test(text) ? this.allocate(type) : { kind: "constant", id: this.newId(), type, constant };
      byText.set(text, object);
    }
    return object;
  }

  pattern(type: ClassObject, prefix: string, suffix: string): HeapObject {
    if (prefix + suffix === "" || prefix.length + suffix.length > LIMITS.keyLength) return this.allocate(type);
    const key = `p${type.id} ${prefix.length} ${prefix}${suffix}`;
    return this.intern(key, (id) => ({ kind: "pattern", id, type, prefix, suffix }));
  }

  bound(callee: HeapObject, receiver: HeapObject): HeapObject {
    return this.intern(`b${callee.id} ${receiver.id}`, (id) => ({ kind: "bound", id, callee, receiver }));
  }

  someClass(base: ClassObject): HeapObject {
    return memo(this.someClasses, base, () => ({ kind: "someClass", id: this.newId(), base }));
  }

  superOf(receiver: HeapObject, after: ClassObject): HeapObject {
    return this.intern(`s${receiver.id} ${after.id}`, (id) => ({ kind: "super", id, receiver, after }));
  }

  outside(name: string): HeapObject {
    return this.intern(`o${name}`, (id) => ({ kind: "outside", id, name }));
  }

  /** The one object that lies within another under a key, or that is the view of it with that key. */
  inside(object: DataObject, key: Key): DataObject {
    const [outer, inner] = [this.keys.viewInfo(object.within?.key ?? NONE), this.keys.viewInfo(key)];
    if (object.within && outer && inner && combines(outer, inner)) {
      const both = combined(this.keys, outer, inner);
      return both === undefined ? object.within.object : this.inside(object.within.object, both);
    }
    const seen = this.beyondView(object, key);
    if (seen) return this.inside(seen.object, seen.key);
    // Casts in a loop could nest objects without end.
    if (depthOf(object) >= LIMITS.pathLength) return object;
    const insides = memo(this.insides, object, () => new Map());
    return memo(insides, key, () => this.data(object.type, false, false, false, NONE, { object, key }));
  }

  /** @internal The objects that may be at the same address as one. */
  samePlace(object: HeapObject): readonly HeapObject[] {
    const within = object.kind === "data" ? object.within : undefined;
    if (!within || this.keys.isExact(within.key)) return [object];
    const isView = this.keys.viewInfo(within.key) !== undefined;
    const fits = (key: Key): boolean =>
      isView ? this.keys.viewInfo(key)?.offset !== undefined : this.keys.overlap(key, within.key);
    const others = [...(this.insides.get(within.object) ?? [])].filter(([key]) => fits(key)).map(([, one]) => one);
    return [object, ...others, ...(isView ? [within.object] : [])];
  }

  private beyondView(object: HeapObject, key: Key): DataObject["within"] {
    const within = object.kind === "data" ? object.within : undefined;
    const view = within && this.keys.viewInfo(within.key);
    const path = view && outOfView(this.keys, view, [key]);
    return within && path?.length === 1 ? { object: within.object, key: path[0] } : undefined;
  }

  /** A cell that holds this object alone. */
  cellOf(object: HeapObject): Cell {
    if (this.singletons.get(object.id) === NONE) {
      const cell = this.solver.newCells();
      this.solver.add(cell, object);
      this.solver.seal(cell);
      this.singletons.set(object.id, cell);
    }
    return this.singletons.get(object.id);
  }

  /** The cell that a store under this key writes. */
  field(object: HeapObject, key: Key): Cell {
    const seen = this.beyondView(object, key);
    if (seen) return this.field(seen.object, seen.key);
    const fields = this.fieldsOf(object);
    let cell = fields.get(key);
    if (cell !== undefined) return cell;
    cell = this.solver.newCells();
    fields.add(key, cell);
    if (this.keys.isExact(key)) {
      for (const wide of fields.wide ?? []) {
        if (this.reaches(wide, object, key)) this.solver.include(this.field(object, wide), cell);
      }
    } else {
      fields.wide = appended(fields.wide ?? [], key);
      for (const [other, target] of fields) {
        if (this.keys.isExact(other) && this.reaches(key, object, other)) this.solver.include(cell, target);
      }
    }
    if (object.kind === "data" && object.standIn) this.shareWrite({ type: object.type, cell }, key);
    for (const watcher of fields.watchers?.slice() ?? []) watcher(key, cell);
    return cell;
  }

  /** The cell that a load under this key reads. */
  view(object: HeapObject, key: Key): Cell {
    const seen = this.beyondView(object, key);
    if (seen) return this.view(seen.object, seen.key);
    const exact = this.keys.isExact(key);
    const standIn = object.kind === "data" && object.standIn;
    if (exact && !standIn) return this.field(object, key);
    const fields = this.fieldsOf(object);
    fields.views ??= new Fields();
    const known = fields.views.get(key);
    if (known !== undefined) return known;
    const cell = this.solver.newCells();
    fields.views.add(key, cell);
    if (standIn) {
      this.field(object, key);
      this.shareRead({ type: object.type, cell }, key);
    }
    if (!exact) {
      this.watchFields(object, (other, field) => {
        if (this.keys.overlap(key, other)) this.solver.include(field, cell);
      });
    }
    return cell;
  }

  /** Tells of each field that the object has or will have. */
  watchFields(object: HeapObject, watcher: FieldWatcher): void {
    const fields = this.fieldsOf(object);
    if (fields.watchers) fields.watchers.push(watcher);
    else fields.watchers = [watcher];
    fields.each(watcher);
  }

  writtenFields(object: HeapObject): WrittenFields | undefined {
    return this.fields[object.id];
  }

  /** Lets another object speak for one, by sharing their fields. */
  merge(object: DataObject, speaker = this.standIn(object.type)): DataObject {
    if (speaker === object || object.merged) return speaker;
    object.merged = true;
    this.watchFields(object, (key, cell) => {
      this.solver.include(cell, this.field(speaker, key));
      // Reading a wide key gathers every field, which must not be written back to them all.
      this.solver.include(this.keys.isExact(key) ? this.view(speaker, key) : this.field(speaker, key), cell);
    });
    return speaker;
  }

  /** @internal */
  coarsen(object: HeapObject, level: number): HeapObject {
    switch (object.kind) {
      case "constant":
      case "pattern":
        return level === TOP_LEVEL ? WIDENED : this.allocate(object.type);
      case "data":
        return this.coarsenData(object, level);
      case "outside":
        return UNKNOWN;
      case "super": {
        const { receiver, after } = object;
        if (level === TOP_LEVEL) return WIDENED;
        if (receiver.kind === "data") this.merge(receiver);
        return this.superOf(receiver.kind === "data" ? this.standIn(after) : this.someClass(after), after);
      }
      case "class":
      case "someClass": {
        const base = object.kind === "class" ? object : object.base;
        return level < TOP_LEVEL && base.definition ? this.someClass(rootOf(base)) : WIDENED;
      }
      case "function":
        this.lostRoutines.set(object.routine, level < TOP_LEVEL || this.lostRoutines.get(object.routine) === true);
        return WIDENED;
      case "bound":
        this.coarsen(object.callee, level);
        return WIDENED;
      default:
        return isVague(object) ? object : WIDENED;
    }
  }

  /** Says that a part holds a definition, which stores under computed keys are from now on taken to leave alone. */
  define(object: HeapObject, key: Key): void {
    memo(this.definedKeys, object, () => new Set()).add(key);
  }

  /** @internal Whether a store under a wide key may land on an exact one. A computed name rarely replaces a definition. */
  reaches(wide: Key, object: HeapObject, exact: Key): boolean {
    if (this.definedKeys.get(object)?.has(exact)) return false;
    const info = this.keys.info(exact);
    if (object.kind === "class" && info.family === "member" && object.members.has(info.name ?? "")) return false;
    // A module with no name holds the names of a whole program, and its unit only places it.
    if (object.kind === "module" && object.name !== "" && object.unit && info.family === "member") {
      const { functions, classes } = object.unit;
      const names = memo(this.definedNames, object, () => new Set([...functions, ...classes].map(({ name }) => name)));
      if (names.has(info.name ?? "")) return false;
    }
    return this.keys.overlap(wide, exact);
  }

  private coarsenData(object: DataObject, level: number): HeapObject {
    const { type } = object;
    if (level === TOP_LEVEL && (object.merged || object.standIn)) return WIDENED;
    if (!type.definition) {
      if (level > 1 || !this.limits.mergesCopies) return level < TOP_LEVEL ? this.anyOfType(type) : WIDENED;
      if (object.within)
        return this.keys.viewInfo(object.within.key)?.offset === undefined
          ? object
          : this.inside(object, this.keys.view({}));
      // One that only stands for a declared type says the least, so it goes first.
      if (object.origin === NONE) return object.untracked ? object : UNKNOWN;
      return this.merge(
        object,
        memo(this.firstCopies, object.origin, () => object),
      );
    }
    const standIn = this.merge(object);
    if (level === TOP_LEVEL) return WIDENED;
    return level === 1 ? standIn : this.standIn(rootOf(type));
  }

  /** Merging all the lists of a program would make each hold everything, so this one's contents are simply lost. */
  private anyOfType(type: ClassObject): HeapObject {
    return memo(this.untracked, type, () => this.data(type, false, false, true));
  }

  private data(
    type: ClassObject,
    inexact: boolean,
    standIn: boolean,
    untracked = false,
    origin = NONE,
    within?: DataObject["within"],
  ): DataObject {
    return {
      kind: "data",
      id: this.newId(),
      type,
      inexact,
      standIn,
      untracked,
      initialKeys: undefined,
      origin,
      within,
      merged: false,
      erased: false,
    };
  }

  private intern(key: string, make: (id: number) => HeapObject): HeapObject {
    return memo(this.interned, key, () => make(this.newId()));
  }

  private fieldsOf(object: HeapObject): Fields {
    const fields = this.fields[object.id] ?? new Fields();
    this.fields[object.id] = fields;
    return fields;
  }

  private shareWrite(write: StandInCell, key: Key): void {
    addTo(this.standInWrites, key, write);
    for (const read of this.standInReads.get(key) ?? []) {
      if (related(write.type, read.type)) this.solver.include(write.cell, read.cell);
    }
  }

  private shareRead(read: StandInCell, key: Key): void {
    addTo(this.standInReads, key, read);
    for (const write of this.standInWrites.get(key) ?? []) {
      if (related(write.type, read.type)) this.solver.include(write.cell, read.cell);
    }
  }
}

/** The most general class of the project that a class descends from through its first bases. */
function rootOf(type: ClassObject): ClassObject {
  let root = type;
  while (root.order[1]?.definition) root = root.order[1];
  return root;
}

function depthOf(object: DataObject): number {
  return object.within ? depthOf(object.within.object) + 1 : 0;
}
