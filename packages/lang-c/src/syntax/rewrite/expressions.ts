/** Outlines expressions. Only the alternation of operands and operators is followed; precedence is the grammar's. */
import { characterCode, stringValue } from "../literals.ts";
import { endOfString, hidesComma, opensCast, startsTypeName } from "./ambiguity.ts";
import { typeName } from "./declarations.ts";
import { ASSIGNMENTS, BINARY } from "./keywords.ts";
import type { Rewriter } from "./rewriter.ts";
import { block, statementsUpTo } from "./statements.ts";

export function expression(r: Rewriter, allowsComma: boolean): void {
  let openConditionals = 0;
  for (;;) {
    operand(r);
    const text = r.text();
    if (BINARY.has(text) || ASSIGNMENTS.has(text) || (text === "," && (allowsComma || openConditionals > 0)))
      r.take(text);
    else if (text === "?") {
      r.take("?");
      if (!r.accept(":")) openConditionals++;
    } else if (openConditionals > 0) {
      r.expect(":");
      openConditionals--;
    } else return;
  }
}

/** With its prefix and postfix operators. */
function operand(r: Rewriter): void {
  const start = r.position;
  while (!primary(r, r.position === start));
  postfixes(r);
}

/** Reads a prefix operator or a cast and gives false, or reads a primary expression. */
function primary(r: Rewriter, isFirst: boolean): boolean {
  const token = r.token();
  const { text } = token;
  switch (r.kind()) {
    case "identifier":
      return word(r, isFirst);
    case "number":
      r.writeOperand({ kind: "number", first: token, last: token, text });
      r.position++;
      return true;
    case "character":
      r.writeOperand({ kind: "character", first: token, last: token, code: characterCode(text) });
      r.position++;
      return true;
    case "string":
      string(r, endOfString(r, r.position));
      return true;
    case "punctuator":
      break;
    default:
      r.fail();
  }
  switch (text) {
    case "(":
      return parenthesis(r);
    case "*":
    case "&":
    case "-":
    case "+":
    case "!":
    case "~":
    case "++":
    case "--":
      r.take(text);
      return false;
    case "&&": {
      if (!r.isName(++r.position)) r.fail();
      const last = r.token(r.position++);
      r.writeOperand({ kind: "labelAddress", first: token, last, label: last.text });
      return true;
    }
    default:
      return r.fail();
  }
}

function word(r: Rewriter, isFirst: boolean): boolean {
  const start = r.position;
  const token = r.token();
  const keyword = r.keyword();
  if (keyword === "sizeof") return size(r);
  if (keyword === "generic") return generic(r);
  if (keyword) {
    r.position = r.afterAttributes(start);
    if (r.position === start) r.fail();
    return false;
  }
  const next = r.kind(r.afterCall(start));
  if (next === "string" || next === "identifier") {
    const end = endOfString(r, start);
    if (end > start) {
      string(r, end);
      return true;
    }
    if (token.text === "__real__" || token.text === "__imag__") {
      r.position++;
      return false;
    }
  }
  const written = r.writeOperand({ kind: "name", first: token, last: token, name: token.text });
  // The grammar would try an `x` as a type too, but only an `x` can be assigned to.
  if (ASSIGNMENTS.has(r.text(++r.position)) && isFirst) written.spelling = "x";
  return true;
}

function string(r: Rewriter, end: number): void {
  let value = "";
  for (let index = r.position; index < end; index = r.step(index)) {
    if (r.kind(index) === "string") value += stringValue(r.text(index));
  }
  r.writeOperand({ kind: "string", first: r.token(), last: r.token(end - 1), value });
  r.position = end;
}

function parenthesis(r: Rewriter): boolean {
  const isCast = opensCast(r, r.position);
  r.enter();
  r.take("(");
  if (isCast) typeName(r);
  else if (r.text() === "{") block(r);
  else expression(r, true);
  r.expect(")");
  r.leave();
  if (!isCast) return true;
  if (r.text() !== "{") return false;
  initialiser(r);
  return true;
}

function size(r: Rewriter): boolean {
  const open = r.position + 1;
  if (r.text(open) !== "(" || !startsTypeName(r, open + 1) || r.text(r.after(open)) === "{") {
    r.take("sizeof");
    if (r.text() !== "(" || r.text(r.after(open)) === "{") return false;
    // Never a cast, whatever follows.
    r.enter();
    r.take("(");
    if (r.text() === "{") block(r);
    else expression(r, true);
    r.expect(")");
    r.leave();
    return true;
  }
  // Without the outer parentheses, `sizeof ( int ) * 0` could be the size of a cast.
  r.write("(", r.token());
  r.take("sizeof");
  r.take("(");
  typeName(r);
  r.expect(")");
  r.append(")");
  return true;
}

