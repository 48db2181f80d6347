/**
 * Writes that show under more names than are followed. They meet in one node of their function, which leads to every
 * value that such a write may have missed, so the edges are as many as the writes and the values together.
 */
import { NONE, type Value } from "../ir/unit.ts";
import type { Slot } from "../link/routine.ts";
import { type Effects, HIDDEN_VALUES, type Target, type Write } from "../memory/effects.ts";
import type { Trace } from "../memory/trace.ts";
import type { States } from "./states.ts";
import type { WriteEdges } from "./writes.ts";

export const isHidden = ({ kind, index }: Target): boolean => kind === "value" && index === HIDDEN_VALUES;

type Change = readonly [value: Slot, instruction: Value];

export class HiddenWrites {
  /** Each hidden value, with the first of the writes after it, or `NONE` if they can only come round a loop. */
  readonly changes: readonly Change[] = [];
  /** Ascending by instruction. */
  private readonly writes: { readonly instruction: Value; readonly write: Write }[] = [];

  constructor(trace: Trace, effects: Effects) {
    if (effects.hiddenValues.length === 0) return;
    for (const [instruction, { writes }] of effects.byInstruction)
      for (const write of writes) if (write.targets.some(isHidden)) this.writes.push({ instruction, write });
    this.writes.sort((a, b) => a.instruction - b.instruction);
    if (this.writes.length > 0) this.changes = this.changesOf(trace, effects.hiddenValues);
  }

  private changesOf({ routine: { body }, loopEnd }: Trace, values: readonly Slot[]): Change[] {
    return values.flatMap((value) => {
      if (value >= body.size) return [];
      const next = this.writes.find(({ instruction }) => instruction > value)?.instruction ?? NONE;
      return next !== NONE || loopEnd[body.blockOf(value)] !== NONE ? [[value, next] as const] : [];
    });
  }

  write(edges: WriteEdges, states: States): void {
    const changes = this.changes.filter(([value]) => states.isMade(value));
    if (changes.length === 0) return;
    const [first] = this.writes;
    const meeting = edges.nextWritten(first.instruction);
    for (const { instruction, write } of this.writes) {
      const { node, style } = edges.origin(write, instruction);
      edges.absorb(node, meeting, style);
    }
    const { style } = edges.origin(first.write, first.instruction);
    for (const [value, instruction] of changes) {
      const state = instruction === NONE ? states.first(value) : states.changedBy(value, instruction);
      edges.unplaced(meeting, state, { ...style, when: 0 });
    }
  }
}
