/** Small facts about states and the edges at them. */
import { EDGE_OP_NAMES, type EdgeOp, NODE_KINDS, NODE_ROLES, NONE, type NodeKind, type Selection } from "@dtg/core";
import type { Program } from "./program.ts";

export const kindOf = ({ tables }: Program, node: number): NodeKind => NODE_KINDS[tables.nodes.kind[node]];

export const roleOf = ({ tables }: Program, node: number): (typeof NODE_ROLES)[number] =>
  NODE_ROLES[tables.nodes.role[node]];

export const opOf = ({ tables }: Program, edge: number): EdgeOp => EDGE_OP_NAMES[tables.edges.op[edge]];

export const whole = (node: number): Selection => ({ node, path: [] });

/** Its name within its function. */
export const ownName = ({ tables }: Program, node: number): string =>
  tables.strings[tables.nodes.name[node]].replace(/^\./, "");

/** Whether the source has a name for it. */
export const isNamed = (program: Program, node: number): boolean => !ownName(program, node).endsWith(">");

/** Whether it is the cell of a captured variable, or what is being put there. */
export function isCell(program: Program, node: number): boolean {
  const name = ownName(program, node);
  return name === "<cell>" || (name === "<value>" && roleOf(program, node) === "written");
}

export function declaredType({ tables }: Program, node: number): string | undefined {
  const type = tables.descriptions.type[tables.nodes.description[node]];
  return type === NONE ? undefined : tables.texts[type];
}

export function statesOf({ tables }: Program, owner: number): number[] {
  const { firstNode, nodeCount } = tables.functions[owner];
  return Array.from({ length: nodeCount }, (_, offset) => firstNode + offset);
}

/** In the order declared, without what a closure captures. */
export function parametersOf(program: Program, owner: number): number[] {
  return statesOf(program, owner)
    .filter((node) => kindOf(program, node) === "parameter" && isNamed(program, node))
    .sort((a, b) => program.tables.nodes.anchor[a] - program.tables.nodes.anchor[b]);
}

export function edgesInto({ snapshot }: Program, node: number): number[] {
  const { inStart, inEdges } = snapshot.engine.adjacency;
  return [...inEdges.subarray(inStart[node], inStart[node + 1])];
}

export function edgesOutOf({ snapshot }: Program, node: number): number[] {
  const { outStart, outEdges } = snapshot.engine.adjacency;
  return [...outEdges.subarray(outStart[node], outStart[node + 1])];
}

/** Keys as a selector spells them, such as `[0]` or `.size`. */
export const partText = ({ tables }: Program, part: readonly number[]): string =>
  part.map((key) => tables.keys.text(key)).join("");
