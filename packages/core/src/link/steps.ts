/** Where steps are kept: while linking finds them, and afterwards. */
import type { Value } from "../ir/unit.ts";
import { Column } from "../support/column.ts";
import { addTo, Groups } from "../support/groups.ts";
import { StringTable } from "../support/interner.ts";
import { TupleTable } from "../support/tuple-table.ts";
import type { Step, Sureness } from "./record.ts";
import type { Instance, Routine, Slot } from "./routine.ts";

/** Gathers steps, each once, in the order in which linking finds them. */
export class StepRecorder {
  readonly labels = new StringTable();
  private readonly table: TupleTable;
  private readonly firstInstance: Column;
  private readonly laterPairs = new TupleTable(2);
  private readonly laterInstances = new Map<number, number[]>();

  constructor(expected: number) {
    this.table = new TupleTable(6, expected);
    this.firstInstance = new Column(expected);
  }

  /** Records that an instance takes a step. `note` is what the method of that name gives. */
  add(instance: Instance, instruction: Value, kind: Step, note: number, from: Slot, to: Slot, detail: number): void {
    const step = this.table.id(instance.routine.id, instruction, kind | note, from, to, detail);
    if (this.table.added) this.firstInstance.push(instance.index);
    else if (this.firstInstance.get(step) !== instance.index && this.laterPairs.add(step, instance.index)) {
      addTo(this.laterInstances, step, instance.index);
    }
  }

  /** Packs what a step is called and how sure it is. */
  note(label: string, sureness: Sureness): number {
    return (this.labels.id(label) << 6) | (sureness << 4);
  }

  /** The steps in the order of the program's instructions. Nothing is kept here. */
  finish(routines: readonly Routine[]): Steps {
    const { table } = this;
    const firstPlace = new Int32Array(routines.length + 1);
    for (const { id, body } of routines) firstPlace[id + 1] = firstPlace[id] + body.size;
    const placeOf = (step: number): number => firstPlace[table.get(step, 0)] + table.get(step, 1);
    const { start, members } = Groups.from(table.size, firstPlace[routines.length], placeOf);
    const rows = new Int32Array(table.size * STEP_WIDTH);
    const instanceLists: number[][] = [];
    members.forEach((found, step) => {
      for (let column = 0; column < STEP_WIDTH - 1; column++)
        rows[step * STEP_WIDTH + column] = table.get(found, column);
      rows[step * STEP_WIDTH + 6] = this.firstInstance.get(found);
    });
    const isShared = new Uint8Array(table.size);
    for (const found of this.laterInstances.keys()) isShared[found] = 1;
    members.forEach((found, step) => {
      if (!isShared[found]) return;
      const instances = [this.firstInstance.get(found)].concat(this.laterInstances.get(found) ?? []);
      rows[step * STEP_WIDTH + 6] = -instanceLists.push(instances);
    });
    table.clear();
    this.laterPairs.clear();
    this.laterInstances.clear();
    return new Steps(rows, instanceLists, this.labels.items, firstPlace, start);
  }
}

/** Routine, instruction, kind with note, source, target, detail, and the one instance or the negated number of a list. */
const STEP_WIDTH = 7;

/** The steps of a linked program. Those of one instruction are consecutive. */
export class Steps {
  constructor(
    private readonly rows: Int32Array,
    private readonly instanceLists: readonly (readonly number[])[],
    private readonly labels: readonly string[],
    /** By routine, the place of its first instruction among those of the program. */
    private readonly firstPlace: Int32Array,
    /** By place, its first step. */
    private readonly firstStep: Int32Array,
  ) {}

  get count(): number {
    return this.rows.length / STEP_WIDTH;
  }

  /** The first step of an instruction, which is also the end of those of the one before. */
  first(routine: number, instruction: Value): number {
    return this.firstStep[this.firstPlace[routine] + instruction];
  }

  routine(step: number): number {
    return this.rows[step * STEP_WIDTH];
  }

  instruction(step: number): Value {
    return this.rows[step * STEP_WIDTH + 1];
  }

  kind(step: number): Step {
    return (this.rows[step * STEP_WIDTH + 2] & 15) as Step;
  }

  sureness(step: number): Sureness {
    return ((this.rows[step * STEP_WIDTH + 2] >> 4) & 3) as Sureness;
  }

  label(step: number): string {
    return this.labels[this.rows[step * STEP_WIDTH + 2] >> 6];
  }

  from(step: number): Slot {
    return this.rows[step * STEP_WIDTH + 3];
  }

  to(step: number): Slot {
    return this.rows[step * STEP_WIDTH + 4];
  }

  detail(step: number): number {
    return this.rows[step * STEP_WIDTH + 5];
  }

  /** The indexes of the instances that take it, in no order. */
  instances(step: number): readonly number[] {
    const only = this.rows[step * STEP_WIDTH + 6];
    return only >= 0 ? [only] : this.instanceLists[-only - 1];
  }
}
