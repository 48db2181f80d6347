/**
 * Hands outlines to tree-sitter. Broken statements are already cut out of them, so an error here is a disagreement with the
 * grammar: it costs one function its body, or one declaration.
 */
import type { Parser, Tree } from "web-tree-sitter";
import { Converter } from "./convert/converter.ts";
import { topLevel } from "./convert/declarations.ts";
import { TreeCopier } from "./copy-tree.ts";
import { syntaxError } from "./diagnostics.ts";
import { type Outline, operand, unreadableWords, Word } from "./outline.ts";
import type { TopLevel } from "./tree.ts";

const NEWLINE = 10;
const decoder = new TextDecoder();

/** Gives an item for each outline that can be read, and adds to the diagnostics of the others. */
export function parseOutlines(outlines: readonly Outline[], parser: Parser): (TopLevel | undefined)[] {
  const items = parseTogether(outlines, parser);
  if (typeof items !== "number") return items;
  return outlines.map((outline) => parseAlone(outline, parser));
}

/** With a word on each line, the row of an error is the index of its word. */
function print(outlines: readonly Outline[]): string {
  let length = 0;
  for (const { words } of outlines) for (const { spelling } of words) length += spelling.length + 1;
  // Faster than joining the words.
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const { words } of outlines) {
    for (const { spelling } of words) {
      for (let index = 0; index < spelling.length; index++) bytes[offset++] = spelling.charCodeAt(index);
      bytes[offset++] = NEWLINE;
    }
  }
  return decoder.decode(bytes);
}

/** Gives the items, or the index of the word at which the first error is. */
function parseTogether(outlines: readonly Outline[], parser: Parser): TopLevel[] | number {
  let tree: Tree | null = null;
  try {
    tree = parser.parse(print(outlines));
    if (!tree) return 0;
    if (tree.rootNode.hasError) return firstError(tree);
    return convert(tree, outlines);
  } catch {
    // The grammar read an outline in a way that it was not meant. That is reported as an error in the code.
    return 0;
  } finally {
    tree?.delete();
  }
}

function convert(tree: Tree, outlines: readonly Outline[]): TopLevel[] {
  const copier = new TreeCopier(tree);
  try {
    return outlines.map((outline) => topLevel(new Converter(outline), copier.next(outline.words)));
  } finally {
    copier.delete();
  }
}

function firstError(tree: Tree): number {
  let node = tree.rootNode;
  for (;;) {
    const child = node.children.find((candidate) => candidate?.hasError);
    if (!child) return node.startPosition.row;
    node = child;
  }
}

function parseAlone(outline: Outline, parser: Parser): TopLevel | undefined {
  const { words, diagnostics } = outline;
  let result = parseTogether([outline], parser);
  if (typeof result === "number") {
    diagnostics.push(syntaxError(words[Math.min(result, words.length - 1)].first));
    if (cutBody(words)) result = parseTogether([outline], parser);
  }
  return typeof result === "number" ? undefined : result[0];
}

/** Replaces all that is in a function's braces. */
function cutBody(words: Word[]): boolean {
  const close = words.length - 1;
  if (words[close].spelling !== "}") return false;
  let open = close;
  for (let depth = 0; open > 0; open--) {
    const { spelling } = words[open];
    if (spelling === "}") depth++;
    else if (spelling === "{" && --depth === 0) break;
  }
  if (open === 0 || close - open <= 3) return false;
  const body = unreadableWords(words, open + 1, close);
  words[open].role = undefined;
  words.splice(open + 1, close - open - 1, operand(body), new Word(";", body.last));
  return true;
}
