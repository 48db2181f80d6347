/** What every activity exercised, worked out at once and listed so that no state or edge is named twice. */
import type { GraphTables } from "../graph/tables.ts";
import { Interner } from "../support/interner.ts";
import { Partition } from "../support/partition.ts";
import { Exercise } from "./exercised.ts";
import type { ActivityRow, OverlayTables, PartRow } from "./tables.ts";

export interface Parts {
  /** Their `nodes` and `edges` are places in `among`. */
  readonly parts: readonly PartRow[];
  /** Indexes `parts`. */
  partsOf(activity: ActivityRow): readonly number[];
}

/** `among` are the rows that are asked about. */
export function findParts(tables: GraphTables, overlay: OverlayTables, among: PartRow): Parts {
  const { ways, wayOf } = distinctWays(overlay);
  const exercise = new Exercise(tables);
  const within = among.nodes.length < tables.nodes.count ? exercise.deciding(among.nodes) : undefined;
  const partition = new Partition();
  const firstEdge = among.nodes.length;
  for (const [way, activity] of ways.entries()) {
    const add = (marks: Uint8Array, rows: readonly number[], first: number) => {
      for (let at = 0; at < rows.length; at++) if (marks[rows[at]] === 1) partition.add(way, first + at);
    };
    const { nodes, edges } = exercise.of([activity], within);
    add(nodes, among.nodes, 0);
    add(edges, among.edges, firstEdge);
  }
  const byWay = ways.map((): number[] => []);
  const parts = [...partition.groups()].map(({ sets, items }, part): PartRow => {
    for (const way of sets) byWay[way].push(part);
    const edges = items.filter((item) => item >= firstEdge).map((item) => item - firstEdge);
    return { nodes: items.filter((item) => item < firstEdge), edges };
  });
  return { parts, partsOf: (activity) => byWay[wayOf(activity)] };
}

/** Many tests differ only in the values that they saw, which do not change what they exercised. */
function distinctWays({ tests, setup, visits }: OverlayTables) {
  const courses = new Interner<string>((course) => course);
  const courseOf = visits.map((visit) => courses.id(JSON.stringify([visit.function, visit.lines, visit.links])));
  const ways = new Interner<ActivityRow>(
    (activity) => `${activity.visits.map((row) => courseOf[row]).sort((a, b) => a - b)} ${activity.parts}`,
  );
  for (const activity of [...tests, setup]) ways.id(activity);
  return { ways: ways.items, wayOf: (activity: ActivityRow) => ways.id(activity) };
}
