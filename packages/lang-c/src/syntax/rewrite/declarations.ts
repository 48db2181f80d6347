/** Outlines specifiers and declarators. */
import type { Token } from "../../preprocess/token.ts";
import type { TypeSyntax } from "../tree.ts";
import { startsTypeName } from "./ambiguity.ts";
import { expression, typeOperand } from "./expressions.ts";
import {
  ABSENT,
  type Context,
  type Head,
  holdsParameters,
  isNameList,
  isPrototypeWrapper,
  oldStyleBody,
  readHead,
  readTag,
} from "./head.ts";
import { initialiser } from "./initialisers.ts";
import { isSpecifier } from "./keywords.ts";
import { looksLikeMacro } from "./names.ts";
import { endOfBroken, skipBroken } from "./recovery.ts";
import type { Rewriter } from "./rewriter.ts";

/** What a declarator turned out to declare. */
export class Declared {
  name: Token | undefined = undefined;
  /** Whether anything has been applied to the name: a pointer, an array or a function. */
  isDerived = false;
  /** The names of the parameters, if it is a function. */
  parameters: Token[] | undefined = undefined;
  /** Where the body starts, if old-style parameter declarations come before it. */
  oldStyleBody = ABSENT;
}

/** Writes the head's type, and moves to where its first declarator starts. */
export function specifiers(r: Rewriter, head: Head): void {
  const { storage, isInline, isConst } = head;
  const start = head.name === ABSENT ? head.end : head.name;
  const word = r.write("int", r.token());
  word.last = r.token(Math.max(start - 1, r.position));
  const at = head.type;
  const part = at === ABSENT ? undefined : r.keyword(at);
  let type: TypeSyntax | undefined;
  let keyword: Token | undefined;
  let tag: string | undefined;
  if (at === ABSENT) {
    const isInferred = head.basic === "__auto_type" || (head.isAuto && head.basic === "");
    type = isInferred ? { kind: "inferred" } : { kind: "named", name: head.basic || "int", isConst };
  } else if (part === "tag") {
    const { name, body, end } = readTag(r, at);
    const first = r.token(at);
    const last = r.token(end - 1);
    const isEnum = first.text === "enum";
    if (body !== ABSENT) {
      keyword = first;
      tag = name;
      word.spelling = isEnum ? "enum" : "struct";
      r.position = body;
      r.enter();
      if (isEnum) enumerators(r);
      else members(r);
      r.leave();
    } else if (isEnum) type = { kind: "enum", first, last, tag: name, isConst };
    else type = { kind: "record", first, last, isUnion: first.text === "union", tag: name, isConst };
  } else if (part !== undefined || (at + 1 < start && wrapsType(r, at))) {
    word.spelling = "enum";
    word.role = "typeof";
    typeArgument(r, at + 1, part !== "typeof");
  } else type = { kind: "named", name: r.text(at), isConst };
  word.specifiers = { storage, isInline, isConst, keyword, tag, type };
  r.position = start;
}

/** `EXPORTED(char *) f(void)`. */
function wrapsType(r: Rewriter, macro: number): boolean {
  if (r.text(macro + 1) !== "(" || r.kind(macro + 2) !== "identifier") return false;
  let index = macro + 2;
  while (r.kind(index) === "identifier" || r.text(index) === "*") index++;
  return r.text(index) === ")";
}

function typeArgument(r: Rewriter, open: number, isType: boolean): void {
  if (r.text(open) !== "(") r.fail(open);
  r.position = open + 1;
  for (const spelling of ["{", "x", "=", "("]) r.append(spelling, "unnamed");
  if (isType || startsTypeName(r, r.position)) typeOperand(r);
  else expression(r, true);
  r.expect(")");
  r.append("}");
}

function enumerators(r: Rewriter): void {
  r.expect("{");
  while (r.text() !== "}") {
    if (r.isName() && r.text(r.position + 1) === "(") {
      // A macro that lists enumerators.
      r.position = r.afterCall(r.position);
      if (r.text() === ",") r.position++;
      continue;
    }
    r.names.declare(r.expectName().first.text, "value");
    skipDecorations(r);
    if (r.accept("=")) expression(r, false);
    if (!r.accept(",")) break;
  }
  r.expect("}");
}

