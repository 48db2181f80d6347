/**
 * The schema guard. It walks the query in order, knowing which tables each variable may be of. A variable whose value
 * it cannot tell, such as an item of a computed list, is not checked.
 */
import { NODE_LABELS, RELATIONSHIP_TYPES } from "@dtg/export";
import type { Values } from "../syntax/draft.ts";
import {
  child,
  nameOf,
  only,
  ownToken,
  type Query,
  quoted,
  refuse,
  subtrees,
  type Tree,
  variableOf,
} from "../syntax/tree.ts";
import { rangeOf } from "./bounds.ts";
import { type Binding, bindingOf, PropertyChecker, type Scope } from "./properties.ts";
import { directionOf, endsOf, type Hop, refuseHop, reversed, type Table, tablesOf } from "./schema.ts";

export interface Step extends Hop {
  readonly pattern: Tree;
  /** The origins of its ends. */
  readonly left: Tree;
  readonly right: Tree;
}

/** What the walk has learnt of the query's patterns. */
export interface Shape {
  readonly nodes: { readonly pattern: Tree; readonly labels: readonly Table[]; readonly isNew: boolean }[];
  readonly steps: Step[];
  /** The origins of the nodes that the query picks out by name. */
  readonly anchors: Set<Tree>;
}

export function checkSchema(query: Query, parameters: Values): Shape {
  const walk = new Walk(query, parameters);
  walk.visit(query.tree, new Map());
  return walk.shape;
}

class Walk {
  readonly shape: Shape = { nodes: [], steps: [], anchors: new Set() };
  private readonly properties: PropertyChecker;

  constructor({ dialect }: Query, parameters: Values) {
    this.properties = new PropertyChecker(dialect, parameters, this.shape.anchors);
  }

  visit(tree: Tree, scope: Scope): void {
    switch (tree.rule) {
      case "union":
        for (const branch of subtrees(tree)) this.visit(branch, new Map(scope));
        break;
      case "matchClause":
        this.match(tree, scope);
        break;
      case "patternElement":
      case "pathPatternNonEmpty":
        this.chain(tree, scope);
        break;
      case "returnBody":
        this.project(tree, scope);
        break;
      case "withClause": {
        // Its WHERE still sees what the projection drops.
        const before = new Map(scope);
        const [body, where] = subtrees(tree);
        this.project(body, scope);
        if (where) this.visit(where, new Map([...before, ...scope]));
        break;
      }
      case "subqueryClause":
        this.subquery(tree, scope);
        break;
      case "unwindClause":
        this.iterate(tree, scope);
        break;
      case "listComprehension":
      case "listItemsPredicate":
      case "reduceExpression":
        this.iterate(tree, new Map(scope));
        break;
      case "existsExpression":
      case "countExpression":
      case "collectExpression":
      case "patternComprehension":
      case "patternExpression":
      case "shortestPathExpression":
        this.visitParts(tree, new Map(scope));
        break;
      default:
        this.properties.checkExpression(tree, scope);
        this.visitParts(tree, scope);
    }
  }

  private visitParts(tree: Tree, scope: Scope): void {
    for (const part of subtrees(tree)) this.visit(part, scope);
  }

  /** What an optional match finds out about an earlier variable holds only within it. */
  private match(clause: Tree, scope: Scope): void {
    const before = new Map(scope);
    this.visitParts(clause, scope);
    if (ownToken(clause, "OPTIONAL")) for (const [name, binding] of before) scope.set(name, binding);
  }

  private subquery(clause: Tree, scope: Scope): void {
    const branches = subtrees(child(child(clause, "regularQuery"), "union") ?? clause);
    const [first, ...others] = branches.map((branch) => {
      // Without a list of imports, only a leading WITH brings variables in.
      const imports = child(clause, "subqueryScope");
      const all = imports ? ownToken(imports, "TIMES") : child(subtrees(branch)[0], "withClause");
      const names = imports ? subtrees(imports).map(nameOf) : [];
      const inner: Scope = new Map([...scope].filter(([name]) => all || names.includes(name)));
      this.visit(branch, inner);
      return inner;
    });
    for (const [name, binding] of first) if (!scope.has(name)) scope.set(name, others.length ? undefined : binding);
  }

