import type { Transfer } from "../graph/transfer.ts";
import type { Body } from "../ir/body.ts";
import { type Constant, Literal, type Location, NONE, Op, type Unit, type Value } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import { memo } from "../support/groups.ts";
import { type Arguments, argumentValues } from "./arguments.ts";
import type { Key } from "./keys.ts";
import type { Linker } from "./linker.ts";
import { type Cell, type ClassObject, type DataObject, type HeapObject, UNKNOWN, WIDENED } from "./objects.ts";
import { GapRole, gapDetail, Outcome, Step, Sureness } from "./record.ts";
import { constantIn, type Instance, type Slot } from "./routine.ts";
import type { LinkRules } from "./rules.ts";
import type { Watcher } from "./solver.ts";
import { whereaboutsOf } from "./trail.ts";

/** A value at a site: the slot that the graph sees, and the cell that the solver sees. Either may be `NONE`. */
export interface Ref {
  readonly slot: Slot;
  readonly cell: Cell;
  /** Its value in this instance, if that is fixed. */
  readonly constant?: Constant;
  /** It was made by this very instruction, and holds nothing yet. */
  readonly empty?: boolean;
}

/**
 * One instruction in one instance, as link rules see it. Each primitive both constrains the solver and records a step
 * for the graph, so the two cannot disagree.
 *
 * An instruction may do several things: call a property, then call its result. `sub` gives each a scope of its own, in
 * which temporaries and calls are told apart. A scope makes one call, of any number of targets.
 */
export class Site {
  /** @internal */
  constructor(
    readonly linker: Linker,
    readonly instance: Instance,
    readonly instruction: Value,
    readonly scope = 0,
    readonly depth = 0,
    private readonly note = 0,
    readonly sureness: Sureness = Sureness.exact,
    /** Those of the language whose values it handles, which across a bridge is not that of its function. */
    readonly rules: LinkRules = instance.routine.rules,
  ) {}

  get body(): Body {
    return this.instance.routine.body;
  }

  /** That of its instruction among all those of the program. */
  get place(): number {
    return this.instance.routine.firstPlace + this.instruction;
  }

  /** That of its instruction's value in this instance. */
  get cell(): Cell {
    return this.instance.firstCell + this.instruction;
  }

  /** What `first` and `gather` remember things under. An instruction that is repeated starts afresh. */
  private get memory(): number {
    return this.linker.solver.isRepeated(this.cell) ? ~this.scope : this.scope;
  }

  get unit(): Unit {
    return this.body.unit;
  }

  get text(): string {
    return this.body.text(this.instruction);
  }

  get detail(): number {
    return this.body.detail(this.instruction);
  }

  get location(): Location {
    return this.body.location(this.instruction);
  }

  get result(): Ref {
    return { slot: this.instruction, cell: this.cell };
  }

  get operandCount(): number {
    return this.body.operandCount(this.instruction);
  }

  operand(position: number): Ref {
    const value = this.body.operand(this.instruction, position);
    return {
      slot: this.instance.routine.operandSlot(this.instruction, position),
      cell: this.instance.firstCell + value,
      constant: constantIn(this.instance, value),
    };
  }

  operands(start = 0): Ref[] {
    // An array that grows has room for sixteen more, and watchers keep millions of these.
    const operands = new Array<Ref>(Math.max(0, this.operandCount - start));
    for (let at = 0; at < operands.length; at++) operands[at] = this.operand(start + at);
    return operands;
  }

  label(position: number): string {
    return this.body.label(this.instruction, position);
  }

  /** For a load that can only see one store, the cell of the value stored. */
  get forwarded(): Cell | undefined {
    const store = this.scope === 0 ? this.instance.routine.forwarded.get(this.instruction) : undefined;
    if (store === undefined) return undefined;
    return this.instance.firstCell + this.body.operand(store, this.body.operandCount(store) - 1);
  }

  // Scopes

