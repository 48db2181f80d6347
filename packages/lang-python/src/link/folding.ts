/** The conditions that constant arguments decide. */
import { type Body, type Constant, Literal, Op, type Value } from "@dtg/core/kit";

const truth = (value: boolean): Constant => ({ literal: Literal.boolean, text: String(value) });

export function isTrue({ literal, text }: Constant): boolean | undefined {
  switch (literal) {
    case Literal.null:
      return false;
    case Literal.boolean:
      return text === "true";
    case Literal.integer:
      return text !== "0";
    case Literal.string:
    case Literal.bytes:
      return text !== "";
    default:
      return undefined;
  }
}

function equal(a: Constant | undefined, b: Constant | undefined): boolean | undefined {
  if (!a || !b || isTrue(a) === undefined || isTrue(b) === undefined) return undefined;
  // True equals 1.
  const numeric = ({ literal }: Constant): boolean => literal === Literal.boolean || literal === Literal.integer;
  if (a.literal !== b.literal && numeric(a) && numeric(b)) return undefined;
  return a.literal === b.literal && a.text === b.text;
}

function decide(body: Body, value: Value, constantOf: (value: Value) => Constant | undefined): boolean | undefined {
  const left = body.operandCount(value) > 0 ? constantOf(body.operand(value, 0)) : undefined;
  if (!left) return undefined;
  const operator = body.text(value);
  if (operator === "not") return isTrue(left);
  if (body.operandCount(value) !== 2) return undefined;
  const other = body.origin(body.operand(value, 1));
  const right = constantOf(other);
  if (operator === "==" || operator === "!=") return equal(left, right);
  if (operator === "is" || operator === "is not") {
    return right?.literal === Literal.null || right?.literal === Literal.boolean ? equal(left, right) : undefined;
  }
  if ((operator === "in" || operator === "not in") && body.op(other) === Op.allocate && body.text(other) === "tuple") {
    const answers = Array.from({ length: body.operandCount(other) }, (_, index) =>
      body.label(other, index) ? undefined : equal(left, constantOf(body.operand(other, index))),
    );
    return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
  }
  if (left.literal !== Literal.integer || right?.literal !== Literal.integer) return undefined;
  const [a, b] = [BigInt(left.text), BigInt(right.text)];
  return { "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[operator];
}

const NEGATING = new Set(["not", "!=", "is not", "not in"]);

export function fold(
  body: Body,
  value: Value,
  constantOf: (value: Value) => Constant | undefined,
): Constant | undefined {
  const holds = decide(body, value, constantOf);
  return holds === undefined ? undefined : truth(holds !== NEGATING.has(body.text(value)));
}
