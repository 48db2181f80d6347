/** Takes a query through both guards, to the statement that a database may run. */
import { Draft, type Statement, type Values } from "../syntax/draft.ts";
import { parseQuery } from "../syntax/parse.ts";
import { child, type Dialect, only, type Query, subtrees, textOf } from "../syntax/tree.ts";
import { boundDepth, boundRows } from "./bounds.ts";
import { confineEmbedded, confineNeo4j } from "./confine.ts";
import { warningsFor } from "./goal.ts";
import { branchesOf, checkReadsOnly, finalBody, usedParameters } from "./query-guard.ts";
import { checkSchema } from "./schema-guard.ts";

export interface Request {
  readonly query: string;
  readonly goal?: string;
  readonly parameters: Values;
  readonly rows: number;
  readonly depth: number;
}

export interface Guarded extends Statement {
  readonly warnings: readonly string[];
  /** The lengths of paths that were cut to the depth, as the query wrote them. */
  readonly cutPaths: readonly string[];
  readonly isOrdered: boolean;
}

/** `absent` are the tables that an embedded database lacks. */
export async function guard(request: Request, dialect: Dialect, absent: readonly string[] = []): Promise<Guarded> {
  const query = await parseQuery(request.query, dialect);
  checkReadsOnly(query);
  const parameters = usedParameters(query, request.parameters);
  const draft = new Draft(query, parameters);
  const cutPaths = boundDepth(query, draft, request.depth);
  boundRows(query, draft, request.rows);
  nameColumns(query, draft);
  const shape = checkSchema(query, parameters);
  if (dialect === "neo4j") confineNeo4j(shape, draft);
  else confineEmbedded(shape, draft, absent);
  return {
    ...draft.finish(),
    warnings: warningsFor(query, shape, request.goal),
    cutPaths,
    isOrdered: branchesOf(query.tree).some((branch) => child(finalBody(branch), "orderBy")),
  };
}

/** A column with no alias is named as the query wrote it. A database would name it for what it was sent, or its plan. */
function nameColumns({ tree }: Query, draft: Draft): void {
  const lists = branchesOf(tree).flatMap((branch) => child(finalBody(branch), "returnItems") ?? []);
  for (const item of lists.flatMap((list) => subtrees(list))) {
    if (child(item, "variable") || only(item, "variable")) continue;
    draft.append(item, ` AS \`${textOf(item).replace(/[`\\\p{C}]/gu, "")}\``);
  }
}
