import { NONE, SPAN_WIDTH, type Unit } from "../ir/unit.ts";
import type { Linker } from "../link/linker.ts";
import { Sureness } from "../link/record.ts";
import type { Routine } from "../link/routine.ts";
import type { Memory } from "../memory/analyse.ts";
import { memo } from "../support/groups.ts";
import { Describer } from "./descriptions.ts";
import { Names } from "./names.ts";
import type { Forward, GraphWriter } from "./writer.ts";

/** The ways into and out of a function, by number. A parameter's own number is its index. */
export const Port = { result: -1, thrown: -2 } as const;
export const effectPort = (parameter: number): number => -3 - parameter;

/** What the builders of all functions share. */
export class BuildContext {
  readonly describer: Describer;
  readonly names = new Names();
  /** By routine: its row among the graph's functions, or `NONE` if nothing reaches it. */
  readonly functionIds: Int32Array;
  /** By shared field: the node in which its writes and reads meet. */
  readonly sharedNodes = new Map<number, Forward>();
  /** By shared field: the node for what is written into its object by code that got the object from it. */
  readonly sharedEffects = new Map<number, Forward>();
  /** The shared fields that something reads. */
  readonly readFields = new Set<number>();
  /** Where each shared field is first written, or failing that read. */
  readonly sharedSpans = new Map<number, number>();
  /** The routines that some link enters, other than by a guess. */
  readonly called = new Set<number>();
  /** The methods that are also members of a class other than the one that defines them. */
  readonly borrowed = new Set<number>();
  /** The routines that a bridge offers to another language. */
  readonly bound: ReadonlySet<Routine | undefined>;
  private readonly ports: Map<number, Forward>[];
  private readonly firstSpans = new Map<Unit, number>();
  private readonly firstGuards = new Map<Unit, number>();

  constructor(
    readonly linker: Linker,
    readonly memory: Memory,
    readonly writer: GraphWriter,
  ) {
    this.describer = new Describer(linker, writer.texts);
    this.bound = new Set(linker.bindings.map(({ routine }) => routine));
    this.ports = linker.routines.map(() => new Map());
    for (const links of linker.links)
      for (const { callee, sureness } of links) if (sureness !== Sureness.guessed) this.called.add(callee);
    this.findBorrowed();
    let reached = 0;
    this.functionIds = Int32Array.from(linker.routines, ({ instances }) => (instances.length > 0 ? reached++ : NONE));
    let [spans, guards] = [0, 0];
    for (const { unit } of linker.program.files) {
      this.firstSpans.set(unit, spans);
      this.firstGuards.set(unit, guards);
      spans += unit.spans.length / SPAN_WIDTH;
      guards += unit.guards.length;
    }
  }

  private findBorrowed(): void {
    const { classes, heap, solver } = this.linker;
    for (const type of classes)
      for (const cell of heap.writtenFields(type)?.values() ?? [])
        for (const held of solver.objects(cell)) {
          // A property or a wrapper holds its function one step down.
          const inner = [...((held.kind === "data" && heap.writtenFields(held)?.values()) || [])];
          for (const member of [held, ...inner.flatMap((field) => solver.objects(field))])
            if (member.kind === "function" && member.routine.owners.some((owner) => !type.order.includes(owner)))
              this.borrowed.add(member.routine.id);
        }
  }

  firstSpan(unit: Unit): number {
    return this.firstSpans.get(unit) as number;
  }

  firstGuard(unit: Unit): number {
    return this.firstGuards.get(unit) as number;
  }

  port(routine: Routine, port: number): Forward {
    return memo(this.ports[routine.id], port, () => this.writer.forward());
  }

  shared(field: number): Forward {
    return memo(this.sharedNodes, field, () => this.writer.forward());
  }

  sharedEffect(field: number): Forward {
    return memo(this.sharedEffects, field, () => this.writer.forward());
  }
}
