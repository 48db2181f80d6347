/** Outlines statements. One that cannot be read becomes an `unreadable` operand, and the next is read as usual. */
import { syntaxError } from "../diagnostics.ts";
import { statementShape } from "./ambiguity.ts";
import { declaration } from "./declarations.ts";
import { expression, macroUse } from "./expressions.ts";
import { isSpecifier } from "./keywords.ts";
import { endOfBroken, namesBetween, writeBroken } from "./recovery.ts";
import { type Rewriter, UNCLOSED } from "./rewriter.ts";

export function block(r: Rewriter): void {
  const open = r.expect("{");
  r.scoped(blockItems);
  if (r.accept("}")) return;
  r.diagnostics.push(syntaxError(open.first));
  r.append("}");
}

function blockItems(r: Rewriter): void {
  while (r.position < r.limit && r.text() !== "}") statement(r);
}

/** Reads the tokens up to `end` as a block, whose last semicolon may be missing. */
export function statementsUpTo(r: Rewriter, end: number): void {
  const { limit } = r;
  r.write("{", r.token());
  r.limit = end;
  r.scoped(blockItems);
  r.limit = limit;
  r.append("}");
}

function semicolon(r: Rewriter): void {
  if (r.position === r.limit && r.limit < r.tokens.length) r.append(";");
  else r.expect(";");
}

/** Writes a block or a single word. A label counts as a statement. */
function statement(r: Rewriter): void {
  const start = r.words.length;
  const failure = r.attemptOnce(readStatement);
  if (failure) {
    writeBroken(r, failure, endOfBroken(r, r.position));
    r.append(";");
  }
  if (r.words[start].spelling !== "{") r.nest(start, ";");
}

function startsLabel(r: Rewriter): boolean {
  const text = r.text();
  return text === "case" || (r.text(r.position + 1) === ":" && (text === "default" || r.isName()));
}

/** The statement that another governs, in braces if it has labels. */
function body(r: Rewriter, needsBraces = false): void {
  if (r.position >= r.limit || r.text() === "}") r.fail();
  if (!needsBraces && !startsLabel(r)) {
    statement(r);
    return;
  }
  r.write("{", r.token());
  while (startsLabel(r)) statement(r);
  if (r.position < r.limit && r.text() !== "}") statement(r);
  r.append("}");
}

function readStatement(r: Rewriter): void {
  r.position = r.afterAttributes(r.position);
  r.enter();
  const keyword = r.keyword();
  if (keyword === "statement") keywordStatement(r);
  else if (keyword === "asm") assembly(r);
  else if (keyword === "assertion") {
    r.position = endOfBroken(r, r.position);
    r.append(";");
  } else if (isSpecifier(keyword)) localDeclaration(r);
  else if (r.text() === "{") block(r);
  else if (r.text() === "}") r.append(";");
  else if (keyword === undefined && r.kind() === "identifier") nameStatement(r);
  else if (!r.accept(";")) expressionStatement(r);
  r.leave();
}

function expressionStatement(r: Rewriter): void {
  expression(r, true);
  semicolon(r);
}

function localDeclaration(r: Rewriter): void {
  // GNU's nested functions are not read.
  if (declaration(r, "block")) r.fail();
}

function nameStatement(r: Rewriter): void {
  if (r.text(r.position + 1) === ":" && r.text(r.position + 2) !== ":") {
    r.take("x");
    r.take(":");
    r.append(";");
    return;
  }
  switch (statementShape(r)) {
    case "declaration":
      localDeclaration(r);
      break;
    case "expression":
      expressionStatement(r);
      break;
    case "macro":
      macroUse(r, r.text(r.position + 1) === "(" && !r.startsLine(r.position + 1));
      r.append(";");
      break;
    case "loop":
      loopMacro(r);
      break;
  }
}

function loopMacro(r: Rewriter): void {
  const end = r.afterCall(r.position);
  // An `else` that an enclosing `if` could claim is left to it.
  const previous = r.text(r.position - 1);
  const isBranch = r.text(end) === "{" && r.text(r.after(end)) === "else" && previous !== ")";
  r.write(isBranch ? "if" : "while", r.token());
  r.write("(", r.token());
  macroUse(r, true);
  r.append(")");
  body(r);
  if (isBranch && r.accept("else")) body(r);
}