function members(r: Rewriter): void {
  r.expect("{");
  while (r.text() !== "}" && r.position < r.limit) {
    const failure = r.attemptOnce(member);
    if (failure) skipBroken(r, failure, endOfBroken(r, r.position));
  }
  r.expect("}");
}

function member(r: Rewriter): void {
  if (skipEmptyDeclaration(r)) return;
  const head = readHead(r, "member", false);
  const stop = r.text(head.end);
  const isMacro = stop === "}" || (stop === ";" && head.name === ABSENT);
  if (isMacro && !head.hasKeywords) {
    r.position = head.end;
    return;
  }
  if (head.end === r.position) r.fail();
  specifiers(r, head);
  if (r.text() !== ";") {
    for (let next: Head | undefined = head; ; next = undefined) {
      if (r.text() === ":") r.append("x", "unnamed");
      else if (!declarator(r, "member", next).name) r.fail();
      if (r.accept(":")) expression(r, false);
      skipDecorations(r);
      if (!r.accept(",")) break;
    }
  }
  if (r.text() === "}") r.append(";");
  else r.expect(";");
}

/** Steps over a lone `;` or a static assertion. */
export function skipEmptyDeclaration(r: Rewriter): boolean {
  if (r.text() === ";") r.position++;
  else if (r.keyword() === "assertion") r.position = endOfBroken(r, r.position);
  else return false;
  return true;
}

/** Steps over the attributes, assembler names and unknown macros after a declarator. */
function skipDecorations(r: Rewriter): void {
  for (;;) {
    r.position = r.afterAttributes(r.position);
    if (r.keyword() !== "asm" && !(r.isName() && isDecoration(r))) return;
    r.position = r.afterCall(r.position);
  }
}

function isDecoration(r: Rewriter): boolean {
  return looksLikeMacro(r.text()) || (!r.startsLine(r.position) && r.names.meaning(r.text()) === "unknown");
}

/** `head` is that of the declaration, for its first declarator. */
export function declarator(r: Rewriter, context: Context, head: Head | undefined): Declared {
  const declared = new Declared();
  derive(r, context, declared, head);
  if (declared.oldStyleBody === ABSENT && context !== "typeName") skipDecorations(r);
  return declared;
}

function derive(r: Rewriter, context: Context, declared: Declared, known: Head | undefined): void {
  const { depth } = r;
  r.enter();
  let head = known ?? readHead(r, context, true);
  let isPointer = false;
  while (head.name === ABSENT && r.text(head.end) === "*") {
    r.position = head.end;
    r.enter();
    r.take("*");
    isPointer = true;
    head = readHead(r, context, true);
  }
  if (head.name !== ABSENT) declaredName(r, context, declared, head.name);
  else {
    r.position = head.end;
    if (r.text() === "(" && isGrouping(r, context)) {
      r.take("(");
      const { length } = r.words;
      derive(r, context, declared, undefined);
      if (r.words.length === length) r.fail();
      r.expect(")");
    }
  }
  suffixes(r, context, declared);
  declared.isDerived ||= isPointer;
  r.depth = depth;
}

function declaredName(r: Rewriter, context: Context, declared: Declared, index: number): void {
  if (isPrototypeWrapper(r, index)) {
    r.position = index + 2;
    declared.name = r.take("x").first;
    r.position++;
    parameters(r, context, declared);
    declared.isDerived = true;
    r.position = r.afterCall(index);
    return;
  }
  // `UNUSED(name)`, as a parameter is hardly ever written as a function.
  const mayWrap = context === "parameter" && r.text(index + 1) === "(" && r.text(index + 3) === ")";
  const isWrapped = mayWrap && r.isName(index + 2) && !r.names.isType(r.text(index + 2));
  declared.name = r.token(isWrapped ? index + 2 : index);
  r.write("x", declared.name);
  r.position = index + (isWrapped ? 4 : 1);
}

/** Where a name is optional, a parenthesis may also open the parameters of a function that has none. */
function isGrouping(r: Rewriter, context: Context): boolean {
  if (context !== "parameter" && context !== "typeName") return true;
  let index = r.afterAttributes(r.position + 1);
  while (r.keyword(index) === "qualifier") index++;
  const text = r.text(index);
  if (text === "*" || text === "(" || text === "[") return true;
  if (!r.isName(index) || r.names.isType(text)) return false;
  return r.text(r.after(r.position)) === "(" || (context === "parameter" && r.text(index + 1) === ")");
}

