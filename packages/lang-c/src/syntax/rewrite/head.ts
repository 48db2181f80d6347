/**
 * The head of a declaration is its run of keywords and names, up to the first `*` or other punctuator. With headers
 * missing, any name in it may be the type, the thing declared, or a macro that stands for an attribute:
 *
 *     EXPORTED DEPRECATED("why") Handle STDCALL open(const char *path) NOTHROW;
 *
 * Each candidate is scored by its shape, its arguments and what is known of it.
 */
import type { Storage } from "../tree.ts";
import { isSpecifier } from "./keywords.ts";
import { looksLikeMacro } from "./names.ts";
import type { Rewriter } from "./rewriter.ts";

export type Context = "file" | "block" | "member" | "parameter" | "typeName";

export const ABSENT = -1;

/** Its numbers are indexes of tokens. */
export class Head {
  storage: Storage | undefined = undefined;
  isInline = false;
  isConst = false;
  isAuto = false;
  hasKeywords = false;
  /** The keywords of a basic type. */
  basic = "";
  /** A `struct`, `union`, `enum`, `typeof` or `_Atomic(`, or the name taken for the type. */
  type = ABSENT;
  /** The name declared, unless a `*` or a parenthesis comes first. */
  name = ABSENT;
  end = 0;
  readonly words: number[] = [];
  /** How many of `words` come before a keyword, and so cannot be the name. */
  settled = 0;

  get hasType(): boolean {
    return this.basic !== "" || this.type !== ABSENT;
  }
}

/** `isTyped` is for the rest of a declarator, after a `*` or a comma. */
export function readHead(r: Rewriter, context: Context, isTyped: boolean): Head {
  const head = new Head();
  scan(r, head, context, isTyped);
  const { words } = head;
  if (words.length === 0) return head;
  const stop = r.text(head.end);
  const needsType = !isTyped && !head.hasType;
  if (context !== "typeName" && stop !== "*" && stop !== "(") head.name = chooseName(r, head, context, needsType);
  if (needsType) head.type = chooseType(r, head);
  return head;
}

function scan(r: Rewriter, head: Head, context: Context, isTyped: boolean): void {
  let index = r.position;
  for (;;) {
    if (r.kind(index) !== "identifier") {
      if (r.text(index) !== "[" || r.text(index + 1) !== "[") break;
      index = r.after(index);
      continue;
    }
    const keyword = r.keyword(index);
    if (keyword === undefined) {
      head.words.push(index++);
      if (r.text(index) !== "(") continue;
      if (opensDeclarator(r, index, !isTyped && !head.hasType)) break;
      const isOldStyle = context === "file" && oldStyleBody(r, index) !== ABSENT;
      index = r.after(index);
      if (isOldStyle) {
        head.settled = head.words.length - 1;
        break;
      }
    } else if (keyword === "attribute" || (keyword === "asm" && head.words.length > 0)) index = r.afterCall(index);
    else if (!isSpecifier(keyword) || r.kind(index + 1) === "string") break;
    else if (keyword !== "const" && keyword !== "qualifier" && isTyped) break;
    else if (keyword !== "const" && keyword !== "qualifier" && endsAfterName(r, head)) break;
    else index = scanKeyword(r, head, index);
  }
  head.end = index;
}

/** In `int a int b`, a semicolon is missing: `a` is not an attribute. */
function endsAfterName(r: Rewriter, head: Head): boolean {
  const last = head.words[head.words.length - 1];
  return head.hasType && head.words.length > head.settled && !looksLikeMacro(r.text(last));
}

