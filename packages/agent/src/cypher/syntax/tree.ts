/** A query's tree. Rules and tokens have the names that Neo4j's grammar gives them. */
import { DtgError } from "@dtg/core";
import { clipped } from "../../ask/tokens.ts";

export type Dialect = "embedded" | "neo4j";

export interface Token {
  readonly kind: string;
  readonly text: string;
  /** Whether white space or a comment comes before it. */
  readonly spaced: boolean;
}

export interface Tree {
  readonly rule: string;
  readonly children: readonly (Tree | Token)[];
}

export interface Query {
  readonly tree: Tree;
  readonly dialect: Dialect;
  /** The embedded engines' words after a `*`, such as `ALL SHORTEST`, by that token. They are not in the tree. */
  readonly searches: ReadonlyMap<Token, string>;
}

export const isTree = (part: Tree | Token): part is Tree => "rule" in part;
export const subtrees = (tree: Tree, rule?: string): Tree[] =>
  tree.children.filter(isTree).filter((one) => rule === undefined || one.rule === rule);
export const child = (tree: Tree | undefined, rule: string): Tree | undefined => tree && subtrees(tree, rule)[0];
export const ownToken = (tree: Tree, kind: string): Token | undefined =>
  tree.children.find((part): part is Token => !isTree(part) && part.kind === kind);
export const tokensOf = (part: Tree | Token): Token[] => (isTree(part) ? part.children.flatMap(tokensOf) : [part]);

/** The tree and all below it, in the order of the text. */
export function descendants(tree: Tree, rule?: string): Tree[] {
  const found: Tree[] = [];
  const visit = (one: Tree): void => {
    if (rule === undefined || one.rule === rule) found.push(one);
    subtrees(one).forEach(visit);
  };
  visit(tree);
  return found;
}

/** The `rule` that is all of `tree`, if there is one. */
export function only(tree: Tree | undefined, rule: string): Tree | undefined {
  if (!tree || tree.rule === rule) return tree;
  const [first, second] = tree.children;
  return first && !second && isTree(first) ? only(first, rule) : undefined;
}

/** On one line, without comments. */
export function textOf(part: Tree | Token): string {
  const words = tokensOf(part).map(({ text, spaced }) => (spaced ? ` ${text}` : text));
  return words.join("").trim();
}

/** As it may be shown in a message. */
export const quoted = (part: Tree | Token): string => `'${clipped(textOf(part), 60)}'`;

/** A name, or a dotted one, without its backticks. */
export const nameOf = (tree: Tree): string =>
  tokensOf(tree)
    .map(({ kind, text }) => (kind === "ESCAPED_SYMBOLIC_NAME" ? text.slice(1, -1) : text))
    .join("");

export function variableOf(tree: Tree): string | undefined {
  const variable = child(tree, "variable");
  return variable && nameOf(variable);
}

const ESCAPES: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", "'": "'", '"': '"' };

/** The value of a string literal. A backslash that begins no escape stays, as a regular expression needs. */
export function stringOf({ text }: Token): string {
  return text.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|.)/gs, (whole, code: string) => {
    if (code.length > 1) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    return code === "\\" ? code : (ESCAPES[code] ?? whole);
  });
}

export function refuse(guard: "query" | "schema", problem: string): never {
  throw new DtgError("usage", `the ${guard} guard refuses this: ${problem}`);
}
