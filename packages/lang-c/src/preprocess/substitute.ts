/** Puts the arguments of one use into a macro's body (C17 6.10.3.1 to 6.10.3.3). */
import type { Location } from "@dtg/core/kit";
import { lexOne } from "./lexer.ts";
import type { Macro } from "./macro.ts";
import { diagnostic, isSpaced, type Piece, piece, type Report, SPACED, withSpace } from "./piece.ts";

export interface Use {
  readonly name: Piece;
  /** The name and the arguments. */
  readonly at: Location;
  /** The tokens from `(` to `)`; none for an object-like macro. */
  readonly call: readonly Piece[];
}

export interface Substituter {
  readonly report: Report;
  /** Expands an argument on its own. `spaceAfter` says whether it ended by owing white space. */
  expandArgument(tokens: readonly Piece[], macro: Macro): Replacement;
  /** Pays for work before it is done. */
  spend(amount: number): void;
}

export interface Replacement {
  readonly tokens: readonly Piece[];
  readonly spaceAfter: boolean;
}

/** One array for each parameter, but none for a variadic one that is left out. Absent if their number is wrong. */
export function splitArguments(macro: Macro, call: readonly Piece[]): Piece[][] | undefined {
  const count = macro.parameters?.length ?? 0;
  if (count === 0) return call.length <= 2 ? [] : undefined;
  const found: Piece[][] = [];
  let depth = 0;
  let from = 1;
  for (let i = 1; i < call.length - 1; i++) {
    const { text } = call[i];
    if (text === "(") depth++;
    else if (text === ")") depth--;
    else if (text === "," && depth === 0 && !(macro.variadic && found.length === count - 1)) {
      found.push(call.slice(from, i));
      from = i + 1;
    }
  }
  found.push(call.slice(from, -1));
  return found.length === count || (macro.variadic && found.length === count - 1) ? found : undefined;
}

