import { isUtf8 } from "node:buffer";
import type { Diagnostic } from "@dtg/core/kit";
import { diagnostic, location, type Piece, piece, SPACED, STARTS_LINE } from "./piece.ts";
import type { TokenKind } from "./token.ts";

/**
 * The text that spans count in, without a byte order mark. It is UTF-8, but for any run of bytes that is not valid as
 * such, which is Latin-1: an old comment may stand among newer names and strings.
 */
export function decodeC(bytes: Uint8Array): string {
  const start = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  const body = Buffer.from(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
  if (isUtf8(body)) return body.toString();
  return body.toString("latin1").replace(/[\x80-\xff]+/g, (run) => {
    const raw = Buffer.from(run, "latin1");
    return isUtf8(raw) ? raw.toString() : run;
  });
}

export interface Lexed {
  readonly tokens: readonly Piece[];
  /** By the index of the token. They matter only if that token is in live code. */
  readonly flaws: ReadonlyMap<number, Diagnostic>;
  readonly diagnostics: readonly Diagnostic[];
  readonly lineCount: number;
}

const [TAB, NEWLINE, SPACE, QUOTE, APOSTROPHE, STAR, PLUS, MINUS, DOT, SLASH, LESS, BACKSLASH] = Array.from(
  "\t\n \"'*+-./<\\",
  (character) => character.charCodeAt(0),
);

const DIGRAPHS = new Map(Object.entries({ "<:": "[", ":>": "]", "<%": "{", "%>": "}", "%:": "#", "%:%:": "##" }));

/** The engine keeps one copy of a property name, compares it by address, and does not tie it to the file's text. */
function intern(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0];
}

/** By a hash of their text, so that a word that recurs is neither allocated nor hashed by a `Map` again. */
const recentWords: string[] = Array.from({ length: 2 ** 15 }, () => "");

/** By first character, longest first. */
const PUNCTUATORS: string[][] = Array.from({ length: 128 }, () => []);
for (const text of `%:%: ... <<= >>= -> ++ -- << >> <= >= == != && || *= /= %= += -= &= ^= |= ## <: :> <% %> %:
  [ ] ( ) { } . & * + - ~ ! / % < > ^ | ? : ; = , #`.split(/\s+/)) {
  PUNCTUATORS[text.charCodeAt(0)].push(intern(text));
}

const isDigit = (code: number) => code >= 48 && code <= 57;
const isLetter = (code: number) =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code === 36 || code > 160;
// Control characters, such as a form feed or a DOS end-of-file mark, and the no-break space.
const isBlank = (code: number) => code <= SPACE || code === 160;

/** Removes line splices. `starts` holds the offset in the result at which each physical line begins. */
function splice(source: string): { text: string; starts: number[] } {
  const raw = source.includes("\r") ? source.replace(/\r\n?/g, "\n") : source;
  const starts = [0];
  const parts: string[] = [];
  let copied = 0;
  let removed = 0;
  for (let end = raw.indexOf("\n"); end >= 0; end = raw.indexOf("\n", end + 1)) {
    let last = end - 1;
    while (last >= 0 && (raw.charCodeAt(last) === SPACE || raw.charCodeAt(last) === TAB)) last--;
    if (last >= 0 && raw.charCodeAt(last) === BACKSLASH) {
      parts.push(raw.slice(copied, last));
      copied = end + 1;
      removed += copied - last;
    }
    starts.push(end + 1 - removed);
  }
  parts.push(raw.slice(copied));
  return { text: parts.join(""), starts };
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function endOfWord(text: string, from: number): number {
  let end = from;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (!(isLetter(code) || isDigit(code) || (code === BACKSLASH && isUniversalName(text, end)))) break;
  }
  return end;
}

function isUniversalName(text: string, at: number): boolean {
  return /^\\u[\da-f]{4}/i.test(text.slice(at, at + 6));
}

function endOfNumber(text: string, from: number): number {
  let end = from + 1;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (isDigit(code) || isLetter(code) || code === DOT) continue;
    if ((code === PLUS || code === MINUS) && "eEpP".includes(text[end - 1])) continue;
    if (code === APOSTROPHE && /[\da-f]/i.test(text.charAt(end + 1))) continue;
    break;
  }
  return end;
}

/** The end of the literal whose quote is at `from`, or -1 if its line ends first. */
function endOfLiteral(text: string, from: number): number {
  const closer = text.charCodeAt(from);
  for (let end = from + 1; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code === closer) return end + 1;
    if (code === NEWLINE) break;
    if (code === BACKSLASH) end++;
  }
  return -1;
}

const isEncodingPrefix = (word: string) => word === "L" || word === "u" || word === "U" || word === "u8";

/** Reads one token at a time, and leaves it in its fields so as not to allocate. */
class Scanner {
  kind: TokenKind = "other";
  spelling = "";
  end = 0;

