/** The state of a pass that reads tokens and writes their outline. */
import type { Diagnostic } from "@dtg/core/kit";
import type { Token } from "../../preprocess/token.ts";
import { MAX_NESTING } from "../limits.ts";
import { operand, type Role, Word } from "../outline.ts";
import type { Expression } from "../tree.ts";
import { CONTEXTUAL, KEYWORDS, type Keyword } from "./keywords.ts";
import { Names } from "./names.ts";

/** Thrown to the nearest statement or declaration. Not an `Error`, whose stack trace would cost more than the parse. */
export class Failure {
  constructor(
    readonly index: number,
    readonly isTooDeep: boolean,
  ) {}
}

export const UNCLOSED = -1;

export class Rewriter {
  position = 0;
  /** Tokens from here on read as the end of the file. */
  limit: number;
  depth = 0;
  words: Word[] = [];
  diagnostics: Diagnostic[] = [];
  readonly names: Names;
  /** For each opening bracket, its partner, `UNCLOSED`, or 0 until it is asked for. */
  private readonly partners: Int32Array;
  /** By the position at which the attempt began. */
  private readonly failures = new Map<number, { rewrite: unknown; limit: number; failure: Failure }>();

  constructor(readonly tokens: readonly Token[]) {
    this.limit = tokens.length;
    this.names = new Names(tokens);
    this.partners = new Int32Array(tokens.length);
  }

  text(index = this.position): string {
    return index < this.limit ? this.tokens[index].text : "";
  }

  kind(index = this.position): Token["kind"] | undefined {
    return index < this.limit ? this.tokens[index].kind : undefined;
  }

  /** Past the end, the last token. */
  token(index = this.position): Token {
    return this.tokens[index < this.limit ? index : this.limit - 1];
  }

  keyword(index = this.position): Keyword | undefined {
    if (this.kind(index) !== "identifier") return undefined;
    const { text } = this.tokens[index];
    const keyword = KEYWORDS.get(text);
    if (!keyword || !CONTEXTUAL.has(text) || this.text(index + 1) === "(") return keyword;
    return keyword === "asm" && (this.text(index + 1) === "{" || KEYWORDS.has(this.text(index + 1)))
      ? keyword
      : undefined;
  }

  isName(index = this.position): boolean {
    return this.kind(index) === "identifier" && this.keyword(index) === undefined;
  }

  startsLine(index: number): boolean {
    const { at } = this.token(index);
    const previous = this.token(index - 1).at;
    return at.line > previous.endLine || at.file !== previous.file;
  }

  /** Braces outrank other brackets, so that a lost parenthesis does not reach outside its block. */
  closing(index: number): number {
    const { partners, tokens } = this;
    if (partners[index] !== 0) return partners[index];
    const open = [index];
    for (let next = index + 1; open.length > 0 && next < tokens.length; next++) {
      const { kind, text } = tokens[next];
      if (kind !== "punctuator") continue;
      if (text === "(" || text === "[" || text === "{") {
        if (partners[next] > 0) next = partners[next];
        else open.push(next);
      } else if (text === ")" || text === "]") {
        const top = open[open.length - 1];
        if (tokens[top].text !== (text === ")" ? "(" : "[")) continue;
        partners[top] = next;
        open.pop();
      } else if (text === "}") {
        for (let top = open.pop(); top !== undefined; top = open.pop()) {
          partners[top] = tokens[top].text === "{" ? next : UNCLOSED;
          if (partners[top] === next) break;
        }
      }
    }
    for (const left of open) partners[left] = UNCLOSED;
    return partners[index];
  }

  /** The index after the group that opens at `index`, or after its bracket if that is never closed. */
  after(index: number): number {
    const close = this.closing(index);
    return close === UNCLOSED || close >= this.limit ? index + 1 : close + 1;
  }

  /** The index after the token at `index`, and after its arguments if it has any. */
  afterCall(index: number): number {
    return this.text(index + 1) === "(" ? this.after(index + 1) : index + 1;
  }

  /** The index after the token or the whole group at `index`. */
  step(index: number): number {
    const text = this.text(index);
    return text === "(" || text === "[" || text === "{" ? this.after(index) : index + 1;
  }

  afterAttributes(start: number): number {
    for (let index = start; ; ) {
      const text = this.text(index);
      if (text === "[" && this.text(index + 1) === "[") index = this.after(index);
      else if (text === "__extension__") index++;
      else if (this.keyword(index) === "attribute") index = this.afterCall(index);
      else return index;
    }
  }

  /** Writes a word that the code does not have. */
  write(spelling: string, token: Token, role?: Role): Word {
    const word = new Word(spelling, token);
    word.role = role;
    this.words.push(word);
    return word;
  }

  /** The same, at the place of the token just read. */
  append(spelling: string, role?: Role): Word {
    return this.write(spelling, this.token(this.position - 1), role);
  }

  /** Puts brackets round the words from `start` on. */
  enclose(start: number, opening: string, closing: string): void {
    this.words.splice(start, 0, new Word(opening, this.words[start].first));
    this.append(closing);
  }

  /** Moves the words from `start` on into an outline of their own, for which one word stands. */
  nest(start: number, spelling: "0" | ";"): void {
    if (this.words.length === start + 1) return;
    const words = this.words.splice(start);
    const word = this.write(spelling, words[0].first);
    word.last = words[words.length - 1].last;
    word.inner = { words, shape: undefined };
  }

  writeOperand(value: Expression): Word {
    const word = operand(value);
    this.words.push(word);
    return word;
  }

  /** Reads a token and writes it with that spelling. */
  take(spelling: string): Word {
    return this.write(spelling, this.token(this.position++));
  }

  accept(text: string): boolean {
    if (this.text() !== text) return false;
    this.take(text);
    return true;
  }

  expect(text: string): Word {
    if (this.text() !== text) this.fail();
    return this.take(text);
  }

  expectName(): Word {
    if (!this.isName()) this.fail();
    return this.take("x");
  }

  enter(): void {
    if (++this.depth > MAX_NESTING) throw new Failure(this.position, true);
  }

  leave(): void {
    this.depth--;
  }

  fail(index = this.position): never {
    throw new Failure(index, false);
  }

  /** Runs `rewrite`. If that fails, takes back what it read and wrote. */
  attempt(rewrite: (rewriter: Rewriter) => void): Failure | undefined {
    const { position, depth, limit } = this;
    const words = this.words.length;
    const diagnostics = this.diagnostics.length;
    try {
      rewrite(this);
      return undefined;
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      this.position = position;
      this.depth = depth;
      this.limit = limit;
      this.words.length = words;
      this.diagnostics.length = diagnostics;
      return failure;
    }
  }

  /**
   * As `attempt`, but what has failed here is not tried again. Recovery goes back into a broken statement, so those
   * that are nested, as after a lost brace, would otherwise be read twice as often at each level.
   */
  attemptOnce(rewrite: (rewriter: Rewriter) => void): Failure | undefined {
    const known = this.failures.get(this.position);
    if (known?.rewrite === rewrite && known.limit === this.limit) return known.failure;
    const failure = this.attempt(rewrite);
    if (failure) this.failures.set(this.position, { rewrite, limit: this.limit, failure });
    return failure;
  }

  scoped(rewrite: (rewriter: Rewriter) => void): void {
    const mark = this.names.open();
    try {
      rewrite(this);
    } finally {
      this.names.close(mark);
    }
  }
}
