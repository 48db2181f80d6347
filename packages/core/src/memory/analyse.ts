/**
 * Finds, for every function, which of its values each write shows in. Callees go first, since a caller reads their
 * summaries; within a cycle of calls, functions are walked again while their callees' summaries grow.
 */

import { LIMITS } from "../limits.ts";
import type { Linker } from "../link/linker.ts";
import { Step } from "../link/record.ts";
import { components } from "../support/components.ts";
import { addTo } from "../support/groups.ts";
import type { Work } from "../support/work.ts";
import { BackPointers } from "./back-pointers.ts";
import { type Effects, NO_EFFECTS, type Summary } from "./effects.ts";
import { Trace } from "./trace.ts";
import { Twins } from "./twins.ts";
import { Walk, type WalkContext } from "./walk.ts";
import { WriteLog } from "./write-log.ts";

export interface Memory {
  /** Nothing for a routine that was never reached. */
  effectsOf(routine: number): Effects | undefined;
  /** The shared fields through which something may be written. */
  readonly changedFields: ReadonlySet<number>;
  /** By routine: whether anything may be thrown out of it. */
  readonly throws: Uint8Array;
  readonly backPointers: BackPointers;
}

export function* analyseMemory(linker: Linker): Work<Memory> {
  const { routines } = linker;
  const callees = linker.links.map((links) => [...new Set(links.map(({ callee }) => callee))]);
  const callers: number[][] = routines.map(() => []);
  callees.forEach((list, caller) => {
    for (const callee of list) callers[callee].push(caller);
  });
  const log = new WriteLog(linker.census.instructionCount * NUMBERS_PER_INSTRUCTION);
  const effects: (KeptEffects | undefined)[] = routines.map(() => undefined);
  const twins: Twins[] = [];
  const rounds = new Uint8Array(routines.length);
  const due = Uint8Array.from(routines, ({ instances }) => (instances.length > 0 ? 1 : 0));

  const backPointers = new BackPointers(linker);
  const context: WalkContext = {
    backPointers,
    summaryOf: (routine) => effects[routine]?.summary ?? NO_EFFECTS,
    twinsOf(routine) {
      twins[routine] ??= new Twins();
      return twins[routine];
    },
    reportTwins(link, first, second) {
      if (context.twinsOf(link.callee).report(link, first, second)) due[link.callee] = 1;
    },
  };

  const walk = (id: number): void => {
    due[id] = 0;
    const before = context.summaryOf(id);
    const { summary, byInstruction, sharedWrites, selfLoads, overflowed, hiddenValues } = new Walk(
      new Trace(linker, routines[id]),
      context,
    ).run();
    const writesAt = log.write(byInstruction, linker.links[id]);
    effects[id] = {
      summary,
      writesAt,
      writtenThrough: writtenThrough(byInstruction),
      sharedWrites,
      selfLoads,
      overflowed,
      hiddenValues,
    };
    const after = context.summaryOf(id);
    rounds[id]++;
    // What changes must reach a fixed point, or writes would be lost. The rest only refines aliases.
    const mustRepeat = changesMore(after, before);
    const grew = sizeOf(after) > sizeOf(before);
    for (const caller of callers[id]) {
      if (rounds[caller] < (mustRepeat ? MOST_ROUNDS : grew ? LIMITS.summaryRounds : 0)) due[caller] = 1;
    }
  };

  const cycles = components(callees);
  while (due.includes(1)) {
    for (const cycle of cycles) while (cycle.some((id) => due[id])) for (const id of cycle) if (due[id]) yield walk(id);
  }
  const changedFields = findChangedFields(effects);
  const effectsOf = (id: number): Effects | undefined => {
    if (!effects[id]) return undefined;
    const { summary, writesAt, sharedWrites, selfLoads, overflowed, hiddenValues } = effects[id];
    const byInstruction = log.read(writesAt, linker.links[id], (field) => changedFields.has(field));
    return { summary, byInstruction, sharedWrites, selfLoads, overflowed, hiddenValues };
  };
  return { effectsOf, changedFields, backPointers, throws: findThrowing(linker, callers) };
}

/** More than most programs need. */
const NUMBERS_PER_INSTRUCTION = 12;

interface KeptEffects extends Omit<Effects, "byInstruction"> {
  /** A position in the log. */
  readonly writesAt: number;
  readonly writtenThrough: readonly number[];
}

function writtenThrough(byInstruction: Effects["byInstruction"]): number[] {
  const fields = new Set<number>();
  for (const { writes } of byInstruction.values())
    for (const { targets } of writes) for (const { kind, index } of targets) if (kind === "through") fields.add(index);
  return [...fields];
}

/** Those through which something may be written, directly or through another that holds the same object. */
function findChangedFields(effects: readonly (KeptEffects | undefined)[]): Set<number> {
  const changed = new Set(effects.flatMap((own) => own?.writtenThrough ?? []));
  const onward = new Map<number, number[]>();
  for (const { writer, targets } of effects.flatMap((own) => own?.sharedWrites ?? []))
    for (const { kind, index } of targets)
      if (writer.kind === "shared" && kind === "through") addTo(onward, writer.field, index);
  for (const field of changed) for (const next of onward.get(field) ?? []) changed.add(next);
  return changed;
}

/** Bounded lists may trade one entry for another, so summaries need not only grow. */
const MOST_ROUNDS = 100;

const changesShared = ({ changedShared }: Summary): boolean => changedShared === "any" || changedShared.length > 0;

function changesMore(after: Summary, before: Summary): boolean {
  return after.changes.some((paths, parameter) => paths && !before.changes[parameter]);
}

function sizeOf(summary: Summary): number {
  const paths = summary.changes.reduce((sum, own) => sum + (own?.length ?? 0), 0);
  return paths + summary.aliases.length + Number(changesShared(summary));
}

function findThrowing({ steps, routines, links }: Linker, callers: readonly (readonly number[])[]): Uint8Array {
  const throws = new Uint8Array(routines.length);
  const pending: number[] = [];
  const mark = (routine: number): void => {
    if (!throws[routine]) pending.push(routine);
    throws[routine] = 1;
  };
  for (const routine of routines) {
    for (let step = steps.first(routine, 0); step < steps.first(routine, routine.body.size); step++)
      if (steps.kind(step) === Step.raise && steps.to(step) === routine.thrownSlot) mark(routine.id);
  }
  for (const callee of pending) {
    for (const caller of callers[callee]) {
      const routine = routines[caller];
      const escapes = ({ callee: other, instruction }: (typeof links)[number][number]): boolean =>
        other === callee && routine.throwTarget(instruction) === routine.thrownSlot;
      if (!throws[caller] && links[caller].some(escapes)) mark(caller);
    }
  }
  return throws;
}
