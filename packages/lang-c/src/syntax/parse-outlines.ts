/** Hands outlines to tree-sitter, and cuts out of them the little that its grammar still rejects, such as `a + b = c`. */
import type { Parser, Tree } from "web-tree-sitter";
import { Converter } from "./convert/converter.ts";
import { topLevel } from "./convert/declarations.ts";
import { copyTopLevel } from "./copy-tree.ts";
import { syntaxError } from "./diagnostics.ts";
import { MAX_REPAIRS } from "./limits.ts";
import { type Outline, operand, unreadableWords, Word } from "./outline.ts";
import type { TopLevel } from "./tree.ts";

/** Gives an item for each outline that can be read, and adds to the diagnostics of the others. */
export function parseOutlines(outlines: readonly Outline[], parser: Parser): (TopLevel | undefined)[] {
  const items = parseTogether(outlines, parser);
  if (typeof items !== "number") return items;
  return outlines.map((outline) => parseWithRepairs(outline, parser));
}

/** With a word on each line, the row of an error is the index of its word. */
function print(outlines: readonly Outline[]): string {
  const spellings: string[] = [];
  for (const { words } of outlines) for (const { spelling } of words) spellings.push(spelling);
  return spellings.join("\n");
}

/** Gives the items, or the index of the word at which the first error is. */
function parseTogether(outlines: readonly Outline[], parser: Parser): TopLevel[] | number {
  let tree: Tree | null = null;
  try {
    tree = parser.parse(print(outlines));
    if (!tree) return 0;
    if (tree.rootNode.hasError) return firstError(tree);
    const items: TopLevel[] = [];
    copyTopLevel(tree, (node) => items.push(topLevel(new Converter(outlines[items.length]), node)));
    return items;
  } catch {
    // The grammar read an outline in a way that it was not meant. That is reported as an error in the code.
    return 0;
  } finally {
    tree?.delete();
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

function parseWithRepairs(outline: Outline, parser: Parser): TopLevel | undefined {
  const { words, diagnostics } = outline;
  for (let repairs = 0; ; repairs++) {
    const result = parseTogether([outline], parser);
    if (typeof result !== "number") return result[0];
    const index = Math.min(result, words.length - 1);
    diagnostics.push(syntaxError(words[index].first));
    const isRepaired = repairs < MAX_REPAIRS && cutStatement(words, index);
    if (!isRepaired && !cutBody(words)) return undefined;
  }
}

/** Replaces the words between the nearest semicolons or braces, if they are a simple statement or a condition. */
function cutStatement(words: Word[], index: number): boolean {
  let start = index;
  while (start > 0 && !";{}".includes(words[start - 1].spelling)) start--;
  let end = index;
  while (end < words.length && !";{}".includes(words[end].spelling)) end++;
  if (start === 0 || end === words.length) return false;
  // The keywords, labels and brackets that hold the function together stay.
  for (let word = start; word < index; word++) {
    const { spelling } = words[word];
    if (spelling === "if" || spelling === "while" || spelling === "switch" || spelling === "for") start = word + 2;
  }
  if (words[end].spelling === "{" || words[start - 1].spelling === "(") end -= words[end - 1].spelling === ")" ? 1 : 0;
  if (end - start < 2) return false;
  words.splice(start, end - start, operand(unreadableWords(words, start, end)));
  return true;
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
