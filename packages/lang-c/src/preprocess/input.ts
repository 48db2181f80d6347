import { PAINTED, type Piece, painted, withArm, withSpace } from "./piece.ts";
import type { Arm } from "./token.ts";

interface Frame {
  readonly tokens: readonly Piece[];
  position: number;
  readonly end: number;
  /** The macro whose replacement this is. */
  readonly name: string;
  /** It ended with something empty that had white space before it. */
  readonly spaceAfter: boolean;
  readonly below: Frame | undefined;
}

/**
 * The tokens still to be scanned: a run of text with the replacements of macros stacked on it. A macro is hidden for
 * as long as its replacement is on the stack, which does the work of hide sets without a set for each token.
 */
export class Input {
  private readonly base: Frame;
  private top: Frame;
  private readonly hidden: Set<string>;
  private readonly arm: Arm | undefined;
  /** White space is owed to the next token. */
  space = false;

  /** `arm` is given to the tokens of the text. */
  constructor(tokens: readonly Piece[], from: number, to: number, hidden: Set<string>, arm: Arm | undefined) {
    this.base = { tokens, position: from, end: to, name: "", spaceAfter: false, below: undefined };
    this.top = this.base;
    this.hidden = hidden;
    this.arm = arm;
  }

  /** How far the text has been read. */
  get position(): number {
    return this.base.position;
  }

  /** Whether the last token came from the text itself. */
  get inText(): boolean {
    return this.top === this.base;
  }

  push(name: string, tokens: readonly Piece[], spaceAfter: boolean): void {
    this.top = { tokens, position: 0, end: tokens.length, name, spaceAfter, below: this.top };
    this.hidden.add(name);
  }

  /** The next token, leaving finished replacements on the stack. */
  peek(): Piece | undefined {
    for (let frame: Frame | undefined = this.top; frame; frame = frame.below) {
      if (frame.position < frame.end) return frame.tokens[frame.position];
    }
    return undefined;
  }

  next(): Piece | undefined {
    let frame = this.top;
    while (frame.position === frame.end) {
      if (frame.below === undefined) return undefined;
      this.hidden.delete(frame.name);
      if (frame.spaceAfter) this.space = true;
      frame = frame.below;
      this.top = frame;
    }
    let token = frame.tokens[frame.position++];
    if (this.arm !== undefined && frame === this.base) token = withArm(token, this.arm);
    if (this.space) {
      this.space = false;
      return withSpace(token, true);
    }
    return token;
  }

  /** For a token that is scanned later, when the macro that it names may no longer be hidden. */
  nextPainted(): Piece | undefined {
    const token = this.next();
    if (token?.kind !== "identifier" || this.hidden.size === 0 || (token.flags & PAINTED) !== 0) return token;
    return this.hidden.has(token.text) ? painted(token) : token;
  }

  /** Drops every replacement, and goes back in the text. */
  rewind(position: number): void {
    this.top = this.base;
    this.base.position = position;
    this.hidden.clear();
  }
}