function assembly(r: Rewriter): void {
  const start = r.position;
  let end = start + 1;
  while (r.keyword(end) !== undefined || (r.isName(end) && r.text(end + 1) === "(")) end++;
  if (r.text(end) === "(" || r.text(end) === "{") end = r.after(end);
  else while (end < r.limit && r.text(end) !== "}" && !r.startsLine(end)) end++;
  const names = namesBetween(r, start, end);
  r.writeOperand({ kind: "unreadable", first: r.token(start), last: r.token(end - 1), names, isAssembly: true });
  r.position = end;
  if (!r.accept(";")) r.append(";");
}

function wholeCondition(r: Rewriter): void {
  expression(r, true);
  if (r.text() !== ")") r.fail();
}

/** A condition that cannot be read does not take the body with it. */
function condition(r: Rewriter): void {
  if (r.isName() && r.text(r.position + 1) === "(") {
    // A macro that brings its own parentheses.
    r.write("(", r.token());
    macroUse(r, true);
    r.append(")");
    return;
  }
  const open = r.position;
  r.expect("(");
  const failure = r.attempt(wholeCondition);
  if (failure) {
    const close = r.closing(open);
    if (close === UNCLOSED || close === open + 1 || close >= r.limit) throw failure;
    writeBroken(r, failure, close);
  }
  r.take(")");
}

function keywordStatement(r: Rewriter): void {
  const text = r.text();
  switch (text) {
    case "if":
      ifStatement(r);
      return;
    case "while":
    case "switch":
      r.take(text);
      condition(r);
      body(r, text === "switch" && r.text() !== "{");
      return;
    case "for":
      r.scoped(forStatement);
      return;
    case "case":
      caseLabel(r);
      return;
    case "default":
      r.take(text);
      r.expect(":");
      return;
    case "__try":
      tryStatement(r);
      return;
    case "else":
      // Its `if` was in an arm that could not be kept. This one's condition guards the statement anyway.
      if (!r.token().arm) r.fail();
      r.position++;
      body(r);
      return;
    case "do":
      r.take(text);
      body(r);
      r.expect("while");
      condition(r);
      break;
    case "goto":
      gotoTarget(r);
      break;
    case "return":
      r.take(text);
      if (r.text() !== ";" && r.position < r.limit) expression(r, true);
      break;
    case "break":
    case "continue":
    case "__leave":
      r.take(text === "continue" ? text : "break");
      break;
    default:
      r.fail();
  }
  semicolon(r);
}

function ifStatement(r: Rewriter): void {
  do {
    r.take("if");
    condition(r);
    body(r);
    if (!r.accept("else")) return;
  } while (r.text() === "if");
  body(r);
}

function forStatement(r: Rewriter): void {
  r.take("for");
  r.expect("(");
  r.position = r.afterAttributes(r.position);
  if (isSpecifier(r.keyword()) || (r.isName() && statementShape(r) !== "expression")) localDeclaration(r);
  else if (!r.accept(";")) expressionStatement(r);
  if (!r.accept(";")) expressionStatement(r);
  if (r.text() !== ")") expression(r, true);
  r.expect(")");
  body(r);
}

function caseLabel(r: Rewriter): void {
  const word = r.take("case");
  r.append("(");
  expression(r, false);
  if (r.text() === "...") {
    word.role = "range";
    r.take(",");
    expression(r, false);
  }
  r.append(")");
  r.expect(":");
}

/** The grammar has no computed `goto`, so that is written as a `return`. */
function gotoTarget(r: Rewriter): void {
  if (r.text(r.position + 1) === "*") {
    r.take("return");
    r.position++;
    expression(r, true);
  } else {
    r.take("goto");
    r.expectName();
  }
}

function tryStatement(r: Rewriter): void {
  r.take("__try");
  block(r);
  if (r.accept("__except")) condition(r);
  else r.expect("__finally");
  block(r);
}
