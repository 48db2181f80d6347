import type { Diagnostic, Location } from "@dtg/core/kit";
import type { Arm, Token, TokenKind } from "./token.ts";

/** White space comes before it, which `#` must reproduce. */
export const SPACED = 1;
/** It named a macro while that macro was being expanded, so it is never expanded (C17 6.10.3.4). */
export const PAINTED = 2;
/** The first token of its logical line. */
export const STARTS_LINE = 4;

/** A token with what only the preprocessor needs to know of it. */
export interface Piece extends Token {
  readonly flags: number;
}

/** The only place that makes tokens, so that all have one hidden class. */
export function piece(
  kind: TokenKind,
  text: string,
  at: Location,
  definedAt: Location | undefined,
  arm: Arm | undefined,
  flags: number,
): Piece {
  return { kind, text, at, definedAt, arm, flags };
}

export function withFlags(token: Piece, flags: number): Piece {
  return flags === token.flags ? token : piece(token.kind, token.text, token.at, token.definedAt, token.arm, flags);
}

export function withArm(token: Piece, arm: Arm | undefined): Piece {
  return piece(token.kind, token.text, token.at, token.definedAt, arm, token.flags);
}

/** Only for tokens that were lexed for one use, and that nothing else has seen yet. */
export function claim(tokens: readonly { arm: Arm | undefined }[], from: number, to: number, arm: Arm): void {
  for (let i = from; i < to; i++) tokens[i].arm = arm;
}

export function withSpace(token: Piece, spaced: boolean): Piece {
  return withFlags(token, spaced ? token.flags | SPACED : token.flags & ~SPACED);
}

export function painted(token: Piece): Piece {
  return withFlags(token, token.flags | PAINTED);
}

export function isSpaced(token: Piece): boolean {
  return (token.flags & SPACED) !== 0;
}

export function location(file: string, line: number, column: number, endLine: number, endColumn: number): Location {
  return { file, line, column, endLine, endColumn };
}

/** The smallest place that holds both. */
export function cover(a: Location, b: Location): Location {
  if (a === b || a.file !== b.file) return a;
  const first = a.line < b.line || (a.line === b.line && a.column <= b.column) ? a : b;
  const last = a.endLine > b.endLine || (a.endLine === b.endLine && a.endColumn >= b.endColumn) ? a : b;
  return first === last ? first : location(a.file, first.line, first.column, last.endLine, last.endColumn);
}

/** The tokens as text, with one space wherever there was any. */
export function spell(tokens: readonly Piece[]): string {
  let text = "";
  for (const token of tokens) text += text !== "" && isSpaced(token) ? ` ${token.text}` : token.text;
  return text;
}

export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** `push(...tokens)` overflows the stack on long arrays. */
export function append(target: Piece[], tokens: readonly Piece[]): void {
  for (let i = 0; i < tokens.length; i++) target.push(tokens[i]);
}

export function diagnostic(
  severity: Diagnostic["severity"],
  reason: string,
  message: string,
  at: Location,
): Diagnostic {
  return { severity, reason, message, location: at };
}

export type Report = (diagnostic: Diagnostic) => void;
