/** Turns positions, which are rows of one graph, into stops, which are ids, and back. */
import { digestOf, type Key, type Keys, NONE, type OpenCall, type Position } from "@dtg/core";
import type { Program } from "../program/program.ts";
import type { Stop } from "./state.ts";

/** The positions are parts of one node, within the same calls. */
export function stopOf({ tables, snapshot: { ids } }: Program, positions: readonly Position[]): Stop {
  const [{ node, calls }] = positions;
  const parts = new Map(positions.map(({ path }) => [path.join(), path.map((key) => nameOf(tables.keys, key))]));
  return {
    node: ids.of(node),
    parts: [...parts.values()],
    isAtom: positions.every(({ isAtom }) => isAtom),
    calls: calls.map(({ link, node, instances }) => ({
      node: ids.of(node),
      callee: ids.ofFunction(tables.links.callee[link]),
      instances,
    })),
    instances: [...new Set(positions.flatMap(({ instances }) => instances))],
    graph: digestOf(tables),
  };
}

/** None if the node has gone. A part or a call that has gone only widens what is followed. */
export function positionsOf(program: Program, stop: Stop): Position[] {
  const { tables, snapshot } = program;
  const node = snapshot.ids.find(stop.node);
  if (node === undefined) return [];
  const stepper = snapshot.engine.stepper("downstream");
  const instancesAt = (at: number, saved: readonly number[]): readonly number[] =>
    stop.graph === digestOf(tables) ? saved : stepper.start({ node: at, path: [] }).instances;
  const calls: OpenCall[] = [];
  for (const saved of stop.calls.toReversed()) {
    const from = snapshot.ids.find(saved.node);
    const link = from === undefined ? undefined : linkAt(program, from, saved.callee);
    if (from === undefined || link === undefined) break;
    calls.unshift({ link, node: from, instances: instancesAt(from, saved.instances) });
  }
  const instances = instancesAt(node, stop.instances);
  return stop.parts.map((part) => ({
    node,
    path: keysNamed(tables.keys, part),
    isAtom: stop.isAtom,
    instances,
    calls,
  }));
}

function linkAt({ tables: { edges, links }, snapshot }: Program, node: number, callee: string): number | undefined {
  const { outStart, outEdges, inStart, inEdges } = snapshot.engine.adjacency;
  return [
    ...outEdges.subarray(outStart[node], outStart[node + 1]),
    ...inEdges.subarray(inStart[node], inStart[node + 1]),
  ]
    .map((edge) => edges.link[edge])
    .find((link) => link !== NONE && snapshot.ids.ofFunction(links.callee[link]) === callee);
}

function nameOf(keys: Keys, key: Key): string {
  const info = keys.info(key);
  return `${info.family}${"loose" in info && info.loose ? "?" : ""}${info.punned ? "!" : ""} ${keys.text(key)}`;
}

/** As far as the graph has them. */
function keysNamed(keys: Keys, names: readonly string[]): Key[] {
  const found = names.map((name) => {
    // Queries make positions as they need them, so another process may not have this one yet.
    const [, index] = /^position \[(\d{1,3})\]$/.exec(name) ?? [];
    if (index) return keys.position(Number(index));
    return keys.all.findIndex(({ family }, key) => name.startsWith(family) && nameOf(keys, key) === name);
  });
  return found.includes(-1) ? found.slice(0, found.indexOf(-1)) : found;
}