  /** A scope within this one. A tag must mean the same in every instance. */
  sub(tag: string): Site {
    const { linker, instance, instruction } = this;
    const scope = linker.scope(this.scope, tag);
    return new linker.Site(linker, instance, instruction, scope, this.depth + 1, this.note, this.sureness, this.rules);
  }

  /** The same scope, with steps that bear this label and are at best this sure. */
  as(label: string, sureness: Sureness = Sureness.exact): Site {
    const { linker, instance, instruction, scope, depth } = this;
    const worst = Math.max(sureness, this.sureness) as Sureness;
    return new linker.Site(
      linker,
      instance,
      instruction,
      scope,
      depth,
      linker.recorder.note(label, worst),
      worst,
      this.rules,
    );
  }

  speaking(rules: LinkRules): Site {
    const { linker, instance, instruction, scope, depth, note, sureness } = this;
    return new linker.Site(linker, instance, instruction, scope, depth, note, sureness, rules);
  }

  /** Says something of the state that a value has after this instruction has written into it. */
  constrain({ slot }: Ref, text: string): void {
    const { routine } = this.instance;
    const holder = slot === NONE ? NONE : routine.holder(slot);
    if (holder === NONE || holder >= this.body.size) return;
    routine.constraints ??= new Map();
    memo(routine.constraints, `${this.body.origin(holder)} ${this.instruction}`, () => new Set()).add(text);
  }

  /** Whether scopes nest so deep that following further might never end. Reports the gap if so. */
  tooDeep(lost: readonly Ref[]): boolean {
    if (this.depth <= LIMITS.expansionDepth * 2) return false;
    this.gap("expansion-depth", "models and protocols nest too deeply here to follow", lost);
    return true;
  }

  /** True the first time that it is asked with these numbers in this scope and instance. */
  first(a: number, b = 0): boolean {
    return this.linker.visited.add(this.cell, this.memory, a, b);
  }

  /** The cell that belongs to these numbers in this scope and instance. `setUp` runs when it is made. */
  gather(a: number, b: number, setUp: (cell: Cell) => void): Cell {
    const { gathered, gatheredCells, solver } = this.linker;
    const id = gathered.id(this.cell, this.memory, a, b);
    if (gathered.added) {
      gatheredCells.push(solver.newCells());
      setUp(gatheredCells.get(id));
    }
    return gatheredCells.get(id);
  }

  /** An unnamed value. Its tag is also what the graph calls it. */
  temporary(tag: string): Ref {
    const { instance, linker } = this;
    const slot = linker.temporary(instance.routine, this.instruction, linker.scope(this.scope, tag), tag);
    const number = slot - instance.routine.firstTemporary;
    instance.temporaryCells ??= [];
    instance.temporaryCells[number] ??= linker.solver.newCells();
    return { slot, cell: instance.temporaryCells[number] };
  }

  /** A value that has no state in the graph. */
  literal(constant: Constant): Ref {
    return { slot: NONE, cell: this.linker.heap.cellOf(this.rules.constant(constant)), constant };
  }

  integer(value: number): Ref {
    return this.literal({ literal: Literal.integer, text: String(value) });
  }

  get unknown(): Ref {
    return { slot: NONE, cell: this.linker.heap.cellOf(UNKNOWN) };
  }

  string(text: string): Ref {
    return this.literal({ literal: Literal.string, text });
  }

  /** Whether a value is a constant written in place, as opposed to a variable that holds one. */
  isLiteral({ slot }: Ref): boolean {
    const value = slot === NONE ? NONE : this.instance.routine.holder(slot);
    return value === NONE || (value < this.body.size && this.body.isLiteral(value));
  }

  /** The same value, known to be this one object. */
  narrow(value: Ref, object: HeapObject): Ref {
    return { slot: value.slot, cell: this.linker.heap.cellOf(object) };
  }

  // The solver alone

  add(target: Ref, object: HeapObject): void {
    this.linker.solver.add(target.cell, object);
  }