  scan(text: string, from: number): void {
    const code = text.charCodeAt(from);
    if (isLetter(code) || (code === BACKSLASH && isUniversalName(text, from))) {
      this.word(text, from);
      const next = this.end < text.length ? text.charCodeAt(this.end) : 0;
      if ((next === QUOTE || next === APOSTROPHE) && isEncodingPrefix(this.spelling))
        this.literal(text, from, this.end);
    } else if (isDigit(code) || (code === DOT && from + 1 < text.length && isDigit(text.charCodeAt(from + 1)))) {
      this.take("number", text, from, endOfNumber(text, from));
    } else if (code === QUOTE || code === APOSTROPHE) {
      this.literal(text, from, from);
    } else {
      this.punctuator(text, from, code);
    }
  }

  take(kind: TokenKind, text: string, from: number, end: number): void {
    this.kind = kind;
    this.spelling = text.slice(from, end);
    this.end = end;
  }

  private word(text: string, from: number): void {
    const end = endOfWord(text, from + 1);
    let hash = 0;
    for (let i = from; i < end; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
    const slot = hash & (recentWords.length - 1);
    const recent = recentWords[slot];
    if (recent.length !== end - from || !text.startsWith(recent, from))
      recentWords[slot] = intern(text.slice(from, end));
    this.kind = "identifier";
    this.spelling = recentWords[slot];
    this.end = end;
  }

  private literal(text: string, from: number, opener: number): void {
    const end = endOfLiteral(text, opener);
    if (end < 0) this.take("other", text, from, endOfLine(text, opener));
    else this.take(text.charCodeAt(opener) === QUOTE ? "string" : "character", text, from, end);
  }

  private punctuator(text: string, from: number, code: number): void {
    const candidates = code < PUNCTUATORS.length ? PUNCTUATORS[code] : [];
    for (let i = 0; i < candidates.length; i++) {
      const candidate = candidates[i];
      if (candidate.length > 1 && !text.startsWith(candidate, from)) continue;
      this.kind = "punctuator";
      this.spelling = candidate.length > 1 ? (DIGRAPHS.get(candidate) ?? candidate) : candidate;
      this.end = from + candidate.length;
      return;
    }
    this.take("other", text, from, from + 1);
  }
}

/** The token that `text` spells, if it is exactly one. */
export function lexOne(text: string): { kind: TokenKind; spelling: string } | undefined {
  const scanner = new Scanner();
  scanner.scan(text, 0);
  return scanner.end === text.length && scanner.kind !== "other" ? scanner : undefined;
}

function expectsHeaderName(tokens: readonly Piece[]): boolean {
  if (tokens.length < 2) return false;
  const hash = tokens[tokens.length - 2];
  return hash.text === "#" && (hash.flags & STARTS_LINE) !== 0 && tokens[tokens.length - 1].text.startsWith("include");
}

export function lex(file: string, source: string): Lexed {
  const { text, starts } = splice(source);
  const lineCount = starts.length - (starts[starts.length - 1] === text.length ? 1 : 0);
  starts.push(text.length + 1);
  const tokens: Piece[] = [];
  const flaws = new Map<number, Diagnostic>();
  const diagnostics: Diagnostic[] = [];
  const scanner = new Scanner();
  let line = 1;
  let flags = STARTS_LINE | SPACED;
  let commentsClose = true;

  const locate = (from: number, end: number) => {
    while (starts[line] <= from) line++;
    let endLine = line;
    while (starts[endLine] < end) endLine++;
    return location(file, line, from - starts[line - 1], endLine, end - starts[endLine - 1]);
  };

  for (let at = 0; at < text.length; ) {
    const code = text.charCodeAt(at);
    if (isBlank(code)) {
      flags |= code === NEWLINE ? STARTS_LINE | SPACED : SPACED;
      at++;
      continue;
    }
    const next = code === SLASH ? text.charCodeAt(at + 1) : 0;
    if (next === SLASH || next === STAR) {
      const close: number = next === STAR && commentsClose ? text.indexOf("*/", at + 2) : -1;
      if (next === STAR && close < 0 && commentsClose) {
        commentsClose = false;
        const message = "This comment is never closed; it is taken to end with its line.";
        diagnostics.push(diagnostic("error", "unterminated-comment", message, locate(at, at + 2)));
      }
      at = close < 0 ? endOfLine(text, at) : close + 2;
      flags |= SPACED;
      continue;
    }
    scanner.scan(text, at);
    if (code === LESS && expectsHeaderName(tokens)) {
      const length = text.slice(at, endOfLine(text, at)).indexOf(">") + 1;
      if (length > 0) scanner.take("string", text, at, at + length);
    }
    const place = locate(at, scanner.end);
    if (scanner.kind === "other" && /["']/.test(scanner.spelling)) {
      flaws.set(
        tokens.length,
        diagnostic("error", "unterminated-literal", "This quote is not closed on its line.", place),
      );
    }
    tokens.push(piece(scanner.kind, scanner.spelling, place, undefined, undefined, flags));
    flags = 0;
    at = scanner.end;
  }
  return { tokens, flaws, diagnostics, lineCount };
}
