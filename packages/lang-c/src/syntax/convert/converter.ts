/** The state of turning one piece's tree-sitter tree into C's own. */
import type { Diagnostic } from "@dtg/core/kit";
import type { Token } from "../../preprocess/token.ts";
import type { SyntaxNode } from "../copy-tree.ts";
import { nestingLimit, syntaxError } from "../diagnostics.ts";
import { type Outline, unreadableWords, type Word, type Words } from "../outline.ts";
import type { Unreadable } from "../tree.ts";

export class Converter {
  /** Those of the outline whose tree is being read. */
  words: readonly Word[];
  private readonly diagnostics: Diagnostic[];
  depth = 0;
  damaged: boolean;

  constructor({ words, diagnostics }: Outline) {
    this.words = words;
    this.diagnostics = diagnostics;
    this.damaged = diagnostics.length > 0;
  }

  word(node: SyntaxNode): Word {
    return this.words[node.start];
  }

  first(node: SyntaxNode): Token {
    return this.words[node.start].first;
  }

  last(node: SyntaxNode): Token {
    return this.words[node.end - 1].last;
  }

  /** The spelling of the word that follows a node. */
  after(node: SyntaxNode): string {
    return this.words[node.end].spelling;
  }

  tooDeep(node: SyntaxNode): Unreadable {
    if (this.diagnostics.at(-1)?.reason !== "nesting-limit") this.diagnostics.push(nestingLimit(this.first(node)));
    this.damaged = true;
    return unreadableWords(this.words, node.start, node.end);
  }

  /** Converts the outline that a word stands for. */
  inside<T>({ words, shape }: Words, convert: (c: Converter, node: SyntaxNode) => T): T | Unreadable {
    if (!shape?.node) return this.rejected(words);
    const outer = this.words;
    this.words = words;
    const converted = convert(this, shape.node);
    this.words = outer;
    return converted;
  }

  private rejected(words: readonly Word[]): Unreadable {
    this.diagnostics.push(syntaxError(words[0].first));
    this.damaged = true;
    return unreadableWords(words, 0, words.length);
  }

  unexpected(node: SyntaxNode): never {
    throw new Error(`an outline has no ${node.kind}`);
  }
}
