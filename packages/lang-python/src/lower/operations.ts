/** Shorthands for the instructions that lowering emits everywhere. */

import { Access, type DraftValue, Op, type Operand, operandValue, type Span } from "@dtg/core/kit";
import { foldBinary, foldUnary } from "./constants.ts";
import type { Context } from "./context.ts";

export function operation(context: Context, name: string, span: Span, operands: Operand[], detail = 0): DraftValue {
  return context.code.emit(Op.operation, span, operands, name, detail);
}

export function unary(context: Context, operator: string, operand: DraftValue, span: Span): DraftValue {
  const { constant } = operandValue(operand);
  const folded = constant && foldUnary(operator, constant);
  return folded ? context.code.constant(folded, span, [operand]) : operation(context, operator, span, [operand]);
}

export function binary(
  context: Context,
  operator: string,
  left: DraftValue,
  right: DraftValue,
  span: Span,
): DraftValue {
  const first = operandValue(left).constant;
  const second = operandValue(right).constant;
  const folded = first && second && foldBinary(operator, first, second);
  const operands = [left, right];
  return folded ? context.code.constant(folded, span, operands) : operation(context, operator, span, operands);
}

export function loadInternal(context: Context, base: DraftValue, slot: string, span: Span): DraftValue {
  return context.code.emit(Op.load, span, [base], slot, Access.internal);
}

export function storeInternal(context: Context, base: DraftValue, slot: string, value: DraftValue, span: Span): void {
  context.code.emit(Op.store, span, [base, value], slot, Access.internal);
}
