import type { GraphTables } from "../graph/tables.ts";
import type { ActivityRow } from "./tables.ts";

/** The links of the calls that some tests made and the static graph lacks, one for each site and callee. */
export function lackedCalls({ overlay, links }: GraphTables, activities: readonly ActivityRow[]): number[] {
  if (!overlay) return [];
  const visits = new Set(activities.flatMap((activity) => activity.visits));
  const added = [...visits].flatMap((row) => overlay.visits[row].links.filter((link) => link >= overlay.firstLink));
  const distinct = new Map(added.map((link) => [`${links.span[link]} ${links.callee[link]}`, link]));
  return [...distinct.values()].sort((a, b) => a - b);
}
