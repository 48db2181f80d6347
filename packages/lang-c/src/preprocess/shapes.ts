/** Tells from tokens alone what a run of them can be. It knows no typedefs, so it errs towards "neither". */
import type { Piece } from "./piece.ts";

const words = (text: string) => new Set(text.trim().split(/\s+/));

const SPECIFIERS = words(`
  auto bool char const constexpr double enum extern float inline int long register restrict short signed static struct
  thread_local typedef typeof union unsigned void volatile _Alignas _Atomic _Bool _Complex _Noreturn _Thread_local
  alignas __attribute __attribute__ __declspec __const __inline __inline__ __forceinline __restrict __restrict__
  __int64 __int128 __thread __typeof __typeof__ __cdecl __stdcall`);
const STATEMENT_WORDS = words("if for while do switch return goto break continue asm __asm __asm__");
const OTHER_KEYWORDS = words("else case default _Static_assert static_assert");
const PREFIX_OPERATORS = words("+ - ! ~ * & ++ -- sizeof __extension__");
export const ASSIGNMENTS = words("= += -= *= /= %= &= |= ^= <<= >>=");
/** Without the comma and the assignments. */
export const BINARY_OPERATORS = words("+ - * / % << >> < > <= >= == != & ^ | && || ? :");

const isKeyword = (text: string) => SPECIFIERS.has(text) || STATEMENT_WORDS.has(text) || OTHER_KEYWORDS.has(text);

/** 1 for an opening bracket, -1 for a closing one. */
export function nesting({ kind, text }: Piece): number {
  if (kind !== "punctuator") return 0;
  return text === "(" || text === "[" || text === "{" ? 1 : text === ")" || text === "]" || text === "}" ? -1 : 0;
}

export function isBalanced(tokens: readonly Piece[]): boolean {
  let depth = 0;
  for (const token of tokens) {
    depth += nesting(token);
    if (depth < 0) return false;
  }
  return depth === 0;
}

/** The index of the bracket that closes the one at `open`. */
function closer(tokens: readonly Piece[], open: number): number {
  let end = open;
  for (let depth = 1; depth > 0 && end + 1 < tokens.length; ) depth += nesting(tokens[++end]);
  return end;
}

/** The indexes of the tokens outside brackets, with the opening brackets. */
export function outermost(tokens: readonly Piece[]): number[] {
  const indexes: number[] = [];
  for (let i = 0; i < tokens.length; i++) {
    indexes.push(i);
    if (nesting(tokens[i]) > 0) i = closer(tokens, i);
  }
  return indexes;
}

export function splitAt(tokens: readonly Piece[], separator: string): Piece[][] {
  const parts: Piece[][] = [];
  let from = 0;
  for (const i of outermost(tokens)) {
    if (tokens[i].text !== separator) continue;
    parts.push(tokens.slice(from, i));
    from = i + 1;
  }
  parts.push(tokens.slice(from));
  return parts;
}

export function endsOperand(token: Piece): boolean {
  if (token.kind === "punctuator") return nesting(token) < 0 || token.text === "++" || token.text === "--";
  return token.text !== "return" && token.text !== "case" && token.text !== "sizeof";
}

export function startsOperand(token: Piece): boolean {
  return token.kind !== "punctuator" || token.text === "(" || token.text === "{" || PREFIX_OPERATORS.has(token.text);
}

/** Layers of parentheses that are looked through. Macros leave a handful. */
const MAX_ENCLOSURES = 16;

function unwrap(tokens: readonly Piece[]): readonly Piece[] {
  let inner = tokens;
  for (let i = 0; i < MAX_ENCLOSURES && inner[0]?.text === "(" && inner[1]?.text !== "{"; i++) {
    if (closer(inner, 0) !== inner.length - 1) break;
    inner = inner.slice(1, -1);
  }
  return inner;
}

