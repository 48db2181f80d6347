/** Python's constants, and the operators on them that are safe to work out ahead of time. */

import { type Constant, Literal } from "@dtg/core/kit";
import { MAX_FOLDED_LENGTH } from "./limits.ts";

export const NONE_CONSTANT: Constant = { literal: Literal.null, text: "" };
export const ELLIPSIS: Constant = { literal: Literal.other, text: "..." };

export function booleanConstant(value: boolean): Constant {
  return { literal: Literal.boolean, text: String(value) };
}

export function integerConstant(value: bigint | number): Constant {
  return { literal: Literal.integer, text: String(value) };
}

export function stringConstant(text: string): Constant {
  return { literal: Literal.string, text };
}

export function numberConstant(written: string, isFloat: boolean): Constant {
  const digits = written.replaceAll("_", "").toLowerCase();
  if (digits.endsWith("j")) return { literal: Literal.other, text: digits };
  if (isFloat) return floatConstant(Number(digits)) ?? { literal: Literal.float, text: digits };
  // Python 2 wrote `10L` and `0777`.
  return integerConstant(BigInt(digits.replace(/l$/, "").replace(/^0(?=[0-7]+$)/, "0o")));
}

function floatConstant(value: number): Constant | undefined {
  if (!Number.isFinite(value)) return undefined;
  const text = Object.is(value, -0) ? "-0" : String(value);
  return { literal: Literal.float, text: /[.e]/.test(text) ? text : `${text}.0` };
}

export function truthOf({ literal, text }: Constant): boolean | undefined {
  switch (literal) {
    case Literal.null:
      return false;
    case Literal.boolean:
      return text === "true";
    case Literal.integer:
    case Literal.float:
      return Number(text) !== 0;
    case Literal.string:
    case Literal.bytes:
      return text !== "";
    case Literal.other:
      return undefined;
  }
}

/** What `f"{constant}"` gives. */
export function formatted({ literal, text }: Constant): string | undefined {
  if (literal === Literal.null) return "None";
  if (literal === Literal.boolean) return text === "true" ? "True" : "False";
  return literal === Literal.string || literal === Literal.integer ? text : undefined;
}

export function foldUnary(operator: string, operand: Constant): Constant | undefined {
  if (operator === "not") {
    const truth = truthOf(operand);
    return truth === undefined ? undefined : booleanConstant(!truth);
  }
  const value = numberOf(operand);
  if (typeof value === "bigint") return integerConstant(operator === "-" ? -value : operator === "~" ? ~value : value);
  return value === undefined || operator === "~" ? undefined : floatConstant(operator === "-" ? -value : value);
}

const COMPARISONS: ReadonlySet<string> = new Set(["==", "!=", "<", "<=", ">", ">=", "is", "is not", "in", "not in"]);

/** Gives nothing where the operator would raise, or its result is too large. */
export function foldBinary(operator: string, left: Constant, right: Constant): Constant | undefined {
  if (left.literal === Literal.other || right.literal === Literal.other) return undefined;
  if (left.text.length + right.text.length > MAX_FOLDED_LENGTH) return undefined;
  if (COMPARISONS.has(operator)) {
    const result = compare(operator, left, right);
    return result === undefined ? undefined : booleanConstant(result);
  }
  const result = calculate(operator.replace(/=$/, ""), left, right);
  return result && result.text.length <= MAX_FOLDED_LENGTH ? result : undefined;
}

function numberOf({ literal, text }: Constant): bigint | number | undefined {
  if (literal === Literal.boolean) return text === "true" ? 1n : 0n;
  if (literal === Literal.integer) return BigInt(text);
  return literal === Literal.float ? Number(text) : undefined;
}

function isText({ literal }: Constant): boolean {
  return literal === Literal.string || literal === Literal.bytes;
}

function compare(operator: string, left: Constant, right: Constant): boolean | undefined {
  const identical = left.literal === right.literal && left.text === right.text;
  const bothText = isText(left) && left.literal === right.literal;
  if (operator === "is" || operator === "is not") {
    // Whether equal numbers or strings are one object is up to the interpreter.
    const singleton = [left, right].some(({ literal }) => literal === Literal.null || literal === Literal.boolean);
    return singleton ? identical === (operator === "is") : undefined;
  }
  if (operator === "in" || operator === "not in") {
    return bothText ? right.text.includes(left.text) === (operator === "in") : undefined;
  }
  // JavaScript orders strings by UTF-16 unit, and Python by code point.
  const ordered = bothText && !/[\uD800-\uDFFF]/.test(left.text + right.text);
  const [first, second] = ordered ? [left.text, right.text] : [numberOf(left), numberOf(right)];
  if (first === undefined || second === undefined) {
    return operator === "==" || operator === "!=" ? identical === (operator === "==") : undefined;
  }
  if (first < second) return operator === "!=" || operator.startsWith("<");
  if (first > second) return operator === "!=" || operator.startsWith(">");
  return operator !== "!=" && operator.endsWith("=");
}

function calculate(operator: string, left: Constant, right: Constant): Constant | undefined {
  const [first, second] = [numberOf(left), numberOf(right)];
  if (isText(left)) {
    if (operator === "+" && left.literal === right.literal) return { ...left, text: left.text + right.text };
    const repeats = operator === "*" && typeof second === "bigint" && second >= 0 && second <= MAX_FOLDED_LENGTH;
    return repeats ? { ...left, text: left.text.repeat(Number(second)) } : undefined;
  }
  if (first === undefined || second === undefined) return undefined;
  if (typeof first === "bigint" && typeof second === "bigint" && operator !== "/") {
    const result = calculateIntegers(operator, first, second);
    if (result === undefined) return undefined;
    const logical = left.literal === Literal.boolean && right.literal === Literal.boolean && "&|^".includes(operator);
    return logical ? booleanConstant(result !== 0n) : integerConstant(result);
  }
  const [x, y] = [Number(first), Number(second)];
  if (Math.max(Math.abs(x), Math.abs(y)) > Number.MAX_SAFE_INTEGER) return undefined;
  if (operator === "+" || operator === "-") return floatConstant(operator === "+" ? x + y : x - y);
  return operator === "*" || operator === "/" ? floatConstant(operator === "*" ? x * y : x / y) : undefined;
}

function calculateIntegers(operator: string, left: bigint, right: bigint): bigint | undefined {
  const modest = right >= 0 && Number(right) * String(left).length <= MAX_FOLDED_LENGTH;
  switch (operator) {
    case "+":
      return left + right;
    case "-":
      return left - right;
    case "*":
      return left * right;
    case "%":
    case "//": {
      if (right === 0n) return undefined;
      // Python rounds down, where JavaScript rounds towards zero.
      const remainder = ((left % right) + right) % right;
      return operator === "%" ? remainder : (left - remainder) / right;
    }
    case "**":
      return modest ? left ** right : undefined;
    case "<<":
      return modest ? left << right : undefined;
    case ">>":
      return modest ? left >> right : undefined;
    case "&":
      return left & right;
    case "|":
      return left | right;
    case "^":
      return left ^ right;
    default:
      return undefined;
  }
}
