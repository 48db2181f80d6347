import { EDGE_OP_NAMES, NODE_ROLES, NONE } from "@dtg/core";
import type { Program } from "../../program/program.ts";

/** Whether a state only carries its variable's value on, so that no code writes it. */
export function isCarried(program: Program, node: number): boolean {
  const { nodes, edges } = program.tables;
  const { inStart, inEdges } = program.snapshot.engine.adjacency;
  const arriving = inEdges.subarray(inStart[node], inStart[node + 1]);
  const carries = (edge: number): boolean => EDGE_OP_NAMES[edges.op[edge]] === "merge" || readsStorage(program, edge);
  return NODE_ROLES[nodes.role[node]] === "merged" || (arriving.length > 0 && arriving.every(carries));
}

/** A C variable whose address is taken is read from its own storage at each use. */
function readsStorage(program: Program, edge: number): boolean {
  const { nodes, edges, transfers, keys } = program.tables;
  const [from, to] = [edges.from[edge], edges.to[edge]];
  if (EDGE_OP_NAMES[edges.op[edge]] !== "load" || nodes.name[from] !== nodes.name[to]) return false;
  const { pop = [] } = transfers[edges.transfer[edge]];
  const isC = nodes.function[to] !== NONE && program.languageOf(nodes.function[to]) === "c";
  return isC && pop.every((key) => keys.info(key).family === "position");
}