function scanKeyword(r: Rewriter, head: Head, index: number): number {
  const text = r.text(index);
  const keyword = r.keyword(index);
  head.hasKeywords = true;
  head.settled = head.words.length;
  if (keyword === "basic") {
    head.basic = head.basic === "" ? text : `${head.basic} ${text}`;
    return text === "_BitInt" ? r.afterCall(index) : index + 1;
  }
  if (keyword === "tag") {
    if (head.type !== ABSENT) r.fail(index);
    head.type = index;
    return readTag(r, index).end;
  }
  if (keyword === "typeof" || (text === "_Atomic" && r.text(index + 1) === "(")) {
    head.type = index;
    return r.afterCall(index);
  }
  if (keyword === "const") head.isConst = true;
  else if (keyword === "inline") head.isInline = true;
  else if (text === "auto") head.isAuto = true;
  else if (text === "typedef" || text === "extern" || text === "static") head.storage = text;
  return index + 1;
}

export interface Tag {
  readonly name: string | undefined;
  readonly body: number;
  readonly end: number;
}

/** Reads `struct PACKED name { … }` or `enum name : type`. */
export function readTag(r: Rewriter, keyword: number): Tag {
  const first = r.afterAttributes(keyword + 1);
  let name = ABSENT;
  let index = first;
  let endsInCall = false;
  for (; r.isName(index); index = r.afterAttributes(r.afterCall(index))) {
    endsInCall = r.text(index + 1) === "(";
    if (!endsInCall && (name === ABSENT || !looksLikeMacro(r.text(index)))) name = index;
  }
  let end = r.isName(first) ? first + 1 : first;
  if (r.text(keyword) === "enum" && r.text(index) === ":" && index <= end && r.kind(index + 1) === "identifier") {
    let next = index + 1;
    while (r.kind(next) === "identifier") next++;
    if (r.text(next) === "{" || r.keyword(index + 1) === "basic") index = end = next;
  }
  // `struct s f(void) {` is a function, and `struct ALIGNED(8) {` is not.
  const isFunction =
    (endsInCall && name !== ABSENT) || (name !== ABSENT && r.text(name + 1) !== "{" && hasCall(r, name, index));
  if (r.text(index) === "{" && !isFunction) {
    return { name: name === ABSENT ? undefined : r.text(name), body: index, end: r.after(index) };
  }
  if (!r.isName(first)) r.fail(first);
  // `struct BODY(int) name`.
  if (r.text(first + 1) === "(" && r.isName(r.afterCall(first))) end = r.afterCall(first);
  return { name: r.text(first), body: ABSENT, end };
}

function hasCall(r: Rewriter, start: number, end: number): boolean {
  for (let index = start; index < end; index = r.step(index)) {
    if (r.isName(index) && r.text(index + 1) === "(") return true;
  }
  return false;
}

/** Whether the parenthesis after a name is that of `T (*p)` or `T (f)(void)`, and not the name's own arguments. */
function opensDeclarator(r: Rewriter, open: number, needsType: boolean): boolean {
  if (r.text(open + 1) === "*") return true;
  const end = r.after(open);
  const next = r.text(end);
  if (next === "(") return r.text(end + 1) !== "*" || !needsType || !looksLikeMacro(r.text(open - 1));
  if (next === "[" && r.text(end + 1) !== "[") return needsType;
  return needsType && r.names.meaning(r.text(open - 1)) === "type";
}

/** Whether the parenthesis holds only names and commas. */
export function isNameList(r: Rewriter, open: number): boolean {
  for (let index = open + 1; r.isName(index); index += 2) {
    if (r.text(index + 1) !== ",") return r.text(index + 1) === ")";
  }
  return false;
}

/** Where the body starts, if the parenthesis is that of `f(a, b) int a; char *b; {`. */
export function oldStyleBody(r: Rewriter, open: number): number {
  if (!isNameList(r, open)) return ABSENT;
  const start = r.after(open);
  if (r.kind(start) !== "identifier") return ABSENT;
  const names = new Set<string>();
  for (let index = open + 1; index < start; index += 2) names.add(r.text(index));
  let isMentioned = false;
  for (let index = start; index < r.limit; index++) {
    const text = r.text(index);
    if (text === "{" || text === "}" || text === "=") break;
    if (text === ";") {
      if (!isMentioned) break;
      if (r.text(index + 1) === "{") return index + 1;
      isMentioned = false;
    } else if (names.has(text)) isMentioned = true;
    // Only a parameter's own name comes before a list of parameters here.
    else if (!isMentioned && r.text(index + 1) === "(" && r.isName(index) && isNameList(r, index + 1)) break;
  }
  return ABSENT;
}

