import { NONE, Op, type Value } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key } from "../link/keys.ts";
import type { Linker } from "../link/linker.ts";
import type { Cell, HeapObject } from "../link/objects.ts";
import { canChange, isNull, isVague, WIDENED } from "../link/objects.ts";
import { type Link, Step } from "../link/record.ts";
import { type Instance, type Routine, resultCell, type Slot } from "../link/routine.ts";
import { memo } from "../support/groups.ts";

export const Nature = {
  /** It cannot be written into: a number, a string, a class. */
  fixed: 0,
  /** All that is known of it says the same, but not everything is known. */
  likelyFixed: 1,
  vague: 2,
  /** It may be an object that can be written into. */
  tangible: 3,
  /** The linker has lost track of it, so its aliases would be mostly blur. */
  lost: 4,
} as const;
export type Nature = (typeof Nature)[keyof typeof Nature];

const UNSEEN = -1;
const writableFields = new WeakMap<Linker, Int8Array>();
const NOTHING_HERE: readonly never[] = [];

function byInstruction<T>(items: readonly T[], size: number, instructionOf: (item: T) => Value): (T[] | undefined)[] {
  const groups = new Array<T[] | undefined>(size);
  for (const item of items) {
    const instruction = instructionOf(item);
    const group = groups[instruction];
    if (group) group.push(item);
    else groups[instruction] = [item];
  }
  return groups;
}

/** The linker's record of one function, in the order of its instructions. */
export class Trace {
  private readonly links: (Link[] | undefined)[];
  /** By slot, or `UNSEEN`. */
  private readonly natures: Int8Array;
  /** For each block, the last block of the outermost loop around it, or `NONE`. */
  readonly loopEnd: Int32Array;

  constructor(
    readonly linker: Linker,
    readonly routine: Routine,
  ) {
    const { body } = routine;
    this.links = byInstruction(linker.links[routine.id], body.size, (link) => link.instruction);
    this.natures = new Int8Array(routine.firstTemporary + routine.temporaries.length).fill(UNSEEN);
    this.loopEnd = new Int32Array(body.blockCount).fill(NONE);
    for (let block = body.blockCount - 1; block >= 0; block--) {
      for (let position = 0; position < body.successorCount(block); position++) {
        const header = body.successor(block, position);
        if (header > block || this.loopEnd[header] !== NONE) continue;
        this.loopEnd.fill(Math.max(block, this.loopEnd[block]), header, block + 1);
      }
    }
  }

  stepsAt(instruction: Value): readonly number[] {
    const { steps } = this.linker;
    const first = steps.first(this.routine, instruction);
    const count = steps.first(this.routine, instruction + 1) - first;
    if (count <= 1) return count === 0 ? NOTHING_HERE : [first];
    const ids = new Array<number>(count);
    for (let at = 0; at < count; at++) ids[at] = first + at;
    return ids;
  }

  linksAt(instruction: Value): readonly Link[] {
    return this.links[instruction] ?? NOTHING_HERE;
  }

  /** The value or temporary that has the states of a slot. A `refine` has none of its own. */
  subject(slot: Slot): Slot {
    const { body } = this.routine;
    let holder = this.routine.holder(slot);
    while (holder !== NONE && holder < body.size && body.op(holder) === Op.refine) holder = body.operand(holder, 0);
    return holder;
  }

  /** The instruction that gives a value or a temporary. */
  definer(subject: Slot): Value {
    const { firstTemporary, temporaries } = this.routine;
    return subject >= firstTemporary ? temporaries[subject - firstTemporary].instruction : subject;
  }

  /** What a value, a temporary or the result may be, in any instance. */
  objects(subject: Slot): readonly HeapObject[] {
    const { instances } = this.routine;
    if (instances.length === 1) return this.objectsIn(instances[0], subject);
    const all = new Set<HeapObject>();
    for (const instance of instances) for (const object of this.objectsIn(instance, subject)) all.add(object);
    return [...all];
  }

  private objectsIn(instance: Instance, subject: Slot): readonly HeapObject[] {
    const cell = this.cellOf(instance, subject);
    return cell === undefined ? NOTHING_HERE : this.linker.solver.objects(cell);
  }

  /** What can be said of writing into a value. */
  natureOf(subject: Slot): Nature {
    if (this.natures[subject] === UNSEEN) this.natures[subject] = this.findNature(subject);
    return this.natures[subject] as Nature;
  }

  /** Whether a shared field may hold an object that can be written into. */
  isWritableField(field: number): boolean {
    const known = memo(writableFields, this.linker, () => new Int8Array(this.linker.sharedFields.length).fill(UNSEEN));
    if (known[field] === UNSEEN) known[field] = Number(this.findWritable(field));
    return known[field] === 1;
  }

