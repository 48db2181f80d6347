/** Looks ahead to tell types from values, and unknown macros from both, inside functions and expressions. */
import { MAX_MACROS_BEFORE_STRING } from "../limits.ts";
import { isSpecifier } from "./keywords.ts";
import { looksLikeMacro } from "./names.ts";
import type { Rewriter } from "./rewriter.ts";

function isQualifier(r: Rewriter, index: number): boolean {
  const keyword = r.keyword(index);
  return keyword === "const" || keyword === "qualifier";
}

/** Whether a type's name starts here, after a parenthesis or a comma. */
export function startsTypeName(r: Rewriter, start: number): boolean {
  if (r.kind(start) !== "identifier") return false;
  const keyword = r.keyword(start);
  if (keyword)
    return r.text(start) === "__extension__" ? startsTypeName(r, r.afterAttributes(start)) : isSpecifier(keyword);
  const next = r.text(start + 1);
  const isWord = r.kind(start + 1) === "identifier";
  if (!isWord && next !== ")" && next !== "," && next !== "*" && next !== "(" && next !== "[" && next !== ":")
    return false;
  const meaning = r.names.meaning(r.text(start));
  if (meaning === "value") return false;
  if (meaning === "type") return true;
  if (isWord) return endOfString(r, start) === start;
  if (next === "[") return meaning === "likelyType" || r.text(start + 2) === "]";
  if (next !== "*" && next !== "(") return meaning === "likelyType";
  let index = start + 1;
  if (next === "(") {
    if (isAbstractPointer(r, index)) return true;
    index = r.after(index);
    if (r.text(index) !== "*") return false;
  }
  while (r.text(index) === "*") index++;
  return r.text(index) === ")" || r.text(index) === "," || isQualifier(r, index) || isAbstractPointer(r, index);
}

/** `(*)` or `(STDCALL *)` before parameters or a size. */
function isAbstractPointer(r: Rewriter, open: number): boolean {
  if (r.text(open) !== "(") return false;
  const star = r.kind(open + 1) === "identifier" ? open + 2 : open + 1;
  return r.text(star) === "*" && r.text(star + 1) === ")" && (r.text(star + 2) === "(" || r.text(star + 2) === "[");
}

/** Whether the token can start an operand and cannot continue an expression. */
export function startsOperand(r: Rewriter, index: number): boolean {
  const kind = r.kind(index);
  if (kind === "identifier") return r.keyword(index) !== "statement";
  const text = r.text(index);
  return kind === "punctuator" ? text === "!" || text === "~" || text === "{" : kind !== undefined;
}

/** Whether the parenthesis at the start of an operand holds a type. */
export function opensCast(r: Rewriter, open: number): boolean {
  if (startsTypeName(r, open + 1)) return true;
  if (r.text(open + 2) !== ")" || !r.isName(open + 1)) return false;
  const name = r.text(open + 1);
  if (r.names.meaning(name) !== "unknown") return false;
  const next = open + 3;
  switch (r.text(next)) {
    case "(":
      // `(free)(p)` keeps a macro from expanding, while unknown types mostly have capitals.
      return (
        isOneArgument(r, next) && (/[A-Z]/.test(name) || startsTypeName(r, next + 1) || startsOperand(r, r.after(next)))
      );
    case "&":
    case "*":
      return isSpacedAsPrefix(r, next);
    case "++":
    case "--":
      return r.isName(next + 1);
    default:
      return startsOperand(r, next);
  }
}

function isOneArgument(r: Rewriter, open: number): boolean {
  const close = r.after(open) - 1;
  for (let index = open + 1; index < close; index = r.step(index)) if (r.text(index) === ",") return false;
  return close > open + 1;
}

/** People write `(T)&x` and `(MASK) & x`. A parenthesis that a macro put round its argument says nothing. */
function isSpacedAsPrefix(r: Rewriter, operator: number): boolean {
  const { at, definedAt } = r.token(operator);
  const next = r.token(operator + 1).at;
  return !definedAt && !r.token(operator - 1).definedAt && at.endLine === next.line && at.endColumn === next.column;
}

/** The end of a run of string literals and unknown macros, as in `"%" PRIu64 "\n"`; `start` if it has no literal. */
export function endOfString(r: Rewriter, start: number): number {
  let hasLiteral = false;
  let index = start;
  for (let count = 0; ; count++) {
    if (count === MAX_MACROS_BEFORE_STRING && !hasLiteral) return start;
    if (r.kind(index) === "string") {
      hasLiteral = true;
      index++;
    } else if (r.isName(index) && r.names.meaning(r.text(index)) === "unknown") index = r.afterCall(index);
    else return hasLiteral ? index : start;
  }
}

