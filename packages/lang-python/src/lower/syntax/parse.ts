/** Parses Python, repairing the text where the grammar or the file is at fault. */

import type { Parser, Tree } from "web-tree-sitter";
import { copyTree } from "./copy-tree.ts";
import { logicalLines } from "./logical-lines.ts";
import { type Problem, Source, SyntaxNode } from "./node.ts";
import { avoidMisreadings, avoidRejections, replaceBroken, standalone } from "./repair.ts";

export interface ParsedFile {
  readonly root: SyntaxNode;
  readonly problems: readonly Problem[];
}

export function parsePython(text: string, parser: Parser): ParsedFile {
  const source = new Source(text);
  const problems: Problem[] = [];
  const placeholders = new Map<number, number>();
  const copy = (tree: Tree): SyntaxNode => {
    const root = copyTree(tree, source, placeholders, problems);
    // The grammar can also miss a token that it never shows, such as the end of a line.
    if (problems.length === 0 && tree.rootNode.hasError) {
      problems.push({ reason: "syntax-error", message: "Invalid syntax.", span: firstError(tree, source) });
    }
    return root;
  };
  const copyIfValid = (tree: Tree): SyntaxNode | undefined => (tree.rootNode.hasError ? undefined : copy(tree));

  const input = avoidMisreadings(text);
  const direct = withTree(parser, input, copyIfValid);
  if (direct) return { root: direct, problems };

  const lines = logicalLines(input);
  const repaired = lines.map((line) => avoidRejections(input, line));
  const assemble = (): string =>
    lines.map((line, index) => input.slice(lines[index - 1]?.end ?? 0, line.start) + repaired[index]).join("");
  for (const { start, code } of lines) {
    // The parser will not see the comments within a logical line.
    for (let at = code.indexOf("  "); at >= 0; at = code.indexOf("  ", at + 1)) {
      if (text[start + at] === "#") source.comments.add(start + at);
    }
  }
  const tolerated = withTree(parser, assemble(), copyIfValid);
  if (tolerated) return { root: tolerated, problems };

  // The parser's own recovery may swallow whole functions. Judging each line alone confines an error to its line.
  lines.forEach((line, index) => {
    if (!withTree(parser, standalone(repaired[index]), (tree) => tree.rootNode.hasError)) return;
    const span = new SyntaxNode("unreadable", source, line.start).endAt(line.end);
    problems.push({ reason: "syntax-error", message: "Invalid syntax.", span });
    const { text: replacement, placeholder } = replaceBroken(line.code, lines[index + 1]?.indent > line.indent);
    repaired[index] = replacement;
    if (placeholder !== undefined)
      placeholders.set(line.start + placeholder, line.end - (line.code.endsWith(":") ? 1 : 0));
  });
  return { root: withTree(parser, assemble(), copy), problems };
}

function withTree<Result>(parser: Parser, input: string, use: (tree: Tree) => Result): Result {
  const tree = parser.parse(input);
  if (!tree) throw new Error("The parser has no grammar.");
  try {
    return use(tree);
  } finally {
    tree.delete();
  }
}

function firstError(tree: Tree, source: Source): SyntaxNode {
  let node = tree.rootNode;
  for (;;) {
    const inner = node.children.find((child) => child?.hasError);
    if (!inner) return new SyntaxNode("unreadable", source, node.startIndex).endAt(node.endIndex);
    node = inner;
  }
}
