/** Shares a header's parsed declarations between the files that include it, which get the same token objects. */
import type { Diagnostic } from "@dtg/core/kit";
import type { Token } from "../preprocess/token.ts";
import type { Names, NameUse } from "./rewrite/names.ts";
import type { TopLevel } from "./tree.ts";

/** One declaration or function at file scope. */
export interface Piece {
  readonly tokens: readonly Token[];
  /** What its reading depends on besides its tokens, so that the order of the files changes no result. */
  readonly asked: readonly NameUse[];
  readonly declared: readonly NameUse[];
  readonly diagnostics: readonly Diagnostic[];
  item: TopLevel | undefined;
}

/** Bounds the search when a header's names mean something else in each file that includes it. */
const MAX_READINGS = 4;

const piecesByFirstToken = new WeakMap<Token, Piece[]>();

export function keepPiece(piece: Piece): void {
  // Where a broken piece ends depends on what follows it.
  if (piece.diagnostics.length > 0) return;
  const known = piecesByFirstToken.get(piece.tokens[0]);
  if (!known) piecesByFirstToken.set(piece.tokens[0], [piece]);
  else if (known.unshift(piece) > MAX_READINGS) known.pop();
}

export function findPiece(tokens: readonly Token[], start: number, names: Names): Piece | undefined {
  return piecesByFirstToken.get(tokens[start])?.find((piece) => fits(piece, tokens, start, names));
}

function fits(piece: Piece, tokens: readonly Token[], start: number, names: Names): boolean {
  for (let index = 1; index < piece.tokens.length; index++)
    if (piece.tokens[index] !== tokens[start + index]) return false;
  for (const { name, meaning } of piece.asked) if (names.meaningInFile(name) !== meaning) return false;
  return true;
}