function suffixes(r: Rewriter, context: Context, declared: Declared): void {
  for (;;) {
    const text = r.text();
    if (text === "[" && r.text(r.position + 1) !== "[") arraySize(r);
    else if (text === "(") parameters(r, context, declared);
    else if (!declared.parameters && isPrototypeMacro(r)) {
      r.position += 2;
      parameters(r, context, declared);
      if (r.text() !== ")") r.fail();
      r.position++;
    } else return;
    declared.isDerived = true;
    r.enter();
    if (declared.oldStyleBody !== ABSENT) return;
  }
}

/** `int f PROTOTYPE((int a));`, from the days when not every compiler had them. */
function isPrototypeMacro(r: Rewriter): boolean {
  const at = r.position;
  return r.text(at + 1) === "(" && r.text(at + 2) === "(" && r.isName() && holdsParameters(r, at + 2);
}

function arraySize(r: Rewriter): void {
  r.take("[");
  while (isSpecifier(r.keyword()) && r.text() !== "__extension__") r.position++;
  if (r.text() === "*" && r.text(r.position + 1) === "]") r.position++;
  if (r.text() !== "]") expression(r, false);
  r.expect("]");
}

function parameters(r: Rewriter, context: Context, declared: Declared): void {
  const names: Token[] = [];
  const open = r.position;
  const isOwn = !declared.isDerived;
  if (isOwn) declared.parameters = names;
  let areNames = false;
  if (isOwn && context === "file" && isNameList(r, open)) {
    declared.oldStyleBody = oldStyleBody(r, open);
    areNames = declared.oldStyleBody !== ABSENT || (r.text(r.after(open)) === "{" && !r.names.isType(r.text(open + 1)));
  }
  r.take("(");
  if (r.text() === "void" && r.text(r.position + 1) === ")") r.position++;
  else if (r.text() !== ")") {
    r.scoped(() => {
      do {
        const name = areNames ? untypedParameter(r) : parameter(r);
        if (!name) continue;
        names.push(name);
        r.names.declare(name.text, "value");
      } while (r.accept(","));
    });
  }
  r.expect(")");
}

function untypedParameter(r: Rewriter): Token {
  r.write("int", r.token());
  return r.take("x").first;
}

function parameter(r: Rewriter): Token | undefined {
  if (r.accept("...")) return undefined;
  const head = readHead(r, "parameter", false);
  if (head.end === r.position) r.fail();
  specifiers(r, head);
  return declarator(r, "parameter", head).name;
}

export function typeName(r: Rewriter): void {
  const head = readHead(r, "typeName", false);
  if (head.end === r.position) r.fail();
  r.enter();
  specifiers(r, head);
  declarator(r, "typeName", head);
  r.leave();
}

/** After `=` comes a gap with no initialiser in it: the `#include` of a header that is missing. */
function lacksInitialiser(r: Rewriter): boolean {
  const next = r.position + 1;
  if (r.token(next).at.line <= r.token().at.endLine + 1) return false;
  return r.text(next) === ";" || isSpecifier(r.keyword(r.afterAttributes(next)));
}

/**
 * Outlines a declaration with its semicolon. If it is the start of a function definition, stops before the body and gives
 * what it declares.
 */
export function declaration(r: Rewriter, context: Context, head = readHead(r, context, false)): Declared | undefined {
  if (head.end === r.position) r.fail();
  specifiers(r, head);
  if (r.text() === ";") r.append("x", "unnamed");
  else {
    for (let next: Head | undefined = head; ; next = undefined) {
      const declared = declarator(r, context, next);
      if (!declared.name) r.fail();
      r.names.declare(declared.name.text, head.storage === "typedef" ? "type" : "value");
      if (next && declared.parameters && (r.text() === "{" || declared.oldStyleBody !== ABSENT)) return declared;
      if (r.text() === "=" && lacksInitialiser(r)) {
        r.position++;
        if (!r.accept(";")) r.append(";");
        return undefined;
      }
      if (r.accept("=")) initialiser(r);
      if (!r.accept(",")) break;
    }
  }
  r.expect(";");
  return undefined;
}
