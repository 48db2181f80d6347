/** What a store reads besides its value. No data flows from its pointer or its index, so neither has an edge of its own. */
import { EDGE_OP_NAMES, NODE_ROLES, NONE } from "@dtg/core";
import { controlFlowOf } from "./control-flow.ts";
import type { Program } from "./program.ts";

export const isWritten = ({ tables }: Program, node: number): boolean =>
  NODE_ROLES[tables.nodes.role[node]] === "written";

/** Whether an edge carries an object across a store into it. */
export function isStoredInto(program: Program, edge: number): boolean {
  const { edges, nodes } = program.tables;
  if (EDGE_OP_NAMES[edges.op[edge]] !== "keep") return false;
  const { inStart, inEdges } = program.snapshot.engine.adjacency;
  const [object, name] = [edges.to[edge], program.tables.strings[nodes.name[edges.to[edge]]]];
  // A write also shows in aliases and holders, which the statement does not mention.
  return inEdges
    .subarray(inStart[object], inStart[object + 1])
    .some(
      (other) =>
        isWritten(program, edges.from[other]) &&
        namesIn(program.text(program.stateLocation(edges.from[other]))).includes(name),
    );
}

const namesIn = (code: string): string[] => code.match(/(?<![.\p{L}\p{N}_]|->)[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];

/** The states that the subscripts of a written place name. */
export function indexesOf(program: Program, written: number): number[] {
  const { nodes, functions, strings } = program.tables;
  if (!isWritten(program, written)) return [];
  const code = program.text(program.stateLocation(written));
  const names = new Set(namesIn(/^[^=[]*\[([^=]*)\]/.exec(code)?.[1] ?? ""));
  if (names.size === 0) return [];
  const flow = controlFlowOf(program, nodes.function[written]);
  const block = flow.blockOfState(written);
  const { firstNode, nodeCount } = functions[nodes.function[written]];
  const order = (node: number): number => (NODE_ROLES[nodes.role[node]] === "merged" ? -1 : nodes.anchor[node]);
  const inForce = new Map<string, number>();
  for (let node = firstNode; node < firstNode + nodeCount; node++) {
    const name = strings[nodes.name[node]];
    const own = names.has(name) ? flow.blockOfState(node) : NONE;
    if (own === NONE || !(own === block ? order(node) < order(written) : flow.dominators.dominates(own, block)))
      continue;
    const known = inForce.get(name);
    if (known === undefined || (own - flow.blockOfState(known) || order(node) - order(known)) > 0)
      inForce.set(name, node);
  }
  return [...inForce.values()];
}
