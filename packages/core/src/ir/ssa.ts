/**
 * Finds the value of a variable in a block, placing phis on demand: Braun, Buchwald, Hack, Leißa, Mallon and Zwinkau,
 * "Simple and Efficient Construction of Static Single Assignment Form" (2013).
 *
 * It departs from the paper in three ways. Worklists replace recursion. A phi in an unsealed block takes operands from
 * the predecessors known so far, so that `mayBeUnset` can be asked inside a loop. And a loop that says which variables
 * it writes gets no phis for the others, so that their constants are known inside it.
 */

import { type DraftBlock, DraftValue, operandValue, UNSET, type Variable } from "./draft.ts";
import { Op } from "./unit.ts";

export function writeVariable(block: DraftBlock, variable: Variable, value: DraftValue): void {
  block.definitions ??= new Map();
  block.definitions.set(variable, value);
}

export function readVariable(block: DraftBlock, variable: Variable): DraftValue {
  const known = block.definitions?.get(variable);
  if (known) return operandValue(known);
  const phis: DraftValue[] = [];
  const value = lookUp(block, variable, phis);
  if (phis.length > 0) complete(phis);
  return operandValue(value);
}

/** Declares that a block has all its predecessors. */
export function sealBlock(block: DraftBlock): void {
  block.sealed = true;
  if (block.phis.length > 0) complete([...block.phis]);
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

/** Walks back to a definition or a join. A phi made there is added to `phis`, still without operands. */
function lookUp(start: DraftBlock, variable: Variable, phis: DraftValue[]): DraftValue {
  let block = start;
  let value = block.definitions?.get(variable);
  while (!value) {
    const passesThrough = block.rebinds ? !block.rebinds(variable) : block.sealed && block.predecessors.length <= 1;
    if (!passesThrough) {
      value = new DraftValue(Op.phi, block.span, [], "", 0, block);
      value.variable = variable;
      value.users = [];
      block.phis.push(value);
      phis.push(value);
      writeVariable(block, variable, value);
    } else if (block.reached) {
      block = block.predecessors[0];
      value = block.definitions?.get(variable);
    } else value = UNSET;
  }
  for (let passed = start; passed !== block; passed = passed.predecessors[0]) writeVariable(passed, variable, value);
  return operandValue(value);
}

/** Gives phis the operands that they lack. The list grows with the phis that this calls for. */
function complete(phis: DraftValue[]): void {
  for (const phi of phis) {
    const { block, variable, operands } = phi;
    if (!block || !variable) continue;
    while (operands.length < block.predecessors.length) {
      const operand = lookUp(block.predecessors[operands.length], variable, phis);
      operands.push(operand);
      operand.users?.push(phi);
      if (operand.mayBeUnset) markMayBeUnset(phi);
    }
  }
  removeTrivialPhis(phis);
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