function stringify(tokens: readonly Piece[]): string {
  let text = "";
  for (const token of tokens) {
    if (text !== "" && isSpaced(token)) text += " ";
    text += token.kind === "string" || token.kind === "character" ? token.text.replace(/["\\]/g, "\\$&") : token.text;
  }
  return `"${text}"`;
}

const NO_TOKENS: readonly Piece[] = [];

export class Substitution {
  tokens: Piece[] = [];
  /** White space is owed to the next token. */
  spaceAfter = false;
  private readonly macro: Macro;
  private readonly use: Use;
  private readonly written: readonly (readonly Piece[])[];
  private readonly expanded: (Replacement | undefined)[] = [];
  private readonly host: Substituter;
  /** The `##` that waits for its right operand. */
  private paste: Piece | undefined;
  /** The last operand had no tokens: a placemarker, in the standard's words. */
  private lastEmpty = true;

  constructor(macro: Macro, use: Use, written: readonly (readonly Piece[])[], host: Substituter) {
    this.macro = macro;
    this.use = use;
    this.written = written;
    this.host = host;
    host.spend(macro.body.length + 1);
    this.fill(0, macro.body.length, isSpaced(use.name));
    if (macro.body.length === 0) this.spaceAfter = isSpaced(use.name);
  }

  private fill(from: number, to: number, firstSpaced: boolean): void {
    const { body, slots, parameters } = this.macro;
    for (let i = from; i < to; i++) {
      const token = body[i];
      const spaced = i === from ? firstSpaced : isSpaced(token);
      if (slots[i] >= 0) {
        // A `##` outside `__VA_OPT__` does not keep the arguments inside it from being expanded.
        const pasted = (this.paste !== undefined && i > from) || (i + 1 < to && body[i + 1].text === "##");
        this.parameter(slots[i], spaced, pasted);
      } else if (token.text === "##") {
        if (!this.commaBeforeRest(i, to)) this.paste = token;
        else this.rest(i++);
      } else if (token.text === "#" && parameters && i + 1 < to && (slots[i + 1] >= 0 || this.optionEnd(i + 1) > 0)) {
        i = this.stringified(i, spaced);
      } else if (token.text === "__VA_OPT__" && this.optionEnd(i) > 0) {
        const end = this.optionEnd(i);
        if (this.hasRest() && end > i + 2) this.fill(i + 2, end, spaced);
        else this.add(NO_TOKENS, spaced);
        i = end;
      } else {
        this.addOne(this.fromBody(token.kind, token.text, token, spaced));
      }
    }
  }

  private fromBody(kind: Piece["kind"], text: string, origin: Piece, spaced: boolean): Piece {
    return piece(kind, text, this.use.at, origin.at, this.use.name.arm, spaced ? SPACED : 0);
  }

  private parameter(slot: number, spaced: boolean, pasted: boolean): void {
    if (pasted) {
      this.add(this.written[slot] ?? NO_TOKENS, spaced);
      return;
    }
    const { tokens, spaceAfter } = this.expansionOf(slot);
    this.add(tokens, spaced || (tokens.length > 0 && isSpaced(tokens[0])));
    if (spaceAfter) this.spaceAfter = true;
  }

  private expansionOf(slot: number): Replacement {
    const known = this.expanded[slot];
    if (known) return known;
    const tokens = (this.written[slot] ?? NO_TOKENS).slice();
    if (tokens.length > 0) tokens[0] = withSpace(tokens[0], false);
    const expansion = this.host.expandArgument(tokens, this.macro);
    this.expanded[slot] = expansion;
    return expansion;
  }

  private get restSlot(): number {
    return this.macro.variadic ? (this.macro.parameters?.length ?? 0) - 1 : Number.NaN;
  }

  private hasRest(): boolean {
    return this.expansionOf(this.restSlot).tokens.length > 0;
  }

  /** Whether the `##` at `i` is that of GNU's `, ## __VA_ARGS__`. */
  private commaBeforeRest(i: number, to: number): boolean {
    const { body, slots } = this.macro;
    return body[i - 1].text === "," && slots[i + 1] === this.restSlot && !(i + 2 < to && body[i + 2].text === "##");
  }

  private rest(i: number): void {
    const tokens = this.written.at(this.macro.slots[i + 1]);
    // With no other parameter, `f()` cannot say whether the argument is empty or left out.
    if (!tokens || (tokens.length === 0 && this.restSlot === 0)) this.tokens.pop();
    else this.add(tokens, tokens.length > 0 && isSpaced(tokens[0]));
  }

  /** The index of the `)` of the `__VA_OPT__` at `i`, or -1. */
  private optionEnd(i: number): number {
    const { body, variadic } = this.macro;
    if (!variadic || body[i].text !== "__VA_OPT__" || body[i + 1]?.text !== "(") return -1;
    for (let end = i + 2, depth = 1; end < body.length; end++) {
      const { text } = body[end];
      // It may not nest, which also bounds the recursion of `fill`.
      if (text === "__VA_OPT__") break;
      if (text === "(") depth++;
      else if (text === ")" && --depth === 0) return end;
    }
    return -1;
  }

  /** Returns the index of the operand's last token. */
  private stringified(hash: number, spaced: boolean): number {
    const slot = this.macro.slots[hash + 1];
    const end = slot >= 0 ? hash + 1 : this.optionEnd(hash + 1);
    let operand = this.written[slot] ?? NO_TOKENS;
    if (slot < 0 && this.hasRest()) {
      const { tokens, paste, spaceAfter, lastEmpty } = this;
      this.tokens = [];
      this.paste = undefined;
      this.fill(hash + 3, end, false);
      operand = this.tokens;
      Object.assign(this, { tokens, paste, spaceAfter, lastEmpty });
    }
    for (const token of operand) this.host.spend(token.text.length);
    this.addOne(this.fromBody("string", stringify(operand), this.macro.body[hash], spaced));
    return end;
  }

  private add(tokens: readonly Piece[], spaced: boolean): void {
    if (tokens.length === 0) {
      if (!this.paste) {
        this.lastEmpty = true;
        this.spaceAfter ||= spaced;
      }
      this.paste = undefined;
      return;
    }
    this.host.spend(tokens.length);
    this.addOne(withSpace(tokens[0], spaced));
    for (let i = 1; i < tokens.length; i++) this.tokens.push(tokens[i]);
  }

  private addOne(token: Piece): void {
    const { paste, tokens } = this;
    if (paste && !this.lastEmpty && tokens.length > 0) this.join(tokens[tokens.length - 1], token, paste);
    else if (paste || this.spaceAfter) tokens.push(withSpace(token, this.spaceAfter));
    else tokens.push(token);
    this.paste = undefined;
    this.lastEmpty = false;
    this.spaceAfter = false;
  }

  private join(left: Piece, right: Piece, operator: Piece): void {
    this.host.spend(left.text.length + right.text.length);
    const joined = lexOne(left.text + right.text);
    if (joined) {
      this.tokens[this.tokens.length - 1] = this.fromBody(joined.kind, joined.spelling, operator, isSpaced(left));
      return;
    }
    // MSVC accepts this, and keeps both.
    const message = `## in ${this.macro.name} does not make one token, so its operands are kept apart.`;
    this.host.report(diagnostic("info", "invalid-paste", message, this.use.at));
    this.tokens.push(right);
  }
}
