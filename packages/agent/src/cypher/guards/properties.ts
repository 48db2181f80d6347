/** The schema guard's checks of the properties that a query reads, and of the values that it compares them with. */
import { NODE_LABELS, RELATIONSHIP_TYPES } from "@dtg/export";
import type { Values } from "../syntax/draft.ts";
import {
  child,
  type Dialect,
  nameOf,
  only,
  ownToken,
  stringOf,
  subtrees,
  type Tree,
  tokensOf,
} from "../syntax/tree.ts";
import { checkProperty, checkValue, type Table, tablesOf } from "./schema.ts";

/** A node or a relationship, or a list of them. */
export interface Binding {
  readonly tables: readonly Table[];
  readonly isList?: boolean;
  /** The pattern that first names it, which is the same through every alias. */
  readonly origin: Tree;
}
export type Scope = Map<string, Binding | undefined>;

const NAMING = ["id", "name", "function"];
const PATH_LISTS = new Map<string, readonly Table[]>([
  ["nodes", NODE_LABELS],
  ["relationships", RELATIONSHIP_TYPES],
  ["rels", RELATIONSHIP_TYPES],
]);

export function bindingOf(expression: Tree | undefined, scope: Scope): Binding | undefined {
  const variable = only(expression, "variable");
  if (variable) return scope.get(nameOf(variable));
  const call = only(expression, "functionInvocation");
  if (!call) return undefined;
  const [callee, argument] = subtrees(call);
  const name = nameOf(callee).toLowerCase();
  const tables = PATH_LISTS.get(name);
  if (tables) return { tables, isList: true, origin: call };
  const item = name === "collect" ? bindingOf(argument, scope) : undefined;
  return item && !item.isList ? { ...item, isList: true } : undefined;
}

export class PropertyChecker {
  constructor(
    private readonly dialect: Dialect,
    private readonly parameters: Values,
    /** Gets the origin of each node that the query picks out by name. */
    private readonly anchors: Set<Tree>,
  ) {}

  checkElement(pattern: Tree, binding: Binding): void {
    const map = child(child(pattern, "properties"), "map");
    const values = map ? subtrees(map, "expression") : [];
    for (const [at, key] of (map ? subtrees(map, "propertyKeyName") : []).entries()) {
      checkProperty(binding.tables, nameOf(key), this.dialect);
      this.compare(binding, nameOf(key), values[at], true);
    }
  }

  /** Only the top of `tree`. */
  checkExpression(tree: Tree, scope: Scope): void {
    const { dialect } = this;
    const parts = subtrees(tree);
    if (tree.rule === "expression2") {
      const read = this.propertyRead(tree, scope);
      if (read) checkProperty(read.owner.tables, read.property, dialect);
    } else if (tree.rule === "mapProjection") {
      const owner = bindingOf(parts[0], scope);
      for (const key of parts.flatMap((element) => child(child(element, "property"), "propertyKeyName") ?? []))
        if (owner) checkProperty(owner.tables, nameOf(key), dialect);
    } else if (tree.rule === "functionInvocation" && nameOf(parts[0]).toLowerCase() === "properties") {
      const owner = bindingOf(parts[1], scope);
      for (const key of this.constants(parts[2])) if (owner) checkProperty(owner.tables, String(key), dialect);
    } else if (tree.rule === "expression8" && parts.length === 2) {
      const isEquality = ["EQ", "NEQ", "INVALID_NEQ"].some((kind) => ownToken(tree, kind));
      if (isEquality) for (const [one, other] of [parts, parts.toReversed()]) this.test(one, other, true, scope);
    } else if (tree.rule === "expression7" && parts.length === 2) {
      const [operand] = subtrees(parts[1]);
      if (operand?.rule === "labelExpression") tablesOf<Table>(operand, [...NODE_LABELS, ...RELATIONSHIP_TYPES]);
      else if (operand) this.test(parts[0], operand, ownToken(parts[1], "IN") !== undefined, scope);
    }
  }

  /** `a.name` or `a['name']`. */
  private propertyRead(expression: Tree, scope: Scope): { owner: Binding; property: string } | undefined {
    const [base, postfix] = subtrees(expression);
    const owner = bindingOf(base, scope);
    if (!owner || owner.isList || !postfix) return undefined;
    const key = child(child(postfix, "property"), "propertyKeyName");
    const [property] = key ? [nameOf(key)] : this.constants(child(postfix, "expression"));
    return typeof property === "string" ? { owner, property } : undefined;
  }

  private test(subject: Tree, value: Tree, isExact: boolean, scope: Scope): void {
    const expression = only(subject, "expression2");
    const read = expression?.children.length === 2 ? this.propertyRead(expression, scope) : undefined;
    if (read) this.compare(read.owner, read.property, value, isExact);
  }

  private compare({ tables, origin }: Binding, property: string, value: Tree, isExact: boolean): void {
    const constants = this.constants(value);
    if (constants.length > 0 && NAMING.includes(property)) this.anchors.add(origin);
    if (isExact) for (const constant of constants) checkValue(tables, property, constant);
  }

  /** The values of a string, a parameter or a list of those. */
  private constants(expression: Tree | undefined): unknown[] {
    const [text, parameter, list] = ["stringLiteral", "parameter", "listLiteral"].map((rule) => only(expression, rule));
    if (text) return [stringOf(tokensOf(text)[0])];
    if (parameter) return [this.parameters[nameOf(subtrees(parameter)[0])]].flat();
    return list ? subtrees(list).flatMap((item) => this.constants(item)) : [];
  }
}