  /** Promises that the instruction's value will be nothing more than it is now. */
  seal(): void {
    this.linker.solver.seal(this.cell);
  }

  watch(value: Ref, watcher: Watcher): void {
    if (value.cell !== NONE) this.watchCell(value.cell, watcher);
  }

  watchCell(cell: Cell, watcher: Watcher): void {
    const { rules } = this.instance.routine;
    const isRepeatable = rules === this.rules && rules.repeatable?.has(this.body.op(this.instruction));
    const { solver, trail } = this.linker;
    solver.watch(cell, trail?.carried(watcher, whereaboutsOf(this)) ?? watcher, isRepeatable ? this.cell : NONE);
  }

  /** Makes `target` the one object of this type that this scope allocates. */
  allocate(target: Ref, type: ClassObject, inexact = false): DataObject {
    const { heap, allocations, allocated, origins, allocationSites } = this.linker;
    const id = allocations.id(this.cell, this.scope, target.slot, inexact ? ~type.id : type.id);
    if (allocations.added) {
      const origin = origins.id(this.place, this.scope, target.slot, type.id);
      if (origins.added) {
        allocationSites.push(this.instance.routine.id);
        allocationSites.push(this.instruction);
      }
      allocated.push(heap.allocate(type, inexact, origin));
    }
    const object = allocated[id];
    this.add(target, object);
    return object;
  }

  /** As `allocate`, but gives the value narrowed to the new object, so that filling it leaves the value's other objects alone. */
  make(target: Ref, type: ClassObject, inexact = false): Ref {
    return this.narrow(target, this.allocate(target, type, inexact));
  }

  // Steps

  /** Records a step without telling the solver. A value with no slot takes no steps. */
  step(kind: Step, from: Slot, to: Slot, detail = NONE): void {
    if ((from === NONE && !SOURCELESS.has(kind)) || (to === NONE && !TARGETLESS.has(kind))) return;
    // A literal within an expression or a display is syntax, and no state of its own.
    const op = this.body.op(this.instruction);
    const isSyntax = (op === Op.allocate || op === Op.operation) && kind !== Step.replace && kind !== Step.copy;
    if (isSyntax && from !== NONE && this.isLiteral({ slot: from, cell: NONE })) return;
    this.linker.recorder.add(this.instance, this.instruction, kind, this.note, from, to, detail);
  }

  copy(from: Ref, to: Ref): void {
    this.step(Step.copy, from.slot, to.slot);
    if (from.cell !== NONE) this.linker.solver.include(from.cell, to.cell);
  }

  /** `to` is computed from `from`, or only from its part under `key`. */
  derive(from: Ref, to: Ref, key: Key = NONE): void {
    // A value that is there already, such as a receiver whose constructor is called again, is changed and not defined.
    const isOperand = to.slot >= this.body.size && to.slot < this.instance.routine.resultSlot;
    if (isOperand) this.absorb(from, to, NONE);
    else this.step(Step.derive, from.slot, to.slot, key);
  }

  /** As `derive`, for a `from` that is a number, text or bytes. If it may also be an object, that one's parts stay out. */
  deriveFromScalar(from: Ref, to: Ref): void {
    this.derive(from, to, this.linker.keys.itself);
  }

  /** `key` picks the value `to`. */
  lookup(key: Ref, to: Ref): void {
    if (!this.isLiteral(key)) this.step(Step.lookup, key.slot, to.slot);
  }

  /** The object `into` takes in something computed from `from`, under `key`. */
  absorb(from: Ref, into: Ref, key: Key): void {
    this.step(Step.absorb, from.slot, into.slot, key);
  }