  private findWritable(field: number): boolean {
    const { sharedFields, heap, solver } = this.linker;
    const { owner, key } = sharedFields[field];
    const cell = heap.writtenFields(owner)?.get(key);
    const objects = cell === undefined ? [] : solver.objects(cell).filter((object) => !isNull(object));
    if (objects.includes(WIDENED)) return objects.some(canChange);
    return (
      objects.some(canChange) ||
      (objects.length > 0 && objects.every((object) => isVague(object) || object.kind === "outside"))
    );
  }

  /** The shared fields that it reads, and that may hold an object that can be written into. */
  writableFieldsRead(): number[] {
    const { steps } = this.linker;
    const fields = new Set<number>();
    const { routine } = this;
    for (let step = steps.first(routine, 0); step < steps.first(routine, routine.body.size); step++)
      if (steps.kind(step) === Step.readShared) fields.add(steps.detail(step));
    return [...fields].filter((field) => this.isWritableField(field));
  }

  /** The instances in which a load may find the very object that it loads from, if there are any. */
  instancesLoadingBase(step: number): number[] | undefined {
    const { steps, solver, keys } = this.linker;
    const base = this.subject(steps.from(step));
    if (this.natureOf(base) !== Nature.tangible || this.natureOf(steps.to(step)) !== Nature.tangible) return undefined;
    const key = keys.strict(steps.detail(step));
    let found: number[] | undefined;
    for (const index of steps.instances(step)) {
      const instance = this.routine.instances[index];
      const cell = this.cellOf(instance, base);
      if (cell === undefined || !this.someHoldsItself(distinctObjects(solver.objects(cell), instance), key)) continue;
      found ??= [];
      found.push(index);
    }
    return found;
  }

  private someHoldsItself(objects: readonly HeapObject[], key: Key): boolean {
    const { heap, solver } = this.linker;
    for (const object of objects) {
      const field = heap.writtenFields(object)?.get(key);
      if (field !== undefined && solver.objects(field).includes(object)) return true;
    }
    return false;
  }

  private findNature(subject: Slot): Nature {
    const kind = subject < this.routine.body.size ? this.routine.body.staticType(subject)?.kind : undefined;
    if (kind === "scalar") return Nature.fixed;
    if (kind === "record" || kind === "array") return Nature.tangible;
    let [vague, fixed, tangible, lost] = [false, false, false, false];
    for (const instance of this.routine.instances) {
      const objects = this.objectsIn(instance, subject);
      if (objects.includes(WIDENED)) {
        lost = true;
        continue;
      }
      for (const object of objects) {
        if (isVague(object) || object.kind === "outside") vague = true;
        else if (canChange(object)) tangible = true;
        else fixed ||= !isNull(object);
      }
      if (tangible) return Nature.tangible;
    }
    if (kind === "pointer" && (lost || vague || !fixed)) return Nature.tangible;
    if (lost) return Nature.lost;
    return vague ? (fixed ? Nature.likelyFixed : Nature.vague) : fixed ? Nature.fixed : Nature.vague;
  }

  /** Whether every instance that reaches an instruction takes this step. */
  alwaysTakes(step: number, instruction: Value): boolean {
    const { instances, body } = this.routine;
    const block = body.blockOf(instruction);
    const reaching = instances.filter(({ liveness }) => !liveness || liveness.liveBlocks[block]);
    return this.linker.steps.instanceCount(step) >= reaching.length;
  }

  private cellOf(instance: Instance, subject: Slot): Cell | undefined {
    if (subject < this.routine.body.size) return instance.firstCell + subject;
    return subject === this.routine.resultSlot
      ? resultCell(instance)
      : instance.temporaryCells?.[subject - this.routine.firstTemporary];
  }
}

/**
 * The objects of a set that can be written into, if sharing one with another set says that the two may be aliases. In
 * an instance that serves many callers, a larger set only says that they hold the same kinds of thing.
 */
export function distinctObjects(objects: readonly HeapObject[], instance: Instance): readonly HeapObject[] {
  if (!instance.setsUp && (objects.length > LIMITS.objectsPerTwin || !objects.every(isExact))) return NOTHING_HERE;
  if (objects.length === 1) return isDistinct(objects[0]) ? objects : NOTHING_HERE;
  return objects.filter(isDistinct);
}

function isExact(object: HeapObject): boolean {
  return object.kind === "data" ? !object.standIn && !object.untracked : object.kind === "function" || isNull(object);
}

const isDistinct = (object: HeapObject): boolean => isExact(object) && canChange(object);
