/** What a module's top-level statements say without being run: its `__all__` and its type aliases. */

import { aliasName } from "./analysis.ts";
import { dottedName, lastName, type SyntaxNode, unparenthesized } from "./syntax/node.ts";
import { assignmentChain, elementsOf, importedNames, leftChain } from "./syntax/shapes.ts";
import { annotationText, stringValue } from "./syntax/strings.ts";

/** The simple statements that run at the top level, under any condition. An expression stands for its statement. */
export function topLevelStatements(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  for (const child of node.children) {
    if (child.kind === "expression_statement") found.push(child.children[0]);
    else if (/^(block|\w+_clause|(if|for|while|try|with|match)_statement)$/.test(child.kind)) {
      topLevelStatements(child, found);
    } else if (child.kind.endsWith("_statement")) found.push(child);
  }
  return found;
}

/** Every name that `__all__` may hold, unless some of it is computed. */
export function exportsOf(statements: readonly SyntaxNode[]): string[] | undefined {
  let names: Set<string> | undefined;
  for (const statement of statements) {
    const added = addedExports(statement);
    if (added === "computed") return undefined;
    if (!added) continue;
    // Of two plain assignments at the margin, only the later counts.
    if (!names || (statement.kind === "assignment" && statement.column === 0)) names = new Set();
    for (const name of added) names.add(name);
  }
  return names && [...names];
}

function addedExports(statement: SyntaxNode): string[] | "computed" | undefined {
  const [first] = statement.children;
  switch (statement.kind) {
    case "assignment": {
      const links = assignmentChain(statement);
      const value = links[links.length - 1].optional("right");
      if (!value || !links.some((link) => isAll(link.children[0]))) return undefined;
      return literalNames(value) ?? "computed";
    }
    case "augmented_assignment":
      return isAll(first) ? (literalNames(statement.last) ?? "computed") : undefined;
    case "call": {
      if (first.kind !== "attribute" || !isAll(first.children[0])) return undefined;
      const method = first.last.text;
      const [argument] = statement.last.children;
      if (method === "sort" || method === "remove") return undefined;
      if (statement.last.kind !== "argument_list" || !argument) return "computed";
      if (method === "extend") return literalNames(argument) ?? "computed";
      const name = method === "append" ? stringValue(argument) : undefined;
      return name === undefined ? "computed" : [name];
    }
    case "import_from_statement":
      return importedNames(statement).some(({ target }) => target && isAll(target)) ? "computed" : undefined;
    default:
      return undefined;
  }
}

function isAll(node: SyntaxNode): boolean {
  return node.kind === "identifier" && node.text === "__all__";
}

function literalNames(node: SyntaxNode): string[] | undefined {
  const names: string[] = [];
  for (const list of operandsOf(node, "+")) {
    const elements = elementsOf(list);
    if (!elements) return undefined;
    for (const element of elements) {
      const name = stringValue(element);
      if (name === undefined) return undefined;
      names.push(name);
    }
  }
  return names;
}

/** The operands of a chain of one operator; otherwise the node alone. */
function operandsOf(node: SyntaxNode, operator: string): SyntaxNode[] {
  const inner = unparenthesized(node);
  const links = inner.kind === "binary_operator" ? leftChain(inner) : [];
  if (links.length === 0 || links.some((link) => link.children[1].text !== operator)) return [inner];
  return [links[0].children[0], ...links.map((link) => link.last)].map(unparenthesized);
}

export function typeAliasesOf(statements: readonly SyntaxNode[]): [name: string, type: string][] {
  const aliases: [string, string][] = [];
  for (const statement of statements) {
    if (statement.kind === "type_alias_statement")
      aliases.push([aliasName(statement).text, annotationText(statement.last)]);
    if (statement.kind !== "assignment" || statement.children[0].kind !== "identifier") continue;
    const value = statement.optional("right");
    const annotation = statement.optional("type");
    if (!value || (annotation && !/\bTypeAlias$/.test(annotationText(annotation)))) continue;
    const type = annotation ? annotationText(value) : aliasedType(unparenthesized(value));
    if (type) aliases.push([statement.children[0].text, type]);
  }
  return aliases;
}

function aliasedType(value: SyntaxNode): string | undefined {
  if (value.kind !== "call") {
    const members = operandsOf(value, "|");
    const isAlias = members.length > 1 ? members.every(mayBeType) : value.kind === "subscript" && isGeneric(value);
    return isAlias ? annotationText(value) : undefined;
  }
  const maker = lastName(value.children[0]);
  if (maker !== "TypeVar" && maker !== "NewType" && maker !== "TypeAliasType") return undefined;
  const rest = value.last.children.slice(1);
  const bound = rest.find((argument) => argument.kind === "keyword_argument" && argument.children[0].text === "bound");
  // The other arguments are a variable's constraints, or the one type that the new name stands for.
  const types = bound ? [bound.last] : rest.filter((argument) => argument.kind !== "keyword_argument");
  return types.map(annotationText).join(" | ");
}

/** `READ | WRITE` passes too, which does no harm: an alias is looked up only when an annotation names it. */
function mayBeType(node: SyntaxNode): boolean {
  const head = node.kind === "subscript" ? node.children[0] : node;
  return head.kind === "none" || dottedName(head) !== undefined;
}

const GENERIC_NAME = /^(list|tuple|dict|set|frozenset|type|deque|defaultdict|IO|_*[A-Z].*[a-z].*)$/;

/** Tells `Optional[A]` from `TABLE["a"]`, whose value may itself be a class, by the way that types are spelled. */
function isGeneric(subscript: SyntaxNode): boolean {
  return mayBeType(subscript) && GENERIC_NAME.test(lastName(subscript.children[0]));
}