  /** Loads from the one object given, or else from all that `base` may be. */
  load(base: Ref, key: Key, to: Ref, only?: HeapObject): void {
    const { heap, keys, solver } = this.linker;
    if (only?.kind === "data" && only.type.concurrent) this.readShared(only, this.linker.contentKey(key), to, false);
    if (!only) this.watch(base, (object) => this.load(base, key, to, object));
    this.step(Step.load, base.slot, to.slot, only && isOutside(only) ? keys.loose(key) : key);
    if (!only) return;
    const forwarded = this.forwarded;
    if (forwarded !== undefined) solver.include(forwarded, to.cell);
    else if (hasFields(only)) solver.include(heap.view(only, key), to.cell);
    else if (only.kind !== "constant" || only.constant.literal !== Literal.null) {
      this.add(to, vagueContent(only));
    }
  }

  /** Stores into the one object given, or else into all that `base` may be. */
  store(base: Ref, key: Key, value: Ref, only?: HeapObject, kind: Step = Step.store): void {
    const { heap, solver } = this.linker;
    this.step(kind, value.slot, base.slot, key);
    if (!only) this.watch(base, (object) => this.store(base, key, value, object, kind));
    else if (hasFields(only)) {
      if (only.kind === "data" && only.type.concurrent)
        this.writeShared(only, this.linker.contentKey(key), value, false);
      if (value.cell !== NONE) solver.include(value.cell, heap.field(only, key));
    }
  }

  /** A store that overwrites what was there, if the key is exact. */
  replace(base: Ref, key: Key, value: Ref, only?: HeapObject): void {
    this.store(base, key, value, only, this.linker.keys.isExact(key) ? Step.replace : Step.store);
  }

  erase(base: Ref, key: Key): void {
    this.step(Step.erase, NONE, base.slot, key);
    this.watch(base, (object) => {
      if (object.kind === "data") object.erased = true;
    });
  }

  /** Copies the parts of `from` that pass `filter` into `to`. */
  move(from: Ref, to: Ref, filter: Transfer): void {
    this.recordMove(from, to, filter);
    this.moveObjects(from, to, filter);
  }

  recordMove(from: Ref, to: Ref, filter: Transfer): void {
    this.step(Step.move, from.slot, to.slot, this.linker.transfers.id(filter));
  }

  moveObjects(from: Ref, to: Ref, filter: Transfer): void {
    const { solver, transfers } = this.linker;
    if (from.cell === NONE) return;
    solver.include(
      from.cell,
      this.gather(MOVE - to.cell, transfers.id(filter), (sources) => this.copyFields(sources, to.cell, filter)),
    );
  }

  /** Each key passes through one cell, so that sources and targets are not joined pairwise. */
  private copyFields(sources: Cell, targets: Cell, { window, offset = 0, except = [] }: Transfer): void {
    const { heap, keys, solver } = this.linker;
    const passing = new Map<Key, Cell>();
    const via = (key: Key): Cell => {
      const moved = window === undefined ? key : keys.moved(key, window, offset);
      const crowded = passing.size >= LIMITS.keysPerCopy && !passing.has(moved) && keys.overlap(moved, keys.anyElement);
      const kept = crowded ? keys.anyElement : moved;
      return memo(passing, kept, () => {
        const part = solver.newCells();
        solver.watch(targets, (target) => hasFields(target) && solver.include(part, heap.field(target, kept)));
        return part;
      });
    };
    solver.watch(sources, (source) => {
      if (source.kind === "data" && source.within && keys.viewInfo(source.within.key))
        solver.include(heap.view(source, keys.anyElement), via(window ?? keys.anyElement));
      else if (hasFields(source)) {
        heap.watchFields(source, (key, cell) => {
          const passes = window === undefined || keys.overlap(window, key);
          if (passes && !except.some(([excluded]) => keys.covers(excluded, key))) solver.include(cell, via(key));
        });
      } else if (source.kind !== "constant")
        solver.add(via(window ?? keys.anyElement), window === keys.anyMember ? UNKNOWN : vagueContent(source));
    });
  }

