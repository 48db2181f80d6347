/** Which states and edges some tests exercised, worked out from their lines and calls. */
import { spanAt } from "../api/places.ts";
import type { GraphTables } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import type { ActivityRow } from "./tables.ts";

/** By row: 1 if it was exercised. */
export interface Exercised {
  readonly nodes: Uint8Array;
  readonly edges: Uint8Array;
}

export class Exercise {
  constructor(private readonly tables: GraphTables) {}

  /** What the activities exercised between them. */
  of(activities: readonly ActivityRow[]): Exercised {
    const { tables } = this;
    const nodes = new Uint8Array(tables.nodes.count);
    const links = new Set<number>();
    for (const row of new Set(activities.flatMap(({ visits }) => visits))) {
      const visit = tables.overlay?.visits[row];
      if (!visit) continue;
      const { firstNode, nodeCount } = tables.functions[visit.function];
      for (const link of visit.links) links.add(link);
      for (let node = firstNode; node < firstNode + nodeCount; node++) {
        const span = tables.nodes.span[node];
        if (span === NONE || visit.lines.includes(spanAt(tables, span).line)) nodes[node] = 1;
      }
    }
    const { from, to, link } = tables.edges;
    const edges = Uint8Array.from(from, (_, edge) =>
      link[edge] === NONE || links.has(link[edge]) ? nodes[from[edge]] & nodes[to[edge]] : 0,
    );
    return { nodes, edges };
  }
}
