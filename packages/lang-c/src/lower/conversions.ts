/** Most conversions leave data where it is, and make no instruction. */
import { Literal, Op, UNSET } from "@dtg/core/kit";
import type { Expression, Node } from "../syntax/tree.ts";
import { Operation } from "../vocabulary.ts";
import { integerIn, NULL } from "./constants.ts";
import type { FunctionContext, Typed } from "./context.ts";
import { type CType, isByte, laidOutAlike } from "./types.ts";

/** An integer up to this is the same in every scalar type but `bool`. */
const FITS_ALL = 127;

export function convert(context: FunctionContext, given: Typed, to: CType, node: Node): Typed {
  const { value, type: from } = given;
  if (from === to || value === UNSET || to.kind === "void") return { value, type: to };
  const number = integerIn(value.constant);
  if (number !== undefined) return convertInteger(context, given, number, to, node);
  const isUnnamed = !value.variable && (value.op === Op.call || value.op === Op.load);
  const saysMore = from.kind === "unknown" ? !to.isAggregate : from.target?.kind === "void" && to.kind === "pointer";
  if (isUnnamed && saysMore) return context.typed(value, to);
  const [source, target] = [from.target, to.target];
  if (from.kind !== "pointer" || to.kind !== "pointer" || !source || !target || value.constant)
    return { value, type: to };
  if (laidOutAlike(source, target)) return { value, type: to };
  // The linker looks for these, since they tell of one struct that starts with another.
  if (source.record && target.record) {
    const label = String(context.file.classNumber(source.record) ?? "");
    return context.emit(Op.refine, node, [{ value, label }], "", 0, to);
  }
  if (target.kind === "scalar" && (source.kind === "record" || (source.kind === "void" && isByte(target))))
    return context.emit(Op.operation, node, [value], Operation.reinterpret, 0, to);
  if (source.kind === "scalar" && target.kind === "scalar")
    return context.emit(Op.operation, node, [value], Operation.offset, 0, to);
  return { value, type: to };
}

function convertInteger(context: FunctionContext, { value }: Typed, number: number, to: CType, node: Node): Typed {
  if (to.kind === "pointer" && number === 0) return context.constant(NULL, node, to, [value]);
  const isWide = /^(?:signed )?(?:int|long)\b|^u?int(?:32|64)_t$/.test(to.basic) && !to.basic.startsWith("u");
  const isFloat = /float|double/.test(to.basic);
  const limit = /[bB]ool/.test(to.basic)
    ? 1
    : /char|short|8|16/.test(to.basic) || to.kind !== "scalar"
      ? FITS_ALL
      : Infinity;
  if (!isFloat && number <= limit && (number >= 0 || isWide)) return { value, type: to };
  // Its value may have changed, so nothing more is folded from it.
  return context.constant({ literal: isFloat ? Literal.float : Literal.other, text: String(number) }, node, to, [
    value,
  ]);
}

/** `(struct owner *)((char *)pointer - offsetof(struct owner, member))` leads from a member out to its owner. */
export function ownerCast(cast: Expression & { kind: "cast" }): { pointer: Expression; member: string } | undefined {
  const uncast = (expression: Expression): Expression =>
    expression.kind === "cast" ? uncast(expression.operand) : expression;
  const difference = uncast(cast.operand);
  if (difference.kind !== "binary" || difference.operator !== "-") return undefined;
  const offset = uncast(difference.right);
  const isNamed = offset.kind === "call" && offset.callee.kind === "name" && offset.callee.name.endsWith("offsetof");
  const named = isNamed
    ? offset.args[1]
    : offset.kind === "unary" && offset.operator === "&"
      ? offset.operand
      : undefined;
  const isMember = isNamed ? named?.kind === "name" : named?.kind === "member" && uncast(named.base).kind === "number";
  return isMember && named && "name" in named ? { pointer: uncast(difference.left), member: named.name } : undefined;
}
