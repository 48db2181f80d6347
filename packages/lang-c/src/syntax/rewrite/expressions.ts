/** Outlines expressions. Only the alternation of operands and operators is followed; precedence is the grammar's. */
import { characterCode, stringValue } from "../literals.ts";
import type { Word } from "../outline.ts";
import { endOfString, opensCast, startsTypeName } from "./ambiguity.ts";
import { typeName } from "./declarations.ts";
import { initialiser } from "./initialisers.ts";
import { ASSIGNMENTS, BINARY } from "./keywords.ts";
import { type Rewriter, UNCLOSED } from "./rewriter.ts";
import { block, statementsUpTo } from "./statements.ts";

/** The rest of a longer chain goes through the grammar, and so counts towards the limit on nesting. */
const MAX_FOLDED_MEMBERS = 4;

const PLACE_ENDS: ReadonlySet<string> = new Set([")", "]", "x"]);

/** Writes a single word. */
export function expression(r: Rewriter, allowsComma: boolean): void {
  const start = r.words.length;
  operations(r, allowsComma);
  r.nest(start, "0");
}

function operations(r: Rewriter, allowsComma: boolean): void {
  let openConditionals = 0;
  let followsBinary = false;
  for (;;) {
    const start = r.words.length;
    const isPrefixed = operand(r);
    const text = r.text();
    if (BINARY.has(text)) {
      r.take(text);
      followsBinary = true;
      continue;
    }
    if (ASSIGNMENTS.has(text)) {
      if (followsBinary) r.fail();
      makeAssignable(r, start, isPrefixed);
      r.take(text);
    } else if (text === "," && (allowsComma || openConditionals > 0)) r.take(",");
    else if (text === "?") {
      r.take("?");
      if (!r.accept(":")) openConditionals++;
    } else if (openConditionals > 0) {
      r.expect(":");
      openConditionals--;
    } else return;
    followsBinary = false;
  }
}

/** The grammar would try an `x` as a type too, but it assigns to no `0`, nor to every other kind of operand. */
function makeAssignable(r: Rewriter, start: number, isPrefixed: boolean): void {
  const { words } = r;
  const { spelling } = words[start];
  if (words.length === start + 1) words[start].spelling = "x";
  else if (
    isPrefixed ? spelling !== "*" : !PLACE_ENDS.has(words[words.length - 1].spelling) || spelling === "_Generic"
  ) {
    r.enclose(start, "(", ")");
  }
}

/** With its prefix and postfix operators. Gives whether it has a prefix. */
function operand(r: Rewriter): boolean {
  const first = r.words.length;
  let start = first;
  while (!primary(r)) start = r.words.length;
  const isUpdated = postfixes(r);
  // The grammar reads `-a++` as `(-a)++`.
  if (isUpdated && start > first && (start > first + 1 || r.words[first].spelling !== "*")) r.enclose(start, "(", ")");
  return start > first;
}

/** Reads a prefix operator or a cast and gives false, or reads a primary expression. */
function primary(r: Rewriter): boolean {
  const token = r.token();
  const { text } = token;
  switch (r.kind()) {
    case "identifier":
      return word(r);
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

function word(r: Rewriter): boolean {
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
  }
  if (token.text === "__real__" || token.text === "__imag__") {
    r.position++;
    return false;
  }
  r.writeOperand({ kind: "name", first: token, last: token, name: token.text });
  r.position++;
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
  // Such a block would take in the rest of the function, only to fail there.
  if (r.text(r.position + 1) === "{" && r.closing(r.position + 1) === UNCLOSED) r.fail();
  const isCast = opensCast(r, r.position);
  r.enter();
  const opening = r.take("(");
  if (isCast) typeName(r);
  else if (r.text() === "{") block(r);
  else expression(r, true);
  r.expect(")");
  r.leave();
  if (!isCast) {
    dropParentheses(r, opening);
    return true;
  }
  if (r.text() !== "{") return false;
  initialiser(r);
  return true;
}

/** Round a single word they say nothing. */
function dropParentheses({ words }: Rewriter, opening: Word): void {
  const { length } = words;
  if (words[length - 3] !== opening) return;
  opening.spelling = "0";
  opening.value = words[length - 2].value;
  opening.inner = words[length - 2].inner;
  opening.last = words[length - 1].last;
  words.pop();
  words.pop();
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

/** Gives whether there was a `++` or a `--`. */
function postfixes(r: Rewriter): boolean {
  for (let isUpdated = false; ; ) {
    const text = r.text();
    switch (text) {
      case "(":
        callArguments(r);
        break;
      case "[":
        if (r.text(r.position + 1) === "[") return isUpdated;
        subscript(r);
        break;
      case ".":
      case "->":
        member(r, text);
        break;
      case "++":
      case "--":
        r.take(text);
        isUpdated = true;
        break;
      default:
        return isUpdated;
    }
  }
}

/** `a->b.c` is one operand, for speed. */
function member(r: Rewriter, operator: string): void {
  const word = r.words[r.words.length - 1];
  const base = word.value;
  let count = 0;
  for (let link = base; link?.kind === "member"; link = link.base) count++;
  if (base && r.isName(r.position + 1) && count < MAX_FOLDED_MEMBERS) {
    const last = r.token(r.position + 1);
    word.value = { kind: "member", first: word.first, last, base, name: last.text, arrow: operator === "->" };
    word.last = last;
    r.position += 2;
  } else {
    r.take(operator);
    r.expectName();
  }
}

function subscript(r: Rewriter): void {
  r.enter();
  r.take("[");
  const { length } = r.words;
  expression(r, false);
  if (r.accept(",")) {
    // The grammar wants parentheses round a comma here.
    do expression(r, false);
    while (r.accept(","));
    r.enclose(length, "(", ")");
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
  if (r.closing(r.position) === UNCLOSED) r.fail();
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
