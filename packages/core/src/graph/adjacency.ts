import { Groups } from "../support/groups.ts";
import type { GraphTables } from "./tables.ts";

/** The edges at each node, in both directions (compressed sparse rows). */
export class Adjacency {
  readonly outStart: Int32Array;
  readonly outEdges: Int32Array;
  readonly inStart: Int32Array;
  readonly inEdges: Int32Array;

  constructor({ nodes, edges }: Pick<GraphTables, "nodes" | "edges">) {
    const leaving = Groups.by(edges.from, nodes.count);
    const arriving = Groups.by(edges.to, nodes.count);
    this.outStart = leaving.start;
    this.outEdges = leaving.members;
    this.inStart = arriving.start;
    this.inEdges = arriving.members;
  }
}
