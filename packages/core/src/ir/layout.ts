/** Puts a built function in its final order, without the blocks and values that turned out not to be needed. */

import { type DraftBlock, type DraftGuard, DraftValue, type Operand, operandValue, UNSET } from "./draft.ts";
import { removeTrivialPhis } from "./ssa.ts";
import { Literal, NONE, Op } from "./unit.ts";

/** One finished block: a run of draft blocks with nothing but a jump between them. */
export interface LaidBlock {
  readonly first: DraftBlock;
  last: DraftBlock;
  readonly values: DraftValue[];
}

export interface Layout {
  readonly blocks: readonly LaidBlock[];
  /** The constant that stands in where an instruction uses a variable that nothing has written. */
  readonly unset: DraftValue;
}

/** Sets the `index` of every block and value that is kept. */
export function layOut(entered: readonly DraftBlock[]): Layout {
  const order = reachableInOrder(entered);
  if (order.length < entered.length) dropDeadEdges(order);
  const entry = order[0];
  const unset = new DraftValue(Op.constant, entry.span, [], "unset", Literal.other, entry);
  markUses(order, unset);
  if (unset.used) {
    const parameterCount = entry.instructions.findLastIndex((value) => value.op === Op.parameter) + 1;
    entry.instructions.splice(parameterCount, 0, unset);
  }

  const blocks: LaidBlock[] = [];
  let count = 0;
  for (const block of order) {
    let laid = blocks.at(-1);
    if (laid && continues(laid.last, block)) laid.last = block;
    else {
      laid = { first: block, last: block, values: [] };
      blocks.push(laid);
    }
    block.index = blocks.length - 1;
    for (const values of [block.phis, block.instructions]) {
      for (const value of values) {
        if (!value.used) continue;
        value.index = count++;
        laid.values.push(value);
      }
    }
  }
  return { blocks, unset };
}

/** Source order, except that a block reached only by a later jump follows that jump, so that uses follow definitions. */
function reachableInOrder(entered: readonly DraftBlock[]): DraftBlock[] {
  const order: DraftBlock[] = [];
  const waiting = new Set<DraftBlock>();
  for (const block of entered) {
    if (order.length > 0 && !block.predecessors.some(isPlaced)) {
      waiting.add(block);
      continue;
    }
    const ready = [block];
    for (let next = ready.pop(); next; next = ready.pop()) {
      next.index = order.push(next) - 1;
      if (waiting.size === 0) continue;
      for (const successor of next.successors.toReversed()) if (waiting.delete(successor)) ready.push(successor);
    }
  }
  return order;
}

function isPlaced(block: DraftBlock): boolean {
  return block.index !== NONE;
}

function dropDeadEdges(order: readonly DraftBlock[]): void {
  const changed: DraftValue[] = [];
  for (const block of order) {
    if (block.predecessors.every(isPlaced)) continue;
    for (const phi of block.phis) {
      phi.operands = phi.operands.filter((_, position) => isPlaced(block.predecessors[position]));
      changed.push(phi);
    }
    block.predecessors = block.predecessors.filter(isPlaced);
  }
  removeTrivialPhis(changed);
}

function markUses(order: readonly DraftBlock[], unset: DraftValue): void {
  const pending: DraftValue[] = [];
  const seenGuards = new Set<DraftGuard>();
  const use = (operand: Operand, mayBeAbsent: boolean): void => {
    const value = operandValue(operand);
    if (value === UNSET) unset.used ||= !mayBeAbsent;
    else if (!value.used) {
      value.used = true;
      if (value.operands.length > 0) pending.push(value);
    }
  };
  for (const block of order) {
    for (const value of block.instructions) if (isNeededItself(value)) use(value, false);
    if (block.test) use(block.test, false);
    for (let guard = block.guard; guard && !seenGuards.has(guard); guard = guard.parent) {
      seenGuards.add(guard);
      if (!guard.bypassed) for (const subject of guard.condition.subjects) use(subject, true);
    }
  }
  for (let value = pending.pop(); value; value = pending.pop()) {
    for (const operand of value.operands) use(operand, value.op === Op.phi);
  }
}

/** Folding leaves unused constants behind, and not every refined read is used. */
function isNeededItself(value: DraftValue): boolean {
  return value.op === Op.constant ? value.variable !== undefined : value.op !== Op.refine;
}

function continues(previous: DraftBlock, block: DraftBlock): boolean {
  return (
    previous.successors.length === 1 &&
    block.predecessors.length === 1 &&
    block.predecessors[0] === previous &&
    block.guard === previous.guard &&
    block.catcher === previous.catcher &&
    block.instructions[0]?.op !== Op.catch
  );
}
