/** Reshapes the nodes that the grammar reads differently from Python. A node's children are corrected before it. */

import { nodeOver, type Problem, type SyntaxNode, unreadable } from "./node.ts";

export function correct(node: SyntaxNode, problems: Problem[]): SyntaxNode {
  switch (node.kind) {
    case "attribute":
    case "call":
    case "subscript":
    case "binary_operator":
    case "boolean_operator":
    case "comparison_operator":
      return node.children[0].kind === "list_splat" ? hoistPrefix(node) : node;
    case "conditional_expression": {
      const { kind } = node.children[0];
      if (kind === "list_splat" || kind === "named_expression") return hoistPrefix(node);
      return node.last.kind === "as_pattern" ? hoistAlias(node) : node;
    }
    case "unary_operator":
      // A star that the grammar rejects was parsed as a minus.
      return node.children[0].text === "*" ? nodeOver("list_splat", [node.last], node.start) : node;
    case "await":
      return node.last.kind === "binary_operator" ? sinkAwait(node) : node;
    case "list_splat_pattern":
      node.kind = "list_splat";
      return node;
    case "interpolation":
    case "format_expression":
      // In `f"{x:=10}"`, the colon starts the format.
      node.children = node.children.flatMap((child) =>
        child.kind === "named_expression" ? [child.children[0], nodeOver("format_specifier", [child.last])] : child,
      );
      return node;
    case "case_pattern":
    case "union_pattern":
    case "dict_pattern":
    case "keyword_pattern":
      node.children = patternParts(node.children);
      return node.kind === "case_pattern" ? node.children[0] : node;
    case "as_pattern":
      return node.children[0].kind === "keyword_pattern" ? sinkAlias(node) : node;
    case "print_statement":
    case "exec_statement": {
      const message = `Python 2 syntax: the ${node.kind.replace("_", " ")}.`;
      problems.push({ reason: "syntax-error", message, span: node });
      const readable = node.children.map((child) => nodeOver("expression_statement", [child]));
      const rest = unreadable(node.source, node.start, node.end);
      return nodeOver("block", [...readable, rest], node.start);
    }
    default:
      return node;
  }
}

/** `(*a).b` is really `*(a.b)`, and `(x := a) if b else c` is really `x := (a if b else c)`. */
function hoistPrefix(node: SyntaxNode): SyntaxNode {
  const [prefix, ...rest] = node.children;
  const operand = prefix.last;
  const inner = nodeOver(node.kind, [operand, ...rest]).endAt(node.end);
  inner.hasComma = node.hasComma;
  inner.field = operand.field;
  operand.field = prefix.field;
  prefix.children = [...prefix.children.slice(0, -1), inner];
  return prefix.endAt(node.end);
}

/** `a if b else (c as d)` is really `(a if b else c) as d`. */
function hoistAlias(node: SyntaxNode): SyntaxNode {
  const [value, alias] = node.last.children;
  return nodeOver("as_pattern", [nodeOver(node.kind, [...node.children.slice(0, -1), value]), alias]);
}

/** `await (a ** b)` is really `(await a) ** b`. */
function sinkAwait(node: SyntaxNode): SyntaxNode {
  const [base, ...rest] = node.last.children;
  return nodeOver("binary_operator", [nodeOver("await", [base], node.start), ...rest]);
}

/** `(key=p) as x` is really `key=(p as x)`. */
function sinkAlias(node: SyntaxNode): SyntaxNode {
  const [keyword, alias] = node.children;
  return nodeOver("keyword_pattern", [keyword.children[0], nodeOver("as_pattern", [keyword.last, alias])]);
}

/** Makes nodes of `_` and of negative numbers, which the grammar leaves as loose tokens, and drops the other tokens. */
function patternParts(children: readonly SyntaxNode[]): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  children.forEach((child, index) => {
    const before = children[index - 1];
    if (child.kind !== "token") {
      const negative = before?.kind === "token" && before.text === "-";
      parts.push(negative ? nodeOver("unary_operator", [before, child]) : child);
    } else if (child.text === "_") {
      child.kind = "wildcard";
      parts.push(child);
    }
  });
  return parts;
}
