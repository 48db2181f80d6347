import { NONE, Op, type Value } from "../ir/unit.ts";
import type { Linker } from "../link/linker.ts";
import type { Cell, HeapObject } from "../link/objects.ts";
import { canChange, isNull, isVague } from "../link/objects.ts";
import type { Link } from "../link/record.ts";
import { type Instance, type Routine, resultCell, type Slot } from "../link/routine.ts";
import { Groups } from "../support/groups.ts";

export const Nature = {
  /** It cannot be written into: a number, a string, a class. */
  fixed: 0,
  /** All that is known of it says the same, but not everything is known. */
  likelyFixed: 1,
  vague: 2,
  /** It may be an object that can be written into. */
  tangible: 3,
} as const;
export type Nature = (typeof Nature)[keyof typeof Nature];

/** The linker's record of one function, in the order of its instructions. */
export class Trace {
  private readonly steps: Groups;
  private readonly links: Groups;
  private readonly natures: Nature[] = [];
  /** For each block, the last block of the outermost loop around it, or `NONE`. */
  readonly loopEnd: Int32Array;

  constructor(
    readonly linker: Linker,
    readonly routine: Routine,
    private readonly stepIds: Int32Array,
  ) {
    const { body } = routine;
    const links = linker.links[routine.id];
    this.steps = new Groups(stepIds.length, body.size, (index) => linker.steps.instruction(stepIds[index]));
    this.links = new Groups(links.length, body.size, (index) => links[index].instruction);
    this.loopEnd = new Int32Array(body.blockCount).fill(NONE);
    for (let block = body.blockCount - 1; block >= 0; block--) {
      for (let position = 0; position < body.successorCount(block); position++) {
        const header = body.successor(block, position);
        if (header > block || this.loopEnd[header] !== NONE) continue;
        this.loopEnd.fill(Math.max(block, this.loopEnd[block]), header, block + 1);
      }
    }
  }

  stepsAt(instruction: Value): number[] {
    const { start, members } = this.steps;
    const steps: number[] = [];
    for (let at = start[instruction]; at < start[instruction + 1]; at++) steps.push(this.stepIds[members[at]]);
    return steps;
  }

  linksAt(instruction: Value): Link[] {
    const { start, members } = this.links;
    const links: Link[] = [];
    for (let at = start[instruction]; at < start[instruction + 1]; at++)
      links.push(this.linker.links[this.routine.id][members[at]]);
    return links;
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
    const { solver } = this.linker;
    const { instances } = this.routine;
    const objectsIn = (instance: Instance): readonly HeapObject[] => {
      const cell = this.cellOf(instance, subject);
      return cell === undefined ? [] : solver.objects(cell);
    };
    return instances.length === 1 ? objectsIn(instances[0]) : [...new Set(instances.flatMap(objectsIn))];
  }

  /** What can be said of writing into a value. */
  natureOf(subject: Slot): Nature {
    this.natures[subject] ??= this.findNature(subject);
    return this.natures[subject];
  }

  /** Whether a shared field may hold an object that can be written into. */
  isWritableField(field: number): boolean {
    const { sharedFields, heap, solver } = this.linker;
    const { owner, key } = sharedFields[field];
    const cell = heap.writtenFields(owner)?.get(key);
    const objects = cell === undefined ? [] : solver.objects(cell).filter((object) => !isNull(object));
    return (
      objects.some(canChange) ||
      (objects.length > 0 && objects.every((object) => isVague(object) || object.kind === "outside"))
    );
  }

  private findNature(subject: Slot): Nature {
    let [vague, fixed] = [false, false];
    for (const instance of this.routine.instances) {
      const cell = this.cellOf(instance, subject);
      for (const object of cell === undefined ? [] : this.linker.solver.objects(cell)) {
        if (isVague(object) || object.kind === "outside") vague = true;
        else if (canChange(object)) return Nature.tangible;
        else fixed ||= !isNull(object);
      }
    }
    return vague ? (fixed ? Nature.likelyFixed : Nature.vague) : fixed ? Nature.fixed : Nature.vague;
  }

  /** Whether every instance that reaches an instruction takes this step. */
  alwaysTakes(step: number, instruction: Value): boolean {
    const { instances, body } = this.routine;
    const block = body.blockOf(instruction);
    const reaching = instances.filter(({ liveness }) => !liveness || liveness.liveBlocks[block]);
    return this.linker.steps.instances(step).length >= reaching.length;
  }

  private cellOf(instance: Instance, subject: Slot): Cell | undefined {
    if (subject < this.routine.body.size) return instance.firstCell + subject;
    return subject === this.routine.resultSlot ? resultCell(instance) : instance.temporaryCells?.get(subject);
  }
}

/** Makes the trace of any function on request. */
export function tracer(linker: Linker): (routine: Routine) => Trace {
  const { steps, routines } = linker;
  const byRoutine = new Groups(steps.count, routines.length, (step) => steps.routine(step));
  return (routine) => new Trace(linker, routine, byRoutine.of(routine.id));
}