export function typeOperand(r: Rewriter): void {
  r.write("sizeof", r.token(), "type");
  r.write("(", r.token());
  typeName(r);
  r.append(")");
}

function generic(r: Rewriter): boolean {
  r.enter();
  r.take("_Generic");
  r.expect("(");
  if (startsTypeName(r, r.position)) typeOperand(r);
  else expression(r, false);
  do {
    r.expect(",");
    if (r.text() === "default") r.take("int");
    else typeName(r);
    r.expect(":");
    expression(r, false);
  } while (r.text() !== ")");
  r.take(")");
  r.leave();
  return true;
}

function postfixes(r: Rewriter): void {
  for (;;) {
    const text = r.text();
    switch (text) {
      case "(":
        callArguments(r);
        break;
      case "[":
        if (r.text(r.position + 1) === "[") return;
        subscript(r);
        break;
      case ".":
      case "->":
        r.take(text);
        r.expectName();
        break;
      case "++":
      case "--":
        r.take(text);
        break;
      default:
        return;
    }
  }
}

function subscript(r: Rewriter): void {
  r.enter();
  r.take("[");
  const { length } = r.words;
  expression(r, false);
  if (r.accept(",")) {
    // The grammar wants parentheses round a comma here.
    expression(r, true);
    const opening = r.write("(", r.words[length].first);
    r.words.pop();
    r.words.splice(length, 0, opening);
    r.append(")");
  }
  r.expect("]");
  r.leave();
}

/** Writes a name, with its arguments if it has any. */
export function macroUse(r: Rewriter, hasArguments: boolean): void {
  const token = r.token(r.position++);
  r.writeOperand({ kind: "name", first: token, last: token, name: token.text });
  if (hasArguments) callArguments(r);
}

function callArguments(r: Rewriter): void {
  const callee = r.position - 1;
  r.enter();
  r.take("(");
  if (r.text() !== ")") {
    const mayBeMacro = r.isName(callee) && r.names.meaning(r.text(callee)) !== "value";
    do {
      if (mayBeMacro) macroArgument(r);
      else argument(r);
    } while (r.accept(","));
  }
  r.expect(")");
  r.leave();
}

function argument(r: Rewriter): void {
  if (startsTypeName(r, r.position)) typeOperand(r);
  else expression(r, false);
}

function endsArgument(r: Rewriter, index: number): boolean {
  return r.text(index) === "," || r.text(index) === ")";
}

/** A macro also takes an operator, nothing at all, or statements. */
function macroArgument(r: Rewriter): void {
  const start = r.position;
  const isOperator = r.kind() === "punctuator" && (BINARY.has(r.text()) || ASSIGNMENTS.has(r.text()));
  if (endsArgument(r, start) || (isOperator && endsArgument(r, start + 1))) {
    if (isOperator) r.position++;
    const token = r.token(r.position - 1);
    r.writeOperand({ kind: "string", first: token, last: token, value: isOperator ? token.text : "" });
    return;
  }
  let end = start;
  let isStatement = r.text() === "{" || r.keyword() === "statement";
  for (; end < r.limit && !endsArgument(r, end) && r.text(end) !== "}"; end = r.step(end)) {
    isStatement ||= r.text(end) === ";";
  }
  if (!isStatement) argument(r);
  else if (!endsArgument(r, end)) r.fail();
  else {
    r.append("(");
    statementsUpTo(r, end);
    r.append(")");
  }
}

export function initialiser(r: Rewriter): void {
  if (r.text() !== "{") {
    expression(r, false);
    return;
  }
  r.enter();
  r.take("{");
  for (let isFirst = true; r.text() !== "}"; isFirst = false) {
    if (hidesComma(r, isFirst)) {
      macroUse(r, r.text(r.position + 1) === "(");
      r.append(",");
      continue;
    }
    designators(r);
    initialiser(r);
    if (!r.accept(",")) break;
  }
  r.expect("}");
  r.leave();
}

function designators(r: Rewriter): void {
  if (r.text(r.position + 1) === ":" && r.isName()) {
    r.write(".", r.token());
    r.take("x");
    r.take("=");
    return;
  }
  const start = r.position;
  for (;;) {
    if (r.accept(".")) r.expectName();
    else if (r.accept("[")) {
      expression(r, false);
      if (r.accept("...")) expression(r, false);
      r.expect("]");
    } else break;
  }
  if (r.position > start && !r.accept("=")) r.append("=");
}
