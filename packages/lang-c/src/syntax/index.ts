/**
 * Parses preprocessed C. `rewrite/` splits the tokens into pieces and writes each as an outline (see `outline.ts`),
 * tree-sitter parses the outlines, and `convert/` builds the tree of `tree.ts` from the result.
 */
import type { Diagnostic } from "@dtg/core";
import type { Parser } from "web-tree-sitter";
import type { Token } from "../preprocess/token.ts";
import { summarise } from "./diagnostics.ts";
import { BATCH_WORDS } from "./limits.ts";
import type { Outline } from "./outline.ts";
import { parseOutlines } from "./parse-outlines.ts";
import { findPiece, keepPiece, type Piece } from "./pieces.ts";
import { Rewriter } from "./rewrite/rewriter.ts";
import { PieceReader } from "./rewrite/top-level.ts";
import type { TopLevel } from "./tree.ts";

export { printExpression } from "./print.ts";

export interface ParsedC {
  /** An item of a header is the same object in every file that includes the header alike. */
  readonly items: readonly TopLevel[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Never throws. `parser` must have the C grammar. */
export function parseC(tokens: readonly Token[], parser: Parser): ParsedC {
  const r = new Rewriter(tokens);
  const reader = new PieceReader(r);
  const batch = new Batch(parser);
  const pieces: Piece[] = [];
  while (r.position < tokens.length) {
    if (reader.skipWrapper()) continue;
    const start = r.position;
    let piece = findPiece(tokens, start, r.names);
    if (piece) {
      r.position += piece.tokens.length;
      r.names.restore(piece.declared);
    } else {
      const outline = reader.next();
      const { asked, declared } = r.names;
      piece = {
        tokens: tokens.slice(start, r.position),
        asked,
        declared,
        diagnostics: outline.diagnostics,
        item: undefined,
      };
      if (outline.words.length > 0) batch.add(piece, outline);
    }
    pieces.push(piece);
  }
  batch.parse();

  const items: TopLevel[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const piece of pieces) {
    if (piece.item) items.push(piece.item);
    for (const diagnostic of piece.diagnostics) diagnostics.push(diagnostic);
  }
  return { items, diagnostics: summarise(diagnostics) };
}

/** The pieces that wait for tree-sitter. */
class Batch {
  private pieces: Piece[] = [];
  private outlines: Outline[] = [];
  private words = 0;

  constructor(private readonly parser: Parser) {}

  add(piece: Piece, outline: Outline): void {
    this.pieces.push(piece);
    this.outlines.push(outline);
    this.words += outline.words.length;
    if (this.words >= BATCH_WORDS) this.parse();
  }

  parse(): void {
    if (this.words === 0) return;
    const items = parseOutlines(this.outlines, this.parser);
    this.pieces.forEach((piece, index) => {
      piece.item = items[index];
      keepPiece(piece);
    });
    this.pieces = [];
    this.outlines = [];
    this.words = 0;
  }
}
