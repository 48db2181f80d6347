import type { SyntaxNode } from "../copy-tree.ts";
import { MAX_NESTING } from "../limits.ts";
import type { Designator, Expression, Initialiser, InitialiserList } from "../tree.ts";
import type { Converter } from "./converter.ts";
import { typeName } from "./declarations.ts";
import { block } from "./statements.ts";

type UnaryOperator = Extract<Expression, { kind: "unary" }>["operator"];

export function expression(c: Converter, outer: SyntaxNode): Expression {
  let node = outer;
  while (node.kind === "parenthesized_expression" && node.children[0].kind !== "compound_statement")
    node = node.children[0];
  if (node.end === node.start + 1) {
    const { value, inner } = c.word(node);
    return value ?? (inner ? c.inside(inner, expression) : c.unexpected(node));
  }
  // Brackets and statements are already within the limit, but chains such as `!!!…x` and `a->b->…` are not.
  if (c.depth >= MAX_NESTING) return c.tooDeep(node);
  c.depth++;
  const converted = compound(c, node);
  c.depth--;
  return converted;
}

function compound(c: Converter, node: SyntaxNode): Expression {
  const { children } = node;
  const head = children[0];
  const tail = children[children.length - 1];
  const first = c.first(node);
  const last = c.last(node);
  switch (node.kind) {
    case "binary_expression":
      return binary(c, node);
    case "comma_expression":
      return comma(c, node);
    case "field_expression":
      return { kind: "member", first, last, base: expression(c, head), name: last.text, arrow: c.after(head) === "->" };
    case "call_expression":
      return {
        kind: "call",
        first,
        last,
        callee: expression(c, head),
        args: tail.children.map((arg) => expression(c, arg)),
      };
    case "assignment_expression":
      return {
        kind: "assign",
        first,
        last,
        operator: c.after(head),
        left: expression(c, head),
        right: expression(c, tail),
      };
    case "subscript_expression":
      return { kind: "index", first, last, base: expression(c, head), index: expression(c, tail) };
    case "pointer_expression":
    case "unary_expression":
      return { kind: "unary", first, last, operator: first.text as UnaryOperator, operand: expression(c, head) };
    case "update_expression": {
      const prefix = head.start > node.start;
      const operator = (prefix ? first : last).text === "++" ? "++" : "--";
      return { kind: "update", first, last, operator, prefix, operand: expression(c, head) };
    }
    case "cast_expression":
      return { kind: "cast", first, last, type: typeName(c, head), operand: expression(c, tail) };
    case "conditional_expression": {
      const test = expression(c, head);
      const whenTrue = children.length === 3 ? expression(c, children[1]) : undefined;
      return { kind: "conditional", first, last, test, whenTrue, whenFalse: expression(c, tail) };
    }
    case "sizeof_expression": {
      if (head.kind !== "type_descriptor") return { kind: "sizeof", first, last, of: expression(c, head) };
      const of: Expression = { kind: "type", first: c.first(head), last: c.last(head), type: typeName(c, head) };
      return c.word(node).role === "type" ? of : { kind: "sizeof", first, last, of };
    }
    case "compound_literal_expression":
      return { kind: "compound", first, last, type: typeName(c, head), list: list(c, tail) };
    case "parenthesized_expression":
      return { kind: "statements", first, last, block: block(c, head) };
    case "generic_expression": {
      const options = [];
      for (let index = 1; index < children.length; index += 2) {
        const type = c.first(children[index]).text === "default" ? undefined : typeName(c, children[index]);
        options.push({ type, value: expression(c, children[index + 1]) });
      }
      return { kind: "generic", first, last, subject: expression(c, head), options };
    }
    default:
      return c.unexpected(node);
  }
}

function binary(c: Converter, node: SyntaxNode): Expression {
  const chain = [node];
  let leftmost = node.children[0];
  for (; leftmost.kind === "binary_expression"; leftmost = leftmost.children[0]) chain.push(leftmost);
  const first = c.first(node);
  let left = expression(c, leftmost);
  for (let index = chain.length - 1; index >= 0; index--) {
    const link = chain[index];
    const right = expression(c, link.children[1]);
    left = { kind: "binary", first, last: c.last(link), operator: c.after(link.children[0]), left, right };
  }
  return left;
}

/** The grammar's commas lean right. */
function comma(c: Converter, node: SyntaxNode): Expression {
  const first = c.first(node);
  let left = expression(c, node.children[0]);
  for (let rest = node.children[1]; ; rest = rest.children[1]) {
    const item = rest.kind === "comma_expression" ? rest.children[0] : rest;
    left = { kind: "binary", first, last: c.last(item), operator: ",", left, right: expression(c, item) };
    if (item === rest) return left;
  }
}

export function initialiser(c: Converter, node: SyntaxNode): Initialiser {
  return node.kind === "initializer_list" ? list(c, node) : expression(c, node);
}

const NO_DESIGNATORS: readonly Designator[] = [];

function list(c: Converter, node: SyntaxNode): InitialiserList {
  const items = node.children.map((item) => {
    if (item.kind !== "initializer_pair") return { designators: NO_DESIGNATORS, value: initialiser(c, item) };
    const designators = item.children.slice(0, -1).map((child) => designator(c, child));
    return { designators, value: initialiser(c, item.children[designators.length]) };
  });
  return { kind: "list", first: c.first(node), last: c.last(node), items };
}

function designator(c: Converter, node: SyntaxNode): Designator {
  if (node.kind === "field_designator") return { kind: "member", name: c.last(node).text };
  const [index, lastIndex] = node.children.map((child) => expression(c, child));
  return { kind: "index", index, lastIndex };
}
