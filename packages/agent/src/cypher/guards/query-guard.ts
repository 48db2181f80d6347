/** The query guard: one statement, all of whose parts are known only to read the graph. */
import { nearest } from "@dtg/core";
import { OWN_PARAMETERS, type Values } from "../syntax/draft.ts";
import {
  child,
  type Dialect,
  descendants,
  nameOf,
  ownToken,
  type Query,
  quoted,
  refuse,
  subtrees,
  type Token,
  type Tree,
  tokensOf,
} from "../syntax/tree.ts";
import { FUNCTIONS, RULES } from "./allowed.ts";

/** Only to word a refusal. */
const REASONS: readonly (readonly [rules: string, reason: string])[] = [
  ["createClause insertClause mergeClause setClause removeClause deleteClause foreachClause", "writes to the graph"],
  ["loadCSVClause", "reads a file"],
  ["callClause", "calls a procedure"],
  ["useClause", "turns to another database"],
  ["command consoleCommand", "is a command for the database"],
  ["preparserOption hint subqueryInTransactionsParameters", "changes how the query is run"],
];

const WORD = /^[A-Za-z_]\w*$/;
const SYMBOL = /^[!$%&(-/:-?[\]^{|}~]+$/;
const NUMBER = /^(\d+|\d*\.\d+)([eE]-?\d+)?$/;
/** Neo4j reads `\u0060` as a backtick, and the engines differ over two in a row. */
const QUOTED_NAME = /^`[^`\\\p{C}]+`$/u;

export function checkReadsOnly({ tree, dialect }: Query): void {
  if (subtrees(tree).length > 1) refuse("query", "it has more than one statement; send one at a time");
  for (const part of descendants(tree)) checkPart(part, dialect);
  for (const token of tokensOf(tree)) checkSpelling(token);
  for (const branch of branchesOf(tree)) {
    if (!finalBody(branch)) refuse("query", `${quoted(branch)} must end with RETURN`);
  }
}

/** The queries that a UNION joins at the top, or the only one. */
export const branchesOf = (tree: Tree): Tree[] => subtrees(descendants(tree, "union")[0], "singleQuery");

export const finalBody = (branch: Tree): Tree | undefined =>
  child(child(subtrees(branch).at(-1), "returnClause"), "returnBody");

function checkPart(part: Tree, dialect: Dialect): void {
  if (!RULES.has(part.rule)) {
    const reason = REASONS.find(([rules]) => rules.split(" ").includes(part.rule))?.[1] ?? "is not supported";
    refuse("query", `${quoted(part)} ${reason}; a query may only read, with MATCH, WITH, UNWIND and RETURN`);
  }
  if (part.rule === "functionName") checkFunction(nameOf(part), dialect);
  if (part.rule === "properties" && !child(part, "map"))
    refuse("query", `${quoted(part)} hides the names of the properties; write them out, as in {name: $name}`);
  if (dialect !== "embedded") return;
  // To these engines, every CALL is a procedure's.
  if (part.rule === "subqueryClause") refuse("query", "Kùzu and Ladybug have no CALL { … }; use WITH or EXISTS { … }");
  if (["shortestPathPattern", "selector", "quantifier"].includes(part.rule))
    refuse("query", `Kùzu and Ladybug lack ${quoted(part)}; write (a)-[:TRANSFORMS* SHORTEST 1..30]->(b)`);
  if (part.rule === "listComprehension" && ownToken(part, "BAR"))
    refuse("query", `Kùzu and Ladybug lack ${quoted(part)}; use UNWIND, or properties(nodes(p), 'name')`);
}

function checkFunction(name: string, dialect: Dialect): void {
  const known = FUNCTIONS[dialect];
  const wanted = name.toLowerCase();
  if (known.has(wanted)) return;
  const near = wanted === "type" ? ["label"] : nearest(wanted, known, " ");
  const advice = near.length > 0 ? `did you mean ${near[0]}()?` : `these are: ${[...known].join(", ")}`;
  refuse("query", `${name}() is not among the functions allowed on this database; ${advice}`);
}

/** An engine might split an odd token, such as `1SET`, where the parser did not. */
function checkSpelling(token: Token): void {
  const { kind, text } = token;
  if (kind.startsWith("STRING_LITERAL") || [WORD, SYMBOL, NUMBER, QUOTED_NAME].some((form) => form.test(text))) return;
  const advice = "use decimal numbers, ASCII outside quotes, and no backslash or backtick within a name";
  refuse("query", `databases differ in how they read ${quoted(token)}; ${advice}`);
}

/** The values that the query refers to. The embedded engines reject any other. */
export function usedParameters({ tree }: Query, given: Values): Values {
  const used = descendants(tree, "parameterName").map((parameter) => {
    const name = nameOf(parameter);
    if (name.toLowerCase().startsWith(OWN_PARAMETERS))
      refuse("query", `parameters that start with ${OWN_PARAMETERS} are dtg's own; rename $${name}`);
    if (!Object.hasOwn(given, name)) refuse("query", `$${name} has no value; pass parameters, as in {"${name}": "…"}`);
    return [name, given[name]];
  });
  return Object.fromEntries(used);
}