  private project(body: Tree, scope: Scope): void {
    const [items, ...rest] = subtrees(body);
    const next: Scope = new Map(ownToken(items, "TIMES") ? scope : []);
    for (const item of subtrees(items)) {
      const [expression, alias = only(expression, "variable")] = subtrees(item);
      this.visit(expression, scope);
      if (alias) next.set(nameOf(alias), bindingOf(expression, scope));
    }
    for (const part of rest) this.visit(part, new Map([...scope, ...next]));
    scope.clear();
    for (const [name, binding] of next) scope.set(name, binding);
  }

  /** The last variable takes each item of a list. `reduce` has its total and that one's first value before them. */
  private iterate(tree: Tree, scope: Scope): void {
    const variables = subtrees(tree, "variable").map(nameOf);
    const expressions = subtrees(tree, "expression");
    const outer = expressions.slice(0, variables.length);
    for (const expression of outer) this.visit(expression, scope);
    const list = bindingOf(outer.at(-1), scope);
    for (const name of variables) scope.set(name, undefined);
    if (list?.isList) scope.set(variables[variables.length - 1], { ...list, isList: false });
    for (const expression of expressions.slice(variables.length)) this.visit(expression, scope);
  }

  private chain(tree: Tree, scope: Scope): void {
    const parts = subtrees(tree);
    const nodes = new Map(subtrees(tree, "nodePattern").map((node) => [node, this.declareNode(node, scope)]));
    const links = parts.flatMap((pattern, at) => {
      if (pattern.rule !== "relationshipPattern") return [];
      const quantifier = only(parts[at + 1], "quantifier");
      const repeat = quantifier ?? child(pattern, "pathLength");
      const types = tablesOf(child(pattern, "labelExpression"), RELATIONSHIP_TYPES);
      const hop = { types, direction: directionOf(pattern), ...(repeat ? rangeOf(repeat) : { least: 1, most: 1 }) };
      const [left, right] = [parts[at - 1], parts[at + (quantifier ? 2 : 1)]].map((node) => nodes.get(node));
      return left && right ? [{ pattern, hop, left, right, isList: repeat !== undefined }] : [];
    });
    // Along the chain and back, so that each end tells on the other.
    for (const { pattern, hop, left, right } of [...links, ...links.toReversed()]) {
      const [ahead, behind] = [endsOf(left.tables, hop), endsOf(right.tables, reversed(hop))];
      if (!right.tables.some((label) => ahead.has(label))) refuseHop(pattern, left.tables, hop, right.tables);
      right.tables = right.tables.filter((label) => ahead.has(label));
      left.tables = left.tables.filter((label) => behind.has(label));
    }
    const bindings = new Map<Tree, Binding>(nodes);
    for (const { pattern, hop, left, right, isList } of links) {
      const fits = (one: Hop) => right.tables.some((label) => endsOf(left.tables, one).has(label));
      const types = isList ? hop.types : hop.types.filter((type) => fits({ ...hop, types: [type] }));
      bindings.set(pattern, { tables: types, isList, origin: pattern });
      this.shape.steps.push({ ...hop, types, pattern, left: left.origin, right: right.origin });
    }
    for (const [pattern, { tables, origin }] of nodes)
      this.shape.nodes.push({ pattern, labels: tables, isNew: origin === pattern });
    for (const [pattern, binding] of bindings) {
      const name = variableOf(pattern);
      if (name !== undefined) scope.set(name, binding);
    }
    for (const [pattern, binding] of bindings) {
      this.properties.checkElement(pattern, binding);
      this.visitParts(pattern, scope);
    }
    for (const group of subtrees(tree, "parenthesizedPath")) this.group(group, scope);
  }

  private group(group: Tree, scope: Scope): void {
    const first = this.shape.steps.length;
    this.visitParts(group, scope);
    const repeat = child(group, "quantifier");
    const { steps } = this.shape;
    if (repeat) steps.push(...steps.splice(first).map((step) => ({ ...step, ...rangeOf(repeat) })));
  }

  private declareNode(pattern: Tree, scope: Scope): { tables: readonly Table[]; origin: Tree } {
    const name = variableOf(pattern);
    const written = tablesOf(child(pattern, "labelExpression"), NODE_LABELS);
    const known = name === undefined ? undefined : scope.get(name);
    if (!known)
      return { tables: written, origin: name !== undefined && scope.has(name) ? subtrees(pattern)[0] : pattern };
    const tables = written.filter((label) => known.tables.includes(label));
    if (tables.length === 0)
      refuse("schema", `${name} is a ${known.tables.join("|")}, so ${quoted(pattern)} is nothing`);
    return { tables, origin: known.origin };
  }
}
