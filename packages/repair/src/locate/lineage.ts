/** Follows the values that a report names, to where they go and come from under other names. */
import { type Direction, DtgError, type EdgeRecord, type NodeRecord } from "@dtg/sdk";
import { lastSegment } from "../naming.ts";
import type { Codebase, Unit } from "./codebase.ts";
import { type Signal, Strongest } from "./signal.ts";
import type { Evidence } from "./suspect.ts";

/** Edges of one lineage. The nearest come first, and far ones say little. */
const MOST_EDGES = 400;
const SEARCH_BUDGET = 20_000;
/** What is left of a value's worth with each function that it passes into. */
const FADE = 0.7;

export interface Value {
  readonly states: readonly NodeRecord[];
  /** At most 1. */
  readonly worth: number;
  start(state: NodeRecord): readonly Evidence[];
}

interface Arrival {
  readonly unit: Unit | undefined;
  readonly hops: number;
  path(): readonly Evidence[];
}

export const stateLine = ({ metadata }: NodeRecord): { file: string; line: number } => ({
  file: metadata.file ?? "",
  line: metadata.span?.line ?? 0,
});

/** None if the selector is malformed, as a word of a report may be. */
export function statesOf({ graph }: Codebase, selector: string): NodeRecord[] {
  try {
    return graph.select(selector);
  } catch (error) {
    if (error instanceof DtgError && error.code === "bad-selector") return [];
    throw error;
  }
}

export function lineageSignal(
  codebase: Codebase,
  values: readonly Value[],
  direction: Direction,
  test?: readonly string[],
): Signal {
  const best = new Strongest(codebase.units);
  const sums = new Float64Array(codebase.units.length);
  for (const value of values) {
    const reached = follow(codebase, value, direction, test);
    for (const [unit, { hops, path }] of reached) {
      const worth = (value.worth * FADE ** hops) / reached.size ** 0.25;
      best.offer(unit, worth, path);
      sums[unit.index] += worth;
    }
  }
  return { values: sums.map((sum) => 1 - Math.exp(-2 * sum)), explain: (unit) => best.explain(unit) };
}

function follow(codebase: Codebase, value: Value, direction: Direction, test?: readonly string[]): Map<Unit, Arrival> {
  const of = value.states.map(({ id }) => id);
  const page = codebase.graph.lineage({ of, direction, test, limit: MOST_EDGES, budget: SEARCH_BUDGET });
  const nodes = new Map(page.nodes.map((node) => [node.id, node]));
  const arrivals = new Map<string, Arrival>(
    value.states.map((state) => [
      state.id,
      { unit: codebase.unitAt(stateLine(state)), hops: 0, path: () => value.start(state) },
    ]),
  );
  const reached = new Map<Unit, Arrival>();
  for (const edge of page.edges) {
    const [near, far] = direction === "downstream" ? [edge.from, edge.to] : [edge.to, edge.from];
    const [before, node] = [arrivals.get(near), nodes.get(far)];
    if (!before || !node || arrivals.has(far)) continue;
    // A field that many functions share belongs to none of them.
    const unit = node.metadata.function === null ? undefined : codebase.unitAt(stateLine(node));
    if (!unit || unit === before.unit) {
      arrivals.set(far, before);
      continue;
    }
    const arrival = {
      unit,
      hops: before.hops + 1,
      path: () => [...before.path(), stepInto(unit, node, edge, direction)],
    };
    arrivals.set(far, arrival);
    if (!reached.has(unit)) reached.set(unit, arrival);
  }
  return reached;
}

function stepInto(unit: Unit, node: NodeRecord, edge: EdgeRecord, direction: Direction): Evidence {
  const { file, line } = stateLine(node);
  const name = node.name.endsWith(">") ? "" : ` as ${lastSegment(node.name)}`;
  const text = `the value ${direction === "downstream" ? "reaches" : "comes from"} ${unit.name}${name}`;
  return { kind: edge.plane === "ffi" ? "crossing" : "data", at: `${file}:${line}`, text };
}
