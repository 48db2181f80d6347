/** Keeps every pattern to the exported graph, since a database holds other things too. */
import { NODE_LABELS } from "@dtg/export";
import type { Draft } from "../syntax/draft.ts";
import { child, ownToken, refuse, subtrees, type Token, type Tree } from "../syntax/tree.ts";
import type { Shape } from "./schema-guard.ts";

/** The name of the parameter in which a Neo4j database passes the id of the project's current export. */
export const EXPORT_PARAMETER = "dtg_export";

/** Gives the part after which a map may follow. */
function setLabels(draft: Draft, pattern: Tree, labels: string): Tree | Token {
  const written = child(pattern, "labelExpression");
  const before = child(pattern, "variable") ?? ownToken(pattern, "LBRACKET") ?? pattern.children[0];
  if (written) draft.replace(written, labels);
  else draft.append(before, labels);
  return written ?? before;
}

/** These engines write `:A:B` for either label. A node with none could be the one that marks the export. */
export function confineEmbedded({ nodes, steps }: Shape, draft: Draft, absent: readonly string[]): void {
  const present = (tables: readonly string[]): string[] => {
    const kept = tables.filter((table) => !absent.includes(table));
    if (kept.length > 0) return kept;
    return refuse("schema", `the export is of an earlier dtg and has no ${tables.join("|")}; export the graph again`);
  };
  for (const { types } of steps) present(types);
  for (const { pattern, labels, isNew } of nodes) {
    if (child(pattern, "labelExpression") || (isNew && labels.length === NODE_LABELS.length))
      setLabels(draft, pattern, `:${present(labels).join(":")}`);
  }
}

/** Every node must be of one export, and every relationship of one of dtg's types. */
export function confineNeo4j({ nodes, steps }: Shape, draft: Draft): void {
  const entry = `dtgExport: $${EXPORT_PARAMETER}`;
  for (const { pattern, labels } of nodes) {
    const end = setLabels(draft, pattern, `:${labels.join("|")}`);
    const map = child(child(pattern, "properties"), "map");
    if (map) draft.append(map.children[0], subtrees(map).length > 0 ? `${entry}, ` : entry);
    else draft.append(end, ` {${entry}}`);
  }
  for (const { pattern, types } of steps) {
    const written = `:${types.join("|")}`;
    if (ownToken(pattern, "LBRACKET")) setLabels(draft, pattern, written);
    else draft.append(subtrees(pattern, "arrowLine")[0], `[${written}]`);
  }
}
