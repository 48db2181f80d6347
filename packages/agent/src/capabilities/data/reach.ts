/** Shows what a search with no goal has reached. */

import { type Arrival, CONFIDENCES, LIMITS, memo, NONE, type Spread } from "@dtg/core";
import type { Item } from "../../ask/capability.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { runtimeSteps } from "../../program/runs.ts";
import { isNamed, opOf } from "../../program/states.ts";
import { crossingOf, edgeLocation } from "../../program/steps.ts";
import type { TestView } from "../../program/test-view.ts";

/** The default gives more lines than anyone pages through, and is quick. */
export const BUDGET = {
  type: "integer",
  default: 20_000,
  most: LIMITS.searchBudget,
  about: "how many states the search may visit",
} as const;

export function isGuessed({ tables }: Program, path: readonly number[]): boolean {
  return path.some((edge) => CONFIDENCES[tables.edges.confidence[edge]] === "guessed");
}

/** The first arrival at each node. */
export function firstArrivals({ arrivals }: Spread): Arrival[] {
  const firsts = new Map<number, Arrival>();
  for (const arrival of arrivals) memo(firsts, arrival.node, () => arrival);
  return [...firsts.values()];
}

/** One item for each line on which the value takes a step, nearest first. `side` names the detail for its states. */
export function lineItems(program: Program, spread: Spread, side: "to" | "from", view?: TestView): Item[] {
  const lines = new Map<
    string,
    { text: string; states: number[]; isSure: boolean; crossing?: string; edges: number[] }
  >();
  for (const { node, witness } of firstArrivals(spread)) {
    const path = witness();
    const edge = path.at(-1);
    if (edge === undefined || ["keep", "merge"].includes(opOf(program, edge))) continue;
    const location = edgeLocation(program, edge);
    const line = memo(lines, placeOf(location), () => ({
      text: program.code(location),
      states: [],
      edges: [],
      isSure: false,
    }));
    line.states.push(node);
    line.isSure ||= !isGuessed(program, path);
    line.edges.push(edge);
    line.crossing ??= crossingOf(program, edge);
  }
  return [...lines].map(([at, { text, states, isSure, crossing, edges }]) => ({
    at,
    text,
    [side]: program.stateName(states.find((node) => isNamed(program, node)) ?? states[0]),
    ...(crossing && { crossing }),
    ...(!isSure && { guessed: true }),
    ...runtimeSteps(program, edges),
    ...view?.mark(edges),
  }));
}

/** Such as `12 lines in 3 functions`. */
export function extentOf(program: Program, spread: Spread, lines: number): string {
  const owners = new Set(spread.arrivals.map(({ node }) => program.tables.nodes.function[node]));
  owners.delete(NONE);
  return `${atLeast(spread)}${counted(lines, "line")} in ${counted(owners.size, "function")}`;
}

export const atLeast = ({ cutAt }: Spread): string => (cutAt === undefined ? "" : "at least ");
