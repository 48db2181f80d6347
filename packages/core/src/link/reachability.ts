import type { Body } from "../ir/body.ts";
import { type Constant, NONE, Op, type Value } from "../ir/unit.ts";
import type { LinkRules } from "./rules.ts";

/** What follows for a function from constant arguments. */
export interface Liveness {
  readonly constants: readonly (Constant | undefined)[];
  readonly liveBlocks: Uint8Array;
  /** For each block, the successor that its test rules out, or `NONE`. */
  readonly untaken: Int32Array;
}

/** One pass of conditional constant propagation (Wegman and Zadeck 1991). Values carried round a loop stay unknown. */
export function findLiveness(body: Body, rules: LinkRules, fixed: readonly (Constant | undefined)[]): Liveness {
  const constants = [...fixed];
  const liveBlocks = new Uint8Array(body.blockCount);
  const untaken = new Int32Array(body.blockCount).fill(NONE);
  const liveness = { constants, liveBlocks, untaken };
  const constantOf = (value: Value): Constant | undefined => constants[body.origin(value)] ?? body.constant(value);

  const merged = (phi: Value, block: number): Constant | undefined => {
    let only: Constant | undefined;
    for (let position = 0; position < body.predecessorCount(block); position++) {
      const predecessor = body.predecessor(block, position);
      if (predecessor >= block) return undefined;
      if (!isTaken(liveness, predecessor, block)) continue;
      const operand = body.operand(phi, position);
      const constant = operand === NONE ? undefined : constantOf(operand);
      if (!constant || (only && (only.literal !== constant.literal || only.text !== constant.text))) return undefined;
      only = constant;
    }
    return only;
  };

  liveBlocks[0] = 1;
  for (let block = 0; block < body.blockCount; block++) {
    if (!liveBlocks[block]) continue;
    for (let value = body.blockStart(block); value < body.blockEnd(block); value++) {
      if (body.op(value) === Op.phi) constants[value] = merged(value, block);
      else if (body.op(value) === Op.operation) constants[value] = rules.fold(body, value, constantOf);
    }
    const test = body.test(block) === NONE ? undefined : constantOf(body.test(block));
    const truth = test && rules.isTrue(test);
    const ruledOut = truth === undefined ? NONE : truth ? 1 : 0;
    if (ruledOut !== NONE) untaken[block] = body.successor(block, ruledOut);
    for (let position = 0; position < body.successorCount(block); position++) {
      if (position === ruledOut) continue;
      const successor = body.successor(block, position);
      if (successor === untaken[block]) untaken[block] = NONE;
      // A jump back into code that seemed dead would need another pass; it is rare enough to give up on.
      if (successor < block && !liveBlocks[successor]) {
        return { constants: fixed, liveBlocks: liveBlocks.fill(1), untaken: untaken.fill(NONE) };
      }
      liveBlocks[successor] = 1;
    }
  }
  return liveness;
}

export function isTaken(liveness: Liveness | undefined, from: number, to: number): boolean {
  return !liveness || (liveness.liveBlocks[from] === 1 && liveness.untaken[from] !== to);
}