/** Whether the parenthesis can only hold parameters: `()`, `(int)`, `(T x)`, `(T *x)`. */
export function holdsParameters(r: Rewriter, open: number): boolean {
  let index = open + 1;
  if (r.text(index) === ")") return true;
  while (r.isName(index) && r.text(index + 1) === ",") index += 2;
  if (isSpecifier(r.keyword(index)) || r.text(index) === "..." || r.text(index) === "[") return true;
  if (!r.isName(index)) return false;
  const next = r.afterCall(index);
  return r.kind(next) === "identifier" || r.text(next) === "*" || r.text(next) === "(";
}

/** `int PROTOTYPE(f, (int a))`. */
export function isPrototypeWrapper(r: Rewriter, macro: number): boolean {
  return r.text(macro + 4) === "(" && r.text(macro + 1) === "(" && r.text(macro + 3) === "," && r.isName(macro + 2);
}

function chooseName(r: Rewriter, head: Head, context: Context, needsType: boolean): number {
  const { words } = head;
  let first = head.settled;
  if (needsType && first === 0) {
    if (words.length > 1) first = 1;
    else if (context === "parameter" || context === "member") return ABSENT;
    else if (r.text(words[0] + 1) !== "(" && r.names.meaning(r.text(words[0])) === "type") return ABSENT;
  }
  if (first >= words.length) return ABSENT;
  let best = words[first];
  if (first === words.length - 1) return best;
  let bestScore = -1;
  for (let index = first; index < words.length; index++) {
    const score = nameScore(r, words[index]);
    // Of two alike, the first is the name in `int X UNUSED` and the type in `EXTERN DWORD X`.
    if (score > bestScore || (score === bestScore && (needsType || !looksLikeMacro(r.text(best))))) {
      best = words[index];
      bestScore = score;
    }
  }
  return best;
}

function nameScore(r: Rewriter, index: number): number {
  const text = r.text(index);
  const isMacro = looksLikeMacro(text);
  if (r.text(index + 1) !== "(") return isMacro ? 1 : r.names.isType(text) ? 2 : 4;
  if (holdsParameters(r, index + 1)) return isMacro ? (r.kind(r.after(index + 1)) === "identifier" ? 3 : 5) : 6;
  if (isNameList(r, index + 1)) return isMacro ? 2 : 5;
  return isPrototypeWrapper(r, index) ? 3 : 0;
}

/** How the macros for linkage and calling conventions are usually named. */
const DECORATION = /API|CALL|DECL|EXPORT|IMPORT|EXTERN|INLINE|STATIC|UNUSED|^_[A-Z].*_$/;

function chooseType(r: Rewriter, { words, name }: Head): number {
  if (words[0] === name) return ABSENT;
  if (words.length === 1 || words[1] === name) return words[0];
  let best = ABSENT;
  let bestScore = 0;
  for (const index of words) {
    if (index === name) break;
    const score = typeScore(r, index);
    if (score < bestScore) continue;
    best = index;
    bestScore = score;
  }
  return best;
}

function typeScore(r: Rewriter, index: number): number {
  const text = r.text(index);
  const meaning = r.names.meaning(text);
  if (meaning === "type") return 6;
  if (r.text(index + 1) === "(" && r.text(index + 2) !== "*") return holdsParameters(r, index + 1) ? 3 : 0;
  if (meaning === "likelyType") return 5;
  if (!looksLikeMacro(text)) return 4;
  return DECORATION.test(text) ? 1 : 2;
}
