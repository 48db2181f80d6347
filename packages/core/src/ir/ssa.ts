/**
 * Finds the value of a variable in a block, placing phis on demand: Braun, Buchwald, Hack, Leißa, Mallon and Zwinkau,
 * "Simple and Efficient Construction of Static Single Assignment Form" (2013).
 *
 * It departs from the paper in four ways:
 *
 * - Worklists replace recursion.
 * - A phi in an unsealed block takes operands from the predecessors known so far, so that `mayBeUnset` can be asked
 *   inside a loop.
 * - A loop that says which variables it writes gets no phis for the others, so their constants are known inside it.
 * - A search skips up the dominator tree over stretches that do not write the variable. Otherwise a module with
 *   thousands of names and thousands of `if`s would make a trivial phi for each pair.
 */

import { type DraftBlock, DraftValue, operandValue, UNSET, type Variable } from "./draft.ts";
import { NONE, Op } from "./unit.ts";

export class Definitions {
  /** For each variable, the `order` of the blocks that write it, ascending. */
  private readonly writes = new Map<Variable, number[]>();
  private unsealed: DraftBlock[] = [];
  private blockCount = 0;

  /** Blocks are entered in turn, and only the latest is written to. */
  enter(block: DraftBlock): void {
    block.order = this.blockCount++;
    if (!block.sealed) this.unsealed.push(block);
    block.latestUnsealed = this.unsealed.at(-1)?.order ?? 0;
    if (block.sealed || block.rebinds) setDominator(block, commonDominator(block.predecessors));
  }

  /** Declares that a block has all its predecessors. */
  seal(block: DraftBlock): void {
    block.sealed = true;
    this.unsealed = this.unsealed.filter((other) => other !== block);
    this.complete([...block.phis]);
  }

  write(block: DraftBlock, variable: Variable, value: DraftValue): void {
    remember(block, variable, value);
    const orders = this.writes.get(variable);
    if (!orders) this.writes.set(variable, [block.order]);
    else if (orders.at(-1) !== block.order) orders.push(block.order);
  }

  read(block: DraftBlock, variable: Variable): DraftValue {
    const known = block.definitions?.get(variable);
    if (known) return operandValue(known);
    const phis: DraftValue[] = [];
    const value = this.lookUp(block, variable, phis);
    if (phis.length > 0) this.complete(phis);
    return operandValue(value);
  }

  /** Walks back to a definition or a join. A phi made there is added to `phis`, still without operands. */
  private lookUp(start: DraftBlock, variable: Variable, phis: DraftValue[]): DraftValue {
    const passed: DraftBlock[] = [];
    let block = start;
    let value = block.definitions?.get(variable);
    while (!value) {
      const earlier = this.earlierWithSameValue(block, variable);
      value = earlier?.definitions?.get(variable);
      // One step is cheaper to repeat than to remember, for each variable at each of a handler's predecessors.
      if (!value) passed.push(block);
      if (earlier) block = earlier;
      else if (block.sealed && !block.reached) value = UNSET;
      else {
        value = new DraftValue(Op.phi, block.span, [], "", 0, block);
        value.variable = variable;
        value.users = [];
        block.phis.push(value);
        phis.push(value);
      }
    }
    for (const each of passed) remember(each, variable, value);
    return operandValue(value);
  }

  /** A block at whose end the variable is what it is at the start of this one, unless that may take a phi. */
  private earlierWithSameValue(block: DraftBlock, variable: Variable): DraftBlock | undefined {
    if (block.rebinds) return block.rebinds(variable) ? undefined : block.predecessors[0];
    const floor = Math.max(block.latestUnsealed, lastBelow(this.writes.get(variable) ?? [], block.order));
    const earliest = earliestDominator(block, floor);
    if (earliest !== block) return earliest;
    const onlyWayIn = block.sealed && block.predecessors.length === 1 && block.predecessors[0].order < block.order;
    return onlyWayIn ? block.predecessors[0] : undefined;
  }

  /** Gives phis the operands that they lack. The list grows with the phis that this calls for. */
  private complete(phis: DraftValue[]): void {
    for (const phi of phis) {
      const { block, variable, operands } = phi;
      if (!block || !variable) continue;
      while (operands.length < block.predecessors.length) {
        const operand = this.lookUp(block.predecessors[operands.length], variable, phis);
        operands.push(operand);
        operand.users?.push(phi);
        if (operand.mayBeUnset) markMayBeUnset(phi);
      }
    }
    removeTrivialPhis(phis);
  }
}

function remember(block: DraftBlock, variable: Variable, value: DraftValue): void {
  block.definitions ??= new Map();
  block.definitions.set(variable, value);
}

/** Far links grow as in a skew-binary list: two equal strides in a row merge into one. */
function setDominator(block: DraftBlock, dominator: DraftBlock | undefined): void {
  if (!dominator) return;
  const far = dominator.farDominator;
  const equalStrides = dominator.depth - far.depth === far.depth - far.farDominator.depth;
  block.dominator = dominator;
  block.depth = dominator.depth + 1;
  block.farDominator = equalStrides ? far.farDominator : dominator;
}

/** The highest of a block and its dominators whose `order` is at least `floor`. */
function earliestDominator(block: DraftBlock, floor: number): DraftBlock {
  let earliest = block;
  while (earliest.dominator && earliest.dominator.order >= floor) {
    earliest = earliest.farDominator.order >= floor ? earliest.farDominator : earliest.dominator;
  }
  return earliest;
}

function commonDominator(blocks: readonly DraftBlock[]): DraftBlock | undefined {
  let common = blocks.at(-1);
  // From the last, since earlier blocks tend to lie on its way up.
  for (let index = blocks.length - 2; index >= 0; index--) {
    let other: DraftBlock | undefined = blocks[index];
    while (common && other && common !== other) {
      if (common.order > other.order) common = common.dominator;
      else other = other.dominator;
    }
    if (!other) return undefined;
  }
  return common;
}

/** The largest of some ascending numbers that is below a limit, or `NONE`. */
function lastBelow(numbers: readonly number[], limit: number): number {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low > 0 ? numbers[low - 1] : NONE;
}

/** Replaces each phi that merges only one value, and then those that this makes trivial. Consumes the list. */
export function removeTrivialPhis(candidates: DraftValue[]): void {
  for (let phi = candidates.pop(); phi; phi = candidates.pop()) {
    if (phi.replacement || !phi.block?.sealed) continue;
    const only = onlyOperand(phi);
    if (!only) continue;
    phi.replacement = only;
    for (const user of phi.users ?? []) {
      if (user.replacement) continue;
      candidates.push(user);
      only.users?.push(user);
    }
  }
}

function markMayBeUnset(first: DraftValue): void {
  const pending = [first];
  for (let phi = pending.pop(); phi; phi = pending.pop()) {
    if (phi.mayBeUnset) continue;
    phi.mayBeUnset = true;
    for (const user of phi.users ?? []) pending.push(user);
  }
}

function onlyOperand(phi: DraftValue): DraftValue | undefined {
  let only: DraftValue | undefined;
  for (const operand of phi.operands) {
    const value = operandValue(operand);
    if (value === phi || value === only) continue;
    if (only) return undefined;
    only = value;
  }
  return only ?? UNSET;
}
