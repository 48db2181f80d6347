/** Writes the forms that `CHOICE` describes. */
import type { Location } from "@dtg/core/kit";
import { append, type Piece, piece, quote, SPACED } from "./piece.ts";
import { type Arm, CHOICE } from "./token.ts";

export interface Alternative {
  readonly tokens: readonly Piece[];
  readonly condition: string;
}

/** Adds tokens that the user did not write, all at one place. */
export class Writer {
  private readonly out: Piece[];
  private readonly at: Location;
  private readonly definedAt: Location | undefined;
  private readonly arm: Arm | undefined;

  constructor(out: Piece[], at: Location, definedAt: Location | undefined, arm: Arm | undefined) {
    this.out = out;
    this.at = at;
    this.definedAt = definedAt;
    this.arm = arm;
  }

  /** Each character is a token. */
  punctuate(characters: string): void {
    for (const text of characters) this.write("punctuator", text);
  }

  expressions(alternatives: readonly Alternative[]): void {
    for (const [index, { tokens, condition }] of alternatives.entries()) {
      const last = index === alternatives.length - 1;
      if (!last) {
        this.punctuate("(");
        this.test(condition);
        this.punctuate("?");
      }
      this.punctuate("(");
      append(this.out, tokens);
      this.punctuate(last ? ")" : "):");
    }
    this.punctuate(")".repeat(alternatives.length - 1));
  }

  /** Always with the last `else`, so that one which follows stays with its own `if`. */
  statements(alternatives: readonly Alternative[]): void {
    for (const [index, { tokens, condition }] of alternatives.entries()) {
      if (index > 0) this.write("identifier", "else");
      if (index < alternatives.length - 1) {
        this.write("identifier", "if");
        this.punctuate("(");
        this.test(condition);
        this.punctuate(")");
      }
      this.punctuate("{");
      append(this.out, tokens);
      this.punctuate(tokens.length === 0 || tokens[tokens.length - 1].text === ";" ? "}" : ";}");
    }
  }

  private test(condition: string): void {
    this.write("identifier", CHOICE);
    this.punctuate("(");
    this.write("string", quote(condition));
    this.punctuate(")");
  }

  private write(kind: Piece["kind"], text: string): void {
    this.out.push(piece(kind, text, this.at, this.definedAt, this.arm, SPACED));
  }
}