/** For balanced tokens. */
export function isExpression(whole: readonly Piece[]): boolean {
  const tokens = unwrap(whole);
  // After parentheses that may be a cast, both an operand and an operator can follow.
  let state: "operand" | "operator" | "either" = "operand";
  let questions = 0;
  for (const i of outermost(tokens)) {
    const { kind, text } = tokens[i];
    if (state !== "operator" && PREFIX_OPERATORS.has(text)) {
      state = state === "either" && (text === "++" || text === "--") ? "either" : "operand";
    } else if (kind !== "punctuator") {
      const joinsString = i > 0 && (kind === "string" || tokens[i - 1].kind === "string");
      if (kind === "other" || isKeyword(text) || (state === "operator" && !joinsString)) return false;
      state = "operator";
    } else if (text === "(") {
      state = state === "operator" ? "operator" : "either";
    } else if (state === "operand" || text === ";" || text === "..." || (text === "{" && state !== "either")) {
      return false;
    } else {
      if (text === "?") questions++;
      if (text === ":" && --questions < 0) return false;
      state = text === "[" || text === "{" || text === "++" || text === "--" ? "operator" : "operand";
    }
  }
  return state !== "operand" && questions === 0 && !(tokens.length === 1 && tokens[0].text.endsWith("_t"));
}

/** Statements that declare nothing and hold no label outside braces; the last may lack its `;`. */
export function isStatements(tokens: readonly Piece[]): boolean {
  return splitAt(tokens, ";").every((part, index) => {
    if (part.length === 0) return true;
    const { text } = part[0];
    if (text === "{") return part.some((token) => token.text === ";") || part.length === 2;
    if (STATEMENT_WORDS.has(text) || (text === "else" && index > 0)) {
      const last = part[part.length - 1].text;
      return last !== "else" && last !== "do" && !isHead(part);
    }
    // `T *p` and `T *p = q` would pass for products.
    return isExpression(part) && !(part[0].kind === "identifier" && part[1]?.text === "*");
  });
}

/** Whether it ends with `if (…)` or the head of a loop, which governs what follows the macro. */
function isHead(tokens: readonly Piece[]): boolean {
  const texts = outermost(tokens).map((i) => tokens[i].text);
  if (texts.at(-1) !== "(") return false;
  const keyword = texts.at(-2);
  return (
    keyword === "if" || keyword === "for" || keyword === "switch" || (keyword === "while" && !texts.includes("do"))
  );
}

/** No name in it but those of types. */
export function isConstant(tokens: readonly Piece[]): boolean {
  return tokens.every(({ kind, text }) => kind !== "identifier" || SPECIFIERS.has(text) || text.endsWith("_t"));
}

export function isName(tokens: readonly Piece[]): boolean {
  return tokens.length === 1 && tokens[0].kind === "identifier";
}

/** For an expression: whether it could be assigned to. */
export function mayBeLvalue(whole: readonly Piece[]): boolean {
  const tokens = unwrap(whole);
  const outer = outermost(tokens).map((i) => tokens[i]);
  if (outer[0].text === "*") return true;
  if (outer.some(({ text }) => BINARY_OPERATORS.has(text) || PREFIX_OPERATORS.has(text))) return false;
  const last = outer[outer.length - 1];
  return last.kind === "identifier" || last.text === "[";
}

/** Words, stars and attributes, as in `static const T *`. `valued` says that a bare name would be a value here. */
export function isSpecifiers(tokens: readonly Piece[], valued: boolean): boolean {
  if (!isBalanced(tokens) || (valued && !tokens.some(({ text }) => SPECIFIERS.has(text)))) return false;
  return outermost(tokens).every((i) => {
    const { kind, text } = tokens[i];
    if (text === "(") return i > 0 && SPECIFIERS.has(tokens[i - 1].text);
    return (kind === "identifier" && !STATEMENT_WORDS.has(text)) || text === "*" || tokens[i + 1]?.text === "[";
  });
}
