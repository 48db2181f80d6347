/** Where steps are kept: while linking finds them, and afterwards. */
import type { Value } from "../ir/unit.ts";
import { Column } from "../support/column.ts";
import { Groups } from "../support/groups.ts";
import { StringTable } from "../support/interner.ts";
import { PlacedTable } from "../support/placed-table.ts";
import type { Step, Sureness } from "./record.ts";
import type { Instance, Routine, Slot } from "./routine.ts";

/** More than most programs need. */
const STEPS_PER_INSTRUCTION = 2;

/** Gathers steps, each once, in the order in which linking finds them. */
export class StepRecorder {
  readonly labels = new StringTable();
  private readonly table: PlacedTable;
  /** By step: its place, then the first instance that takes it. */
  private firsts: Column;
  /** Further instances, placed by step. */
  private readonly later: PlacedTable;
  private stepOfLater = new Column();

  constructor(private readonly placeCount: number) {
    const expected = placeCount * STEPS_PER_INSTRUCTION;
    this.table = new PlacedTable(4, placeCount, expected);
    this.firsts = new Column(expected * 2);
    this.later = new PlacedTable(1, expected, placeCount);
  }

  /** Records that an instance takes a step. `note` is what the method of that name gives. */
  add(instance: Instance, instruction: Value, kind: Step, note: number, from: Slot, to: Slot, detail: number): void {
    const place = instance.routine.firstPlace + instruction;
    const step = this.table.id(place, kind | note, from, to, detail);
    if (this.table.added) {
      this.firsts.push(place);
      this.firsts.push(instance.index);
    } else if (this.firsts.get(step * 2 + 1) !== instance.index && this.later.add(step, instance.index))
      this.stepOfLater.push(step);
  }

  /** Packs what a step is called and how sure it is. */
  note(label: string, sureness: Sureness): number {
    return (label === "" ? 0 : this.labels.id(label) << 6) | (sureness << 4);
  }

  /** The steps in the order of the program's instructions. Nothing is kept here. */
  finish(routines: readonly Routine[]): Steps {
    const { table, firsts, later, stepOfLater } = this;
    const { start, members } = Groups.from(table.size, this.placeCount, (found) => firsts.get(found * 2));
    const others = Groups.from(later.size, table.size, (pair) => stepOfLater.get(pair));
    const rows = new Int32Array(table.size * STEP_WIDTH);
    const instanceLists = new Column();
    for (const { firstPlace, body } of routines) {
      for (let step = start[firstPlace]; step < start[firstPlace + body.size]; step++) {
        const [found, at] = [members[step], step * STEP_WIDTH];
        rows[at] = firsts.get(found * 2) - firstPlace;
        for (let column = 0; column < 4; column++) rows[at + 1 + column] = table.get(found, column);
        rows[at + 5] = firsts.get(found * 2 + 1);
        const count = others.start[found + 1] - others.start[found];
        if (count === 0) continue;
        const list = instanceLists.push(count + 1);
        instanceLists.push(rows[at + 5]);
        for (const pair of others.of(found)) instanceLists.push(later.get(pair, 0));
        rows[at + 5] = ~list;
      }
    }
    table.clear();
    later.clear();
    [this.firsts, this.stepOfLater] = [new Column(), new Column()];
    return new Steps(rows, instanceLists.view(), this.labels.items, start);
  }
}

/** Instruction, kind with note, source, target, detail, and the one instance or the complement of a list's position. */
const STEP_WIDTH = 6;

/** The steps of a linked program. Those of one instruction are consecutive. */
export class Steps {
  constructor(
    private readonly rows: Int32Array,
    /** Each list starts with its length. */
    private readonly instanceLists: Int32Array,
    private readonly labels: readonly string[],
    /** By place, its first step. */
    private readonly firstStep: Int32Array,
  ) {}

  get count(): number {
    return this.rows.length / STEP_WIDTH;
  }

  /** The first step of an instruction, which is also the end of those of the one before. */
  first(routine: Routine, instruction: Value): number {
    return this.firstStep[routine.firstPlace + instruction];
  }

  instruction(step: number): Value {
    return this.rows[step * STEP_WIDTH];
  }

  kind(step: number): Step {
    return (this.rows[step * STEP_WIDTH + 1] & 15) as Step;
  }

  sureness(step: number): Sureness {
    return ((this.rows[step * STEP_WIDTH + 1] >> 4) & 3) as Sureness;
  }

  label(step: number): string {
    return this.labels[this.rows[step * STEP_WIDTH + 1] >> 6];
  }

  from(step: number): Slot {
    return this.rows[step * STEP_WIDTH + 2];
  }

  to(step: number): Slot {
    return this.rows[step * STEP_WIDTH + 3];
  }

  detail(step: number): number {
    return this.rows[step * STEP_WIDTH + 4];
  }

  instanceCount(step: number): number {
    const only = this.rows[step * STEP_WIDTH + 5];
    return only >= 0 ? 1 : this.instanceLists[~only];
  }

  /** The indexes of the instances that take it, in no order. */
  instances(step: number): readonly number[] {
    const only = this.rows[step * STEP_WIDTH + 5];
    if (only >= 0) return [only];
    const instances: number[] = [];
    for (let at = 1; at <= this.instanceLists[~only]; at++) instances.push(this.instanceLists[~only + at]);
    return instances;
  }
}
