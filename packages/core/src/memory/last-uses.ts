import type { Body } from "../ir/body.ts";
import { NONE, Op } from "../ir/unit.ts";
import type { Trace } from "./trace.ts";

/** For each value, the last instruction that may read it. A use in a loop that the value is from outside of lasts to the loop's end. */
export function lastUses(trace: Trace): Int32Array {
  const { body } = trace.routine;
  const { routines } = trace.linker;
  const loops = loopsOf(body);
  const last = new Int32Array(body.size).fill(NONE);
  for (let value = 0; value < body.size; value++) {
    const op = body.op(value);
    // A closure or a generator may run at any later time.
    if (op === Op.function) last[value] = body.size;
    const isDeferred = op === Op.call && trace.linksAt(value).some(({ callee }) => routines[callee].runsLater);
    for (let position = 0; position < body.operandCount(value); position++) {
      const operand = trace.subject(body.operand(value, position));
      if (operand === NONE) continue;
      const block = op === Op.phi ? body.predecessor(body.blockOf(value), position) : body.blockOf(value);
      const end = trace.loopEnd[block] === NONE ? NONE : lastRepeat(loops, body.blockOf(operand), block);
      const use = end !== NONE ? body.blockEnd(end) : op === Op.phi ? body.blockEnd(block) : value;
      last[operand] = isDeferred ? body.size : Math.max(last[operand], use);
    }
  }
  return last;
}

type Loop = readonly [head: number, end: number];

/** By their heads, ascending. */
function loopsOf(body: Body): Loop[] {
  const loops: Loop[] = [];
  for (let head = 0; head < body.blockCount; head++) {
    let end = NONE;
    for (let position = 0; position < body.predecessorCount(head); position++)
      end = Math.max(end, body.predecessor(head, position));
    if (end >= head) loops.push([head, end]);
  }
  return loops;
}

/** The last block from which control may come back to a use without passing the definition, or `NONE`. */
function lastRepeat(loops: readonly Loop[], defined: number, used: number): number {
  let last = NONE;
  for (const [head, end] of loops) {
    if (head > Math.max(used, last)) break;
    if (head > defined && end >= used) last = Math.max(last, end);
  }
  return last;
}
