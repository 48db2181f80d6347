/** Grafts the code in `eval("…")` and `exec("…")` into the tree, so that it is analysed and lowered like any other. */

import type { Parser } from "web-tree-sitter";
import { SyntaxNode } from "./node.ts";
import { parsePython } from "./parse.ts";
import { stringValue } from "./strings.ts";

/** Code that would act on the function around it, were it really written there. */
const NOT_INLINED = /\b(return|yield|await|break|continue|global|nonlocal|raise|assert|while)\b/;

export function graftEvaluatedCode(root: SyntaxNode, parser: Parser): void {
  if (!/\b(eval|exec)\(\s*[rRuU]?["']/.test(root.source.text)) return;
  const pending = [{ node: root, atTopLevel: true }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node } = next;
    const atTopLevel =
      next.atTopLevel && !/^(lambda|\w+_definition|\w+_comprehension|generator_expression)$/.test(node.kind);
    const code = node.kind === "call" ? evaluatedCode(node, atTopLevel, parser) : undefined;
    if (code) {
      const call = new SyntaxNode("call", node.source, node.start).endAt(node.end);
      call.children = node.children;
      placeAt(code, node.last.last);
      node.kind = "evaluated";
      node.children = [call, code];
    } else for (const child of node.children) pending.push({ node: child, atTopLevel });
  }
}

function evaluatedCode({ children }: SyntaxNode, atTopLevel: boolean, parser: Parser): SyntaxNode | undefined {
  const [callee, list] = children;
  if (callee.kind !== "identifier" || !/^(eval|exec)$/.test(callee.text) || list.children.length !== 1)
    return undefined;
  const text = stringValue(list.last)?.trim();
  if (!text || NOT_INLINED.test(text)) return undefined;
  const { root, problems } = parsePython(text, parser);
  if (problems.length > 0 || root.children.length === 0) return undefined;
  const onlyExpressions = root.children.every(
    (statement) => statement.kind === "expression_statement" && !statement.last.kind.endsWith("assignment"),
  );
  if (callee.text === "eval") {
    return onlyExpressions && root.children.length === 1 && !root.last.hasComma ? root.last.last : undefined;
  }
  root.kind = "block";
  // Names that `exec` binds in a function are not that function's variables.
  return atTopLevel || onlyExpressions ? root : undefined;
}

/** Gives all the code the position of the string that holds it. */
function placeAt(code: SyntaxNode, { line, column, endLine, endColumn }: SyntaxNode): void {
  const pending = [code];
  for (let node = pending.pop(); node; node = pending.pop()) {
    Object.assign(node, { line, column, endLine, endColumn });
    for (const child of node.children) pending.push(child);
  }
}
