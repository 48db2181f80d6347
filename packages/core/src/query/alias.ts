import type { Adjacency } from "../graph/adjacency.ts";
import { EDGE_OP_NAMES, type GraphTables } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { listAt } from "../support/lists.ts";
import type { Selection, Verdict } from "./results.ts";

/** Edges whose two ends are one object. */
const SAME_OBJECT = new Set((["assign", "merge", "argument", "keep"] as const).map((op) => EDGE_OP_NAMES.indexOf(op)));

/** Whether two selected values may be the same object. */
export function findAlias(
  tables: GraphTables,
  adjacency: Adjacency,
  a: readonly Selection[],
  b: readonly Selection[],
): Verdict {
  const [first, second] = [a, b].map((selections) =>
    selections.flatMap((selection) => descriptionsOf(tables, selection)),
  );
  const objects = objectsOf(tables, first);
  if ([...objectsOf(tables, second)].some((object) => objects.has(object))) return "found";
  // Two names for one value are aliases even when nothing is known of what it is.
  const origins = originsOf(tables, adjacency, a);
  if ([...originsOf(tables, adjacency, b)].some((origin) => origins.has(origin))) return "found";
  return isOpen(tables, [...first, ...second]) ? "unknown" : "none";
}

export function objectsOf({ descriptions, objectSets }: GraphTables, rows: readonly number[]): Set<number> {
  return new Set(rows.flatMap((row) => listAt(objectSets, descriptions.objects[row])));
}

function isOpen({ descriptions }: GraphTables, rows: readonly number[]): boolean {
  return rows.some((row) => descriptions.open[row] === 1);
}

/** Gives rows of `descriptions`. */
export function descriptionsOf(tables: GraphTables, { node, path }: Selection): number[] {
  const { nodes, heap, keys } = tables;
  let found = [nodes.description[node]];
  for (const key of path) {
    const owners = objectsOf(tables, found);
    const parts = isOpen(tables, found) ? [0] : [];
    for (let row = 0; row < heap.length; row += 3) {
      if (owners.has(heap[row]) && keys.overlap(key, heap[row + 1])) parts.push(heap[row + 2]);
    }
    found = parts.length > 0 ? parts : [0];
  }
  return found;
}

/** The states of which the selected ones are renamings, each with the selected part. */
function originsOf(
  { edges }: GraphTables,
  { inStart, inEdges }: Adjacency,
  selections: readonly Selection[],
): Set<string> {
  const origins = new Set<string>();
  for (const { node, path } of selections) {
    const nodes = new Set([node]);
    for (const current of nodes) {
      origins.add(`${current} ${path}`);
      for (const edge of inEdges.subarray(inStart[current], inStart[current + 1])) {
        if (edges.link[edge] === NONE && SAME_OBJECT.has(edges.op[edge])) nodes.add(edges.from[edge]);
      }
    }
  }
  return origins;
}
