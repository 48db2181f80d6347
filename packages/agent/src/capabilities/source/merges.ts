import { EDGE_OP_NAMES, NODE_ROLES } from "@dtg/core";
import type { Program } from "../../program/program.ts";

/** Whether a state comes to be where paths meet, so that no code writes it. */
export function isMerged({ tables: { nodes, edges }, snapshot }: Program, node: number): boolean {
  const { inStart, inEdges } = snapshot.engine.adjacency;
  const arriving = inEdges.subarray(inStart[node], inStart[node + 1]);
  const onlyMerges = arriving.length > 0 && arriving.every((edge) => EDGE_OP_NAMES[edges.op[edge]] === "merge");
  return onlyMerges || NODE_ROLES[nodes.role[node]] === "merged";
}
