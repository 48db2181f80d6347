/** Steps over code that cannot be read, as little of it as possible. */
import type { Token } from "../../preprocess/token.ts";
import { nestingLimit, notC, syntaxError } from "../diagnostics.ts";
import { unreadable } from "../outline.ts";
import type { Unreadable } from "../tree.ts";
import type { Failure, Rewriter } from "./rewriter.ts";

/** Where the statement or declaration that starts at `start` seems to end. Always later than `start`. */
export function endOfBroken(r: Rewriter, start: number): number {
  for (let index = start; index < r.limit; ) {
    const text = r.text(index);
    if (text === ";") return index + 1;
    if (index > start && (text === "}" || (r.keyword(index) === "statement" && r.startsLine(index)))) return index;
    if (text === "}") return index + 1;
    const next = r.step(index);
    if (text === "{" && endsAtBrace(r, index, next)) return next;
    index = next;
  }
  return Math.max(r.limit, start + 1);
}

/** A body ends the code, while `struct { … } name;` and `{ … }, next;` go on. */
function endsAtBrace(r: Rewriter, open: number, next: number): boolean {
  if (r.text(next) === ";") return false;
  if (open > 0 && r.text(open - 1) === ")") return true;
  return r.text(next) !== "," && (r.kind(next) !== "identifier" || r.startsLine(next));
}

export function startsCpp(r: Rewriter, index: number): boolean {
  const next = r.text(index + 1);
  switch (r.text(index)) {
    case "::":
      return true;
    case ":":
      return next === ":" && r.isName(index + 2);
    case "template":
    case "static_cast":
    case "reinterpret_cast":
    case "const_cast":
    case "dynamic_cast":
      return next === "<";
    case "namespace":
      return next === "{" || r.isName(index + 1);
    case "class":
    case "using":
    case "virtual":
      return r.kind(index + 1) === "identifier" && r.names.meaning(r.text(index)) !== "type";
    case "public":
    case "private":
    case "protected":
      return next === ":" || r.isName(index + 1);
    case "operator":
      return r.kind(index + 1) === "punctuator" && next !== "(" && (r.text(index + 2) === "(" || next === "[");
    case "extern":
      return next === '"C++"';
    default:
      return false;
  }
}

/** Reports the failure of the code from the current token up to `end`, and moves there. */
export function skipBroken(r: Rewriter, failure: Failure, end: number): void {
  let foreign = r.position;
  while (foreign < end && !startsCpp(r, foreign)) foreign++;
  const token = r.token(Math.min(failure.index, end - 1));
  if (failure.isTooDeep) r.diagnostics.push(nestingLimit(token));
  else r.diagnostics.push(foreign < end ? notC(r.token(foreign)) : syntaxError(token));
  r.position = end;
}

export function namesBetween(r: Rewriter, start: number, end: number): Token[] {
  const names: Token[] = [];
  for (let index = start; index < end; index++) if (r.isName(index)) names.push(r.token(index));
  return names;
}

/** The same as `skipBroken`, writing an operand in the code's place. */
export function writeBroken(r: Rewriter, failure: Failure, end: number): Unreadable {
  const start = r.position;
  skipBroken(r, failure, end);
  const value = unreadable(r.token(start), r.token(end - 1), namesBetween(r, start, end));
  r.writeOperand(value);
  return value;
}
