/** The parts of compound nodes, for both the analysis of scopes and lowering. */

import type { ImportInfo, ParameterKind } from "@dtg/core/kit";
import { isPostfix, type SyntaxNode, unparenthesized } from "./node.ts";
import { oldHandlerName } from "./validity.ts";

export interface ParameterSyntax {
  readonly name: SyntaxNode;
  readonly kind: ParameterKind;
  readonly annotation: SyntaxNode | undefined;
  readonly default: SyntaxNode | undefined;
}

export function parametersOf(definition: SyntaxNode): ParameterSyntax[] {
  const nodes = definition.optional("parameters")?.children ?? [];
  let plainKind: ParameterKind = nodes.some((node) => node.kind === "positional_separator") ? "positional" : "either";
  const parameters: ParameterSyntax[] = [];
  for (const node of nodes) {
    if (node.kind === "positional_separator") plainKind = "either";
    else if (node.kind === "keyword_separator") plainKind = "keyword";
    else {
      let name = node.kind.endsWith("_parameter") ? node.children[0] : node;
      let kind: ParameterKind = plainKind;
      if (name.kind === "list_splat" || name.kind === "dictionary_splat_pattern") {
        kind = name.kind === "list_splat" ? "rest" : "restKeywords";
        plainKind = "keyword";
        name = name.children[0];
      }
      parameters.push({ name, kind, annotation: node.optional("type"), default: node.optional("value") });
    }
  }
  return parameters;
}

export interface ImportedName {
  readonly node: SyntaxNode;
  /** The identifier that it binds; none for a star. */
  readonly target: SyntaxNode | undefined;
  readonly info: ImportInfo;
}

export function importedNames(statement: SyntaxNode): ImportedName[] {
  const from = statement.optional("module_name");
  const relative = from?.kind === "relative_import";
  const level = relative ? from.children[0].text.replace(/[^.]/g, "").length : 0;
  const path = relative ? from.children[1] : from;
  const module = statement.kind === "future_import_statement" ? "__future__" : path ? pathText(path) : "";
  if (statement.last.kind === "wildcard_import") {
    return [{ node: statement, target: undefined, info: { module, level, member: "*" } }];
  }
  return statement.all("name").map((node) => {
    const alias = node.optional("alias");
    const name = alias ? node.children[0] : node;
    const target = alias ?? name.children[0];
    if (statement.kind !== "import_statement") return { node, target, info: { module, level, member: pathText(name) } };
    const outermost = !alias && name.children.length > 1;
    return { node, target, info: { module: pathText(name), level, ...(outermost ? { outermost } : {}) } };
  });
}

function pathText(dotted: SyntaxNode): string {
  return dotted.children.map((name) => name.text).join(".");
}

/** `value as target`, or a value alone. */
export interface Aliased {
  readonly value: SyntaxNode;
  readonly target: SyntaxNode | undefined;
}

function aliased(node: SyntaxNode): Aliased {
  const inner = unparenthesized(node);
  if (inner.kind !== "as_pattern") return { value: node, target: undefined };
  return { value: inner.children[0], target: inner.last.children[0] ?? inner.last };
}

export function withItems(statement: SyntaxNode): Aliased[] {
  return statement.children[0].children.flatMap((item) => {
    const [value] = item.children;
    // Items in parentheses may have been read as a tuple.
    return value.kind === "tuple" && value.children.some((child) => child.kind === "as_pattern")
      ? value.children.map(aliased)
      : aliased(value);
  });
}

export interface HandlerSyntax {
  /** As written: any of them may be a tuple. */
  readonly classes: readonly SyntaxNode[];
  readonly target: SyntaxNode | undefined;
  readonly body: SyntaxNode;
}

export function handlerOf(clause: SyntaxNode): HandlerSyntax {
  const oldName = oldHandlerName(clause);
  const values = clause.all("value").flatMap((value) => (value === oldName ? [] : aliased(value)));
  const alias = clause.optional("alias");
  const classes = values.map(({ value }) => (value.kind === "list_splat" ? value.last : value));
  return { classes, target: oldName ?? alias ?? values.at(-1)?.target, body: clause.last };
}

/** The elements of a tuple or list, written as a value or as a target. */
export function elementsOf(node: SyntaxNode): readonly SyntaxNode[] | undefined {
  switch (node.kind) {
    case "tuple":
    case "list":
    case "expression_list":
    case "pattern_list":
    case "list_pattern":
      return node.children;
    case "tuple_pattern":
      return isGroup(node) ? undefined : node.children;
    default:
      return undefined;
  }
}

/** Parentheses that make no tuple. */
export function isGroup(node: SyntaxNode): boolean {
  if (node.kind === "parenthesized_expression") return true;
  return node.kind === "tuple_pattern" && node.children.length === 1 && !node.hasComma;
}

/** The links of a chain that leans left, innermost first. What they apply to is the first child of the first. */
export function leftChain(node: SyntaxNode): SyntaxNode[] {
  const links = [node];
  const postfix = isPostfix(node.kind);
  for (let link = node.children[0]; postfix ? isPostfix(link.kind) : link.kind === node.kind; link = link.children[0]) {
    links.push(link);
  }
  return links.reverse();
}

/** The operands of `a and b and c`, or of the same with `or`. */
export function booleanOperands(node: SyntaxNode): SyntaxNode[] {
  const operator = node.children[1].text;
  const operands: SyntaxNode[] = [];
  let link = node;
  for (; link.kind === "boolean_operator" && link.children[1].text === operator; link = link.children[0]) {
    operands.push(link.last);
  }
  operands.push(link);
  return operands.reverse();
}

/** The assignments in `a = b = value`, from the left. The last one's right side is the value. */
export function assignmentChain(node: SyntaxNode): SyntaxNode[] {
  const links = [node];
  for (let link = node.last; link.kind === "assignment"; link = link.last) links.push(link);
  return links;
}
