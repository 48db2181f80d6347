import type { SyntaxNode } from "../copy-tree.ts";
import type { Block, Branch, Declaration, Expression, Statement } from "../tree.ts";
import type { Converter } from "./converter.ts";
import { declaration } from "./declarations.ts";
import { expression } from "./expressions.ts";

export function block(c: Converter, node: SyntaxNode): Block {
  const statements = node.children.map((child) => statement(c, child));
  return { kind: "block", first: c.first(node), last: c.last(node), statements };
}

function caseLabel(c: Converter, node: SyntaxNode): Statement {
  const label: SyntaxNode | undefined = node.children[0];
  const range = c.word(node).role === "range" ? label?.children[0].children : undefined;
  const value = label && expression(c, range ? range[0] : label);
  return { kind: "case", first: c.first(node), last: c.last(node), value, lastValue: range && expression(c, range[1]) };
}

function statement(c: Converter, node: SyntaxNode): Statement {
  const { children } = node;
  const head: SyntaxNode | undefined = children[0];
  const first = c.first(node);
  const last = c.last(node);
  switch (node.kind) {
    case "expression_statement": {
      const { inner } = c.word(node);
      if (!head) return inner ? c.inside(inner, statement) : { kind: "block", first, last, statements: [] };
      const value = expression(c, head);
      return value.kind === "unreadable" ? value : { kind: "expression", first, last, expression: value };
    }
    case "compound_statement":
      return block(c, node);
    case "declaration":
      return declaration(c, node);
    case "if_statement":
      return ifStatement(c, node);
    case "return_statement":
      if (head && first.text === "goto") return { kind: "computedGoto", first, last, target: expression(c, head) };
      return { kind: "return", first, last, value: head && expression(c, head) };
    case "while_statement":
      return { kind: "while", first, last, test: expression(c, children[0]), body: statement(c, children[1]) };
    case "do_statement":
      return { kind: "do", first, last, body: statement(c, children[0]), test: expression(c, children[1]) };
    case "for_statement":
      return forStatement(c, node);
    case "switch_statement":
      return { kind: "switch", first, last, subject: expression(c, children[0]), body: statement(c, children[1]) };
    case "break_statement":
      return { kind: "break", first, last };
    case "continue_statement":
      return { kind: "continue", first, last };
    case "case_statement":
      return caseLabel(c, node);
    case "labeled_statement":
      return { kind: "label", first, last, label: first.text };
    case "goto_statement":
      return { kind: "goto", first, last, label: c.first(children[0]).text };
    case "seh_try_statement":
      return tryStatement(c, node);
    default:
      return c.unexpected(node);
  }
}

function ifStatement(c: Converter, node: SyntaxNode): Statement {
  const branches: Branch[] = [];
  let rest: SyntaxNode | undefined = node;
  while (rest?.kind === "if_statement") {
    const children: SyntaxNode[] = rest.children;
    branches.push({ test: expression(c, children[0]), body: statement(c, children[1]) });
    rest = children[2]?.children[0];
  }
  return { kind: "if", first: c.first(node), last: c.last(node), branches, otherwise: rest && statement(c, rest) };
}

function forStatement(c: Converter, node: SyntaxNode): Statement {
  const { children } = node;
  let next = 0;
  let word = node.start + 2;
  /** The clause at `word`, unless its `;` or `)` comes at once. */
  function clause(): Expression | undefined {
    const child = children[next];
    const isPresent = child.start === word;
    word = (isPresent ? children[next++].end : word) + 1;
    return isPresent ? expression(c, child) : undefined;
  }
  let start: Declaration | Expression | undefined;
  if (children[0].kind === "declaration") {
    start = declaration(c, children[0]);
    word = children[next++].end;
  } else start = clause();
  const test = clause();
  const step = clause();
  return {
    kind: "for",
    first: c.first(node),
    last: c.last(node),
    start,
    test,
    step,
    body: statement(c, children[next]),
  };
}

/** The filter of `__except` becomes the handler's first statement. */
function tryStatement(c: Converter, node: SyntaxNode): Statement {
  const [guarded, { children }] = node.children;
  const isFinally = children.length === 1;
  const body = block(c, guarded);
  let handler = block(c, children[children.length - 1]);
  if (!isFinally) {
    const filter = expression(c, children[0]);
    const evaluation: Statement = { kind: "expression", first: filter.first, last: filter.last, expression: filter };
    handler = { ...handler, statements: [evaluation, ...handler.statements] };
  }
  return { kind: "try", first: c.first(node), last: c.last(node), body, handler, isFinally };
}
