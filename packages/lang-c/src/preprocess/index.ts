/** The C preprocessor. docs/c-preprocessing.md describes what it does with conditions that the sources leave open. */
import type { Diagnostic } from "@dtg/core/kit";
import { cacheOf } from "./cache.ts";
import type { Environment } from "./environment.ts";
import { decodeC } from "./lexer.ts";
import { parseSource } from "./source.ts";
import type { Token } from "./token.ts";
import { Unit } from "./unit.ts";

export type { Environment } from "./environment.ts";
export { decodeC } from "./lexer.ts";
export { type Arm, type ArmGroup, CHOICE, type Token, type TokenKind } from "./token.ts";

export interface Preprocessed {
  readonly tokens: readonly Token[];
  readonly diagnostics: readonly Diagnostic[];
  /** Every path asked of `read`, found or not, for change detection. */
  readonly consulted: readonly string[];
  /** The files really included. */
  readonly included: readonly string[];
  /** The names of the includes that were not found, also where a substitute stands in. */
  readonly missing: readonly string[];
  /** Of the file itself. */
  readonly lineCount: number;
}

/** Calls with the same `environment` object share the work of their headers. */
export function preprocess(path: string, bytes: Uint8Array, environment: Environment): Preprocessed {
  const source = parseSource(path, decodeC(bytes));
  const unit = new Unit(environment, cacheOf(environment));
  unit.read(source);
  const { diagnostics, consulted, included, missing } = unit.findings;
  return {
    tokens: unit.expander.output.tokens,
    diagnostics: [...diagnostics.values()],
    consulted: [...consulted.keys()],
    included: [...included],
    missing: [...missing],
    lineCount: source.lineCount,
  };
}
