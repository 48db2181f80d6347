/** Arithmetic, on numbers and on pointers. */
import { type DraftValue, Op } from "@dtg/core/kit";
import type { Node } from "../syntax/tree.ts";
import { Operation } from "../vocabulary.ts";
import { foldBinary, foldUnary, integer, integerIn } from "./constants.ts";
import type { FunctionContext, Typed } from "./context.ts";
import { type CType, INT, SIZE } from "./types.ts";

export const TESTS = new Set(["==", "!=", "<", "<=", ">", ">=", "!", "&&", "||"]);

export function applyUnary(context: FunctionContext, operator: string, operand: Typed, node: Node): Typed {
  const number = integerIn(operand.value.constant);
  const folded = number === undefined ? undefined : foldUnary(operator, number);
  const type = operator === "!" ? INT : operand.type;
  if (folded !== undefined) return context.constant(integer(folded), node, type, [operand.value]);
  return context.emit(Op.operation, node, [operand.value], operator, 0, type);
}

export function applyOperator(
  context: FunctionContext,
  operator: string,
  left: Typed,
  right: Typed,
  node: Node,
): Typed {
  const [first, second] = [integerIn(left.value.constant), integerIn(right.value.constant)];
  const operands = [left.value, right.value];
  const [leftPoints, rightPoints] = [left.type.kind === "pointer", right.type.kind === "pointer"];
  if (operator === "+" && leftPoints !== rightPoints)
    return leftPoints ? movePointer(context, left, right.value, node) : movePointer(context, right, left.value, node);
  if (operator === "-" && leftPoints && !rightPoints)
    return movePointer(context, left, applyUnary(context, "-", right, node).value, node);
  const type = TESTS.has(operator) ? INT : leftPoints ? SIZE : resultType(left.type, right.type);
  // A type that is not known may be a floating one, which divides differently.
  const isUnsure = operator === "/" && (left.type.kind === "unknown" || right.type.kind === "unknown");
  const folded =
    first === undefined || second === undefined || isUnsure ? undefined : foldBinary(operator, first, second);
  if (folded !== undefined) return context.constant(integer(folded), node, type, operands);
  return context.emit(Op.operation, node, operands, operator, 0, type);
}

function resultType(left: CType, right: CType): CType {
  if (left.kind !== "scalar") return left;
  const rank = ({ basic, kind }: CType): number =>
    kind !== "scalar"
      ? 0
      : /double/.test(basic)
        ? 4
        : /float/.test(basic)
          ? 3
          : /long|64|size/.test(basic)
            ? 2
            : /char|short|8|16/.test(basic)
              ? 0
              : 1;
  const wider = rank(right) > rank(left) ? right : left;
  return rank(wider) === 0 ? INT : wider;
}

export function movePointer(context: FunctionContext, pointer: Typed, amount: DraftValue, node: Node): Typed {
  const { value, type } = pointer;
  if (integerIn(amount.constant) === 0) return pointer;
  if (type.target?.isAggregate) return context.emit(Op.operation, node, [value, amount], Operation.step, 0, type);
  // A pointer that moves in a loop would take every offset in turn.
  const operands = amount.constant && context.repeats ? [value] : [value, amount];
  return context.emit(Op.operation, node, operands, Operation.offset, 0, type);
}
