import { Groups } from "../support/groups.ts";
import type { GraphTables } from "./tables.ts";

/** The edges at each node, in both directions (compressed sparse rows). */
export class Adjacency {
  readonly outStart: Int32Array;
  readonly outEdges: Int32Array;
  readonly inStart: Int32Array;
  readonly inEdges: Int32Array;

  constructor({ nodes, edges }: Pick<GraphTables, "nodes" | "edges">) {
    const leaving = new Groups(edges.count, nodes.count, (edge) => edges.from[edge]);
    const arriving = new Groups(edges.count, nodes.count, (edge) => edges.to[edge]);
    this.outStart = leaving.start;
    this.outEdges = leaving.members;
    this.inStart = arriving.start;
    this.inEdges = arriving.members;
  }
}