  /** Reads a field that is reached by naming its owner, such as a global. */
  readShared(owner: HeapObject, key: Key, to: Ref, withObjects = true): void {
    this.step(Step.readShared, NONE, to.slot, this.linker.sharedField(owner, key));
    if (withObjects) this.linker.solver.include(this.forwarded ?? this.linker.heap.view(owner, key), to.cell);
  }

  writeShared(owner: HeapObject, key: Key, value: Ref, withObjects = true): void {
    this.step(Step.writeShared, value.slot, NONE, this.linker.sharedField(owner, key));
    if (withObjects && value.cell !== NONE) this.linker.solver.include(value.cell, this.linker.heap.field(owner, key));
  }

  /** Throws a value, wrapped or filtered by `transfer`. */
  raise(value: Ref, transfer: Transfer): void {
    const target = this.instance.routine.throwTarget(this.instruction);
    this.step(Step.raise, value.slot, target, this.linker.transfers.id(transfer));
  }

  /** Reports that these values go where they cannot be followed. `channel` is as in `GapRow`. */
  gap(reason: string, message: string, lost: readonly Ref[] | Arguments, channel?: string, receiver?: Ref): number {
    const diagnostic = this.linker.gapAt(this, reason, message, channel);
    this.enterGap(diagnostic, lost, receiver);
    return diagnostic;
  }

  /** Given as arguments, values keep their positions on the gap's far side. */
  enterGap(diagnostic: number, lost: readonly Ref[] | Arguments, receiver?: Ref): void {
    const enter = (value: Ref, role: number): void => {
      if (!this.isLiteral(value)) this.step(Step.gap, value.slot, NONE, gapDetail(diagnostic, role));
    };
    const placed = "positional" in lost && !lost.receiver ? lost.positional.length : 0;
    const values = "positional" in lost ? argumentValues(lost) : lost;
    for (const [index, value] of values.entries()) enter(value, index < placed ? index : GapRole.any);
    if ("positional" in lost && lost.receiver) enter(lost.receiver, GapRole.any);
    if (receiver) enter(receiver, GapRole.receiver);
  }

  /** Whether the call that the source spells out here has a target yet. */
  get isResolved(): boolean {
    return this.linker.outcomes.at(this.place) !== 0;
  }

  /** Whether it has targets yet, all of them functions of the project that were not guessed. */
  get callsProject(): boolean {
    const outcomes = this.linker.outcomes.at(this.place);
    return outcomes !== 0 && outcomes < 1 << Outcome.guessed;
  }

  /** Says that a value comes out of the gap that `gap` gave this diagnostic for. */
  comesOutOf(diagnostic: number, value: Ref): void {
    if (value.slot !== NONE)
      this.linker.recorder.add(this.instance, this.instruction, Step.gap, this.note, NONE, value.slot, diagnostic);
  }

  /** Notes how the call that the source spells out here was resolved. */
  resolved(outcome: Outcome, name?: string): void {
    this.linker.outcomes.add(this.place, outcome, name);
  }
}

const SOURCELESS = new Set<Step>([Step.erase, Step.readShared, Step.constantDefault]);
const TARGETLESS = new Set<Step>([Step.writeShared, Step.gap]);

/** This keeps the numbers under which moves are gathered apart from object ids. */
const MOVE = -(1 << 28);

function vagueContent(object: HeapObject): HeapObject {
  return object === WIDENED || (object.kind === "data" && object.untracked) ? WIDENED : UNKNOWN;
}

function hasFields(object: HeapObject): boolean {
  if (object.kind === "data") return !object.untracked && (object.type.shape !== "scalar" || !!object.type.definition);
  return object.kind === "function" || object.kind === "class" || object.kind === "module";
}

/** Whether outside code may have put anything at all into it. */
function isOutside(object: HeapObject): boolean {
  if (object.kind === "data") return object.type.outside && !object.type.definition;
  return object.kind === "outside" || object.kind === "unknown" || object.kind === "nothing";
}
