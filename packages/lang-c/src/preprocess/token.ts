import type { Location } from "@dtg/core/kit";

export type TokenKind = "identifier" | "number" | "string" | "character" | "punctuator" | "other";

/** A preprocessing token. Tokens may be shared between the files that include one header, so none is ever changed. */
export interface Token {
  readonly kind: TokenKind;
  /** Without line splices. A digraph is spelled as the token that it stands for. */
  readonly text: string;
  /**
   * Where the user wrote it. For a token of a macro's body, that is the whole outermost use of a macro; a token of an
   * argument keeps its own place.
   */
  readonly at: Location;
  /** For a token of a macro's body, its place in the definition. */
  readonly definedAt: Location | undefined;
  /** The innermost undecided arm that it lies in. */
  readonly arm: Arm | undefined;
}

/** One arm of an `#if` that the sources do not decide. */
export interface Arm {
  readonly parent: Arm | undefined;
  /** The same object for all the arms of one `#if`. */
  readonly group: ArmGroup;
  /** When it is taken, with the earlier arms' failure left out: `defined(HAVE_ZLIB)`. For `#else`, that failure. */
  readonly condition: string;
}

export interface ArmGroup {
  /** One of the arms that have tokens is always taken. */
  readonly exhaustive: boolean;
}

/**
 * Where the arms of an `#if`, or the definitions of a macro, are expressions, they become
 * `(CHOICE("condition") ? (first) : (second))`; where a macro's are statements, `if (CHOICE("condition")) … else …`.
 */
export const CHOICE = "__dtg_choice";
