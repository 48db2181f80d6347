/** Integer constants. Only what comes out the same at every width and sign is folded. */
import { type Constant, Literal } from "@dtg/core/kit";
import type { Expression } from "../syntax/tree.ts";
import type { Scope } from "./scope.ts";

const LARGEST = 0x7fffffff;
/** Constant expressions that nest deeper than this are not worth a stack. */
const DEEPEST = 100;

export const integer = (value: number): Constant => ({ literal: Literal.integer, text: String(value) });
export const NULL: Constant = { literal: Literal.null, text: "" };

export function integerIn(constant: Constant | undefined): number | undefined {
  return constant?.literal === Literal.integer ? Number(constant.text) : undefined;
}

export function isTrue({ literal, text }: Constant): boolean | undefined {
  if (literal === Literal.integer) return text !== "0";
  return literal === Literal.null ? false : literal === Literal.string ? true : undefined;
}

export function numberConstant(written: string): Constant {
  const digits = /^(0x[\da-f]+|0b[01]+|\d+)(?:[ulz]*|u?i\d+|u?wb)$/i.exec(written.replaceAll("'", ""))?.[1];
  if (digits === undefined) return { literal: Literal.float, text: written };
  const value = Number(/^0\d/.test(digits) ? `0o${digits.slice(1)}` : digits);
  return value <= LARGEST ? integer(value) : { literal: Literal.other, text: written };
}

export function foldUnary(operator: string, operand: number): number | undefined {
  return operator === "-" ? 0 - operand : operator === "+" ? operand : operator === "!" ? Number(!operand) : undefined;
}

export function foldBinary(operator: string, left: number, right: number): number | undefined {
  // A negative number may have been converted to a large unsigned one.
  const isSure = (left >= 0 && right >= 0) || operator === "+" || operator === "-" || operator === "*";
  const isEquality = (operator === "==" || operator === "!=") && left === right;
  const value = isSure || isEquality ? BINARY[operator]?.(left, right) : undefined;
  return value !== undefined && Math.abs(Number(value)) <= LARGEST ? Number(value) + 0 : undefined;
}

const BINARY: Record<string, ((left: number, right: number) => number | boolean) | undefined> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => Math.trunc(left / right),
  "%": (left, right) => left % right,
  "<<": (left, right) => left * 2 ** right,
  ">>": (left, right) => Math.floor(left / 2 ** right),
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "&&": (left, right) => left !== 0 && right !== 0,
  "||": (left, right) => left !== 0 || right !== 0,
};

/** The value of an expression that needs no code: the size of an array, say. */
export function integerValue(expression: Expression, scope: Scope, depth = 0): number | undefined {
  const inner = (operand: Expression): number | undefined =>
    depth < DEEPEST ? integerValue(operand, scope, depth + 1) : undefined;
  switch (expression.kind) {
    case "number":
      return integerIn(numberConstant(expression.text));
    case "character":
      return expression.code;
    case "name": {
      const meaning = scope.find(expression.name);
      return meaning?.kind === "enumerator" ? meaning.value : undefined;
    }
    case "cast":
      return inner(expression.operand);
    case "unary": {
      const operand = inner(expression.operand);
      return operand === undefined ? undefined : foldUnary(expression.operator, operand);
    }
    case "binary": {
      const [left, right] = [inner(expression.left), inner(expression.right)];
      return left === undefined || right === undefined ? undefined : foldBinary(expression.operator, left, right);
    }
    default:
      return undefined;
  }
}
