/**
 * Parses preprocessed C. `rewrite/` splits the tokens into pieces and writes each as an outline (see `outline.ts`),
 * tree-sitter parses the outlines (`shapes.ts`), and `convert/` builds the tree of `tree.ts` from the result.
 */
import type { Diagnostic } from "@dtg/core/kit";
import type { Parser } from "web-tree-sitter";
import type { Token } from "../preprocess/token.ts";
import { Converter } from "./convert/converter.ts";
import { topLevel } from "./convert/declarations.ts";
import { summarise, syntaxError } from "./diagnostics.ts";
import { BATCH_TOKENS } from "./limits.ts";
import type { Outline } from "./outline.ts";
import { findPiece, keepPiece, type Piece } from "./pieces.ts";
import { Rewriter } from "./rewrite/rewriter.ts";
import { PieceReader } from "./rewrite/top-level.ts";
import { parseShapes } from "./shapes.ts";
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

/** Broken statements are already cut out of an outline, so a failure here is a disagreement with the grammar. */
function convert(outline: Outline): TopLevel | undefined {
  const node = outline.shape?.node;
  try {
    if (node) return topLevel(new Converter(outline), node);
  } catch {
    // Reported as an error in the code, like any other that the grammar rejects.
  }
  outline.diagnostics.push(syntaxError(outline.words[0].first));
  return undefined;
}

/** The pieces that wait for tree-sitter. */
class Batch {
  private pieces: Piece[] = [];
  private outlines: Outline[] = [];
  private tokens = 0;

  constructor(private readonly parser: Parser) {}

  add(piece: Piece, outline: Outline): void {
    this.pieces.push(piece);
    this.outlines.push(outline);
    this.tokens += piece.tokens.length;
    if (this.tokens >= BATCH_TOKENS) this.parse();
  }

  parse(): void {
    if (this.tokens === 0) return;
    parseShapes(this.outlines, this.parser);
    this.pieces.forEach((piece, index) => {
      piece.item = convert(this.outlines[index]);
      keepPiece(piece);
    });
    this.pieces = [];
    this.outlines = [];
    this.tokens = 0;
  }
}
