import type { Adjacency } from "../graph/adjacency.ts";
import { type Description, EDGE_OP_NAMES, type GraphTables } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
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
  const [first, second] = [a, b].map((selections) => selections.flatMap((selection) => describe(tables, selection)));
  const objects = new Set(first.flatMap((description) => description.objects));
  if (second.some((description) => description.objects.some((object) => objects.has(object)))) return "found";
  // Two names for one value are aliases even when nothing is known of what it is.
  const origins = originsOf(tables, adjacency, a);
  if ([...originsOf(tables, adjacency, b)].some((origin) => origins.has(origin))) return "found";
  return [...first, ...second].some(({ open }) => open) ? "unknown" : "none";
}

function describe({ nodes, descriptions, heap, keys }: GraphTables, { node, path }: Selection): Description[] {
  let found = [descriptions[nodes.description[node]]];
  for (const key of path) {
    const owners = new Set(found.flatMap(({ objects }) => objects));
    const parts = found.some(({ open }) => open) ? [descriptions[0]] : [];
    for (let row = 0; row < heap.length; row += 3) {
      if (owners.has(heap[row]) && keys.overlap(key, heap[row + 1])) parts.push(descriptions[heap[row + 2]]);
    }
    found = parts.length > 0 ? parts : [descriptions[0]];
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
