/**
 * Finds, for every function, which of its values each write shows in. Callees go first, since a caller reads their
 * summaries; within a cycle of calls, functions are walked again while their callees' summaries grow.
 */
import { LIMITS } from "../limits.ts";
import type { Linker } from "../link/linker.ts";
import { Step } from "../link/record.ts";
import type { Routine } from "../link/routine.ts";
import { type Effects, NO_EFFECTS, type Summary } from "./effects.ts";
import type { Trace } from "./trace.ts";
import { type TwinParameters, Walk, type WalkContext } from "./walk.ts";

export interface Memory {
  /** By routine; absent for one that was never reached. */
  readonly effects: readonly (Effects | undefined)[];
  /** By routine: whether anything may be thrown out of it. */
  readonly throws: Uint8Array;
}

export function analyseMemory(linker: Linker, traceOf: (routine: Routine) => Trace): Memory {
  const { routines } = linker;
  const callees = linker.links.map((links) => [...new Set(links.map(({ callee }) => callee))]);
  const callers: number[][] = routines.map(() => []);
  callees.forEach((list, caller) => {
    for (const callee of list) callers[callee].push(caller);
  });
  const effects: (Effects | undefined)[] = routines.map(() => undefined);
  const twins: TwinParameters[][] = routines.map(() => []);
  const rounds = new Uint8Array(routines.length);
  const due = Uint8Array.from(routines, ({ instances }) => (instances.length > 0 ? 1 : 0));

  const context: WalkContext = {
    summaryOf: (routine) => effects[routine]?.summary ?? NO_EFFECTS,
    twinsOf: (routine) => twins[routine],
    reportTwins({ callee, instances }, first, second) {
      let pair = twins[callee].find((other) => other.first === first && other.second === second);
      if (!pair) {
        pair = { first, second, instances: [] };
        twins[callee].push(pair);
        due[callee] = 1;
      }
      for (let at = 1; at < instances.length; at += 2)
        if (!pair.instances.includes(instances[at])) pair.instances.push(instances[at]);
    },
  };

  const order = calleesFirst(callees);
  while (due.includes(1)) {
    for (const id of order) {
      if (!due[id]) continue;
      due[id] = 0;
      const before = context.summaryOf(id);
      const found = new Walk(traceOf(routines[id]), context).run();
      effects[id] = found;
      rounds[id]++;
      // Which parameters change must reach a fixed point, or writes would be lost. The rest only refines aliases.
      const mustRepeat = changedParameters(found.summary).some((root) => !changedParameters(before).includes(root));
      const grew = sizeOf(found.summary) > sizeOf(before);
      for (const caller of callers[id]) {
        if ((mustRepeat && rounds[caller] < 100) || (grew && rounds[caller] < LIMITS.summaryRounds)) due[caller] = 1;
      }
    }
  }
  return { effects, throws: findThrowing(linker, callers) };
}

const changedParameters = ({ changes }: Summary): number[] =>
  changes.map(({ root }) => root).filter((root) => root >= 0);
const sizeOf = ({ changes, aliases, changesAnyShared }: Summary): number =>
  changes.length + aliases.length + Number(changesAnyShared);

/** Depth-first postorder of the call graph. */
function calleesFirst(callees: readonly (readonly number[])[]): number[] {
  const order: number[] = [];
  const next = new Int32Array(callees.length).fill(-1);
  for (let start = 0; start < callees.length; start++) {
    const stack = next[start] < 0 ? [start] : [];
    while (stack.length > 0) {
      const routine = stack[stack.length - 1];
      const callee = callees[routine][++next[routine]];
      if (callee === undefined) order.push(stack.pop() as number);
      else if (next[callee] < 0) stack.push(callee);
    }
  }
  return order;
}

function findThrowing({ steps, routines, links }: Linker, callers: readonly (readonly number[])[]): Uint8Array {
  const throws = new Uint8Array(routines.length);
  const pending: number[] = [];
  const mark = (routine: number): void => {
    if (!throws[routine]) pending.push(routine);
    throws[routine] = 1;
  };
  for (let step = 0; step < steps.count; step++) {
    if (steps.kind(step) === Step.raise && steps.to(step) === routines[steps.routine(step)].thrownSlot)
      mark(steps.routine(step));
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