/** Whether an item of an initialiser list is an unknown macro that brings its own comma. */
export function hidesComma(r: Rewriter, isFirst: boolean): boolean {
  const start = r.position;
  if (r.kind(start) !== "identifier" || r.text(start + 1) === "," || !r.isName(start)) return false;
  const next = r.afterCall(start);
  const isCall = next > start + 1;
  const text = r.text(next);
  const isDesignator = text === "." && (r.text(next + 2) === "=" || r.startsLine(next));
  const isNewOperand =
    (text === "(" && startsTypeName(r, next + 1)) || (text === "&" && isCall && r.startsLine(next) && isFirst);
  if (!isDesignator && !isNewOperand && !startsOperand(r, next)) return false;
  if (r.names.meaning(r.text(start)) === "value") return false;
  return (isFirst && isCall) || endOfString(r, start) === start;
}

/** `macro` is a name or a call that is a whole statement with no semicolon, and `loop` a call that governs the next. */
export type StatementShape = "declaration" | "expression" | "macro" | "loop";

/** For a statement that starts with a name. */
export function statementShape(r: Rewriter): StatementShape {
  const start = r.position;
  const next = r.text(start + 1);
  const isWord = r.kind(start + 1) === "identifier";
  const isPrefix = (next === "++" || next === "--") && r.text(start + 2) !== ";" && r.startsLine(start + 1);
  if (!isWord && !isPrefix && next !== "*" && next !== "(" && next !== "{" && next !== "}" && next !== "[")
    return "expression";
  const name = r.text(start);
  const meaning = r.names.meaning(name);
  if (meaning === "value") return "expression";
  if (meaning === "type") return "declaration";
  if (next === "[") return r.text(start + 2) === "[" ? "declaration" : "expression";
  if (next === "{" || next === "}" || isPrefix) return "macro";
  const standsAlone = meaning === "unknown" && looksLikeMacro(name) && r.startsLine(start + 1);
  if (next === "(") {
    if (standsAlone && r.text(r.after(start + 1)) !== ";" && r.text(r.after(start + 1)) !== "{") return "macro";
    return callShape(r, meaning === "likelyType");
  }
  if (standsAlone) return onlyDeclares(r, start + 1) ? "declaration" : "macro";
  // A product is of no use as a statement.
  if (next === "*") return r.kind(start + 2) === "number" ? "expression" : "declaration";
  const keyword = r.keyword(start + 1);
  if (keyword) return isSpecifier(keyword) ? "declaration" : "macro";
  if (meaning === "likelyType") return "declaration";
  if (!continuesDeclaration(r, start + 2)) return "macro";
  const isCallOrKnown = r.text(start + 2) === "(" || r.names.meaning(next) === "value";
  return isCallOrKnown && (looksLikeMacro(name) || r.startsLine(start + 1)) ? "macro" : "declaration";
}

/** `name;` and `name = {` are no statements. */
function onlyDeclares(r: Rewriter, name: number): boolean {
  if (!isNewName(r, name) || looksLikeMacro(r.text(name))) return false;
  return r.text(name + 1) === ";" || (r.text(name + 1) === "=" && r.text(name + 2) === "{");
}

function continuesDeclaration(r: Rewriter, index: number): boolean {
  const text = r.text(index);
  return r.kind(index) === "identifier" || (text.length === 1 && ";=,[(*".includes(text));
}

function isNewName(r: Rewriter, index: number): boolean {
  return r.isName(index) && r.names.meaning(r.text(index)) !== "value";
}

function callShape(r: Rewriter, isLikelyType: boolean): StatementShape {
  const start = r.position;
  const end = r.after(start + 1);
  const next = r.text(end);
  if (end === start + 2) return "expression";
  if (next === "(" || next === "[" || next === "=" || next === ";") {
    const star = r.kind(start + 2) === "identifier" && next === "(" ? start + 3 : start + 2;
    const isPointer = r.text(star) === "*" && next !== ";";
    if (isPointer && (isLikelyType || isNewName(r, star + 1) || isQualifier(r, star + 1))) return "declaration";
    if (isLikelyType && end === start + 4 && isNewName(r, start + 2)) return "declaration";
    return next === "(" && r.startsLine(end) ? "macro" : "expression";
  }
  if (next === "{") return "loop";
  if (next === "}" || next === "else" || next === "case" || next === "default") return "macro";
  const isOnNewLine = r.startsLine(end);
  if (!isOnNewLine) {
    let name = end;
    while (r.text(name) === "*") name++;
    if (isSpecifier(r.keyword(name))) return "declaration";
    if (isNewName(r, name) && continuesDeclaration(r, name + 1) && r.text(name + 1) !== "(") return "declaration";
  }
  const isPrefix = isOnNewLine && (next === "*" || next === "++" || next === "--");
  if (r.kind(end) !== "identifier" && !isPrefix) return "expression";
  const { at, definedAt } = r.token(start);
  return !definedAt && r.token(end).at.column > at.column && !isSpecifier(r.keyword(end)) ? "loop" : "macro";
}
