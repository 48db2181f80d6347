/** Conditions as Boolean formulas over what the sources leave open, such as `defined(_WIN32)`. */
import { hashPair, hashText } from "./hash.ts";

/** A larger formula becomes an atom: it is still recognised when it recurs, but its parts are not. */
const MAX_FORMULA_SIZE = 64;

export type Formula = boolean | Open;

export type Open = { readonly id: number; readonly size: number; readonly likely: boolean } & (
  | { readonly op: "atom"; readonly left: undefined; readonly right: undefined }
  | { readonly op: "not"; readonly left: Open; readonly right: undefined }
  | { readonly op: "and"; readonly left: Open; readonly right: Open }
);

const NOT = hashText("!");

export function atom(id: number, likely: boolean): Open {
  return { id, size: 1, likely, op: "atom", left: undefined, right: undefined };
}

export function not(formula: Formula): Formula {
  if (typeof formula === "boolean") return !formula;
  if (formula.op === "not") return formula.left;
  const { id, size, likely } = formula;
  return { id: hashPair(NOT, id), size, likely: !likely, op: "not", left: formula, right: undefined };
}

export function and(left: Formula, right: Formula): Formula {
  if (typeof left === "boolean") return left && right;
  if (typeof right === "boolean") return right && left;
  if (left.id === right.id) return left;
  if ((left.op === "not" && left.left.id === right.id) || (right.op === "not" && right.left.id === left.id))
    return false;
  const id = hashPair(Math.min(left.id, right.id), Math.max(left.id, right.id));
  const size = left.size + right.size;
  const likely = left.likely && right.likely;
  return size > MAX_FORMULA_SIZE ? atom(id, likely) : { id, size, likely, op: "and", left, right };
}

export function or(left: Formula, right: Formula): Formula {
  return not(and(not(left), not(right)));
}

export function idOf(formula: Formula): number {
  return typeof formula === "boolean" ? Number(formula) : formula.id;
}

export function either(test: Formula, then: Formula, otherwise: Formula): Formula {
  if (idOf(then) === idOf(otherwise)) return then;
  if (then === true) return or(test, otherwise);
  if (otherwise === true) return or(not(test), then);
  return or(and(test, then), and(not(test), otherwise));
}
