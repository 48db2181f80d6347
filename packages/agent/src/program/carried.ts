/** States and edges that only carry a variable's value on, where no code gives it one. */
import { NONE } from "@dtg/core";
import type { Program } from "./program.ts";
import { edgesInto, edgesOutOf, kindOf, opOf, roleOf } from "./states.ts";

/** Whether an edge only lets a variable go on holding its value. */
export const isIdle = (program: Program, edge: number): boolean => ["keep", "merge"].includes(opOf(program, edge));

/** A C variable whose address is taken has storage of its own, and each mention loads it into a state of the same name. */
export function isReload(program: Program, edge: number): boolean {
  const { edges, nodes, transfers, keys } = program.tables;
  const [from, to] = [edges.from[edge], edges.to[edge]];
  const owner = nodes.function[to];
  if (opOf(program, edge) !== "load" || nodes.name[from] !== nodes.name[to]) return false;
  if (owner === NONE || nodes.function[from] !== owner || kindOf(program, to) === "field") return false;
  const { pop } = transfers[edges.transfer[edge]];
  return program.languageOf(owner) === "c" && pop?.every((key) => keys.info(key).family === "position") === true;
}

/** Whether a state is the storage of such a variable. */
export function isStorage(program: Program, node: number): boolean {
  const states = new Set([node]);
  for (const state of states) {
    for (const edge of edgesOutOf(program, state)) {
      if (isReload(program, edge)) return true;
      if (isIdle(program, edge)) states.add(program.tables.edges.to[edge]);
    }
  }
  return false;
}

/** Whether a state only carries its variable's value on, so that no code writes it. */
export function isCarried(program: Program, node: number): boolean {
  const arriving = edgesInto(program, node);
  const carries = (edge: number): boolean => opOf(program, edge) === "merge" || isReload(program, edge);
  return roleOf(program, node) === "merged" || (arriving.length > 0 && arriving.every(carries));
}
