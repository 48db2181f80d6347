/** Shows a path through the graph in few words: one item for each line of code that it passes. */

import { CONFIDENCES, EDGE_OP_NAMES, type Location, NONE, planeOf, spanLocation } from "@dtg/core";
import type { Item } from "../ask/capability.ts";
import { placeOf } from "./places.ts";
import type { Program } from "./program.ts";
import { runtimeSteps } from "./runs.ts";
import type { TestView } from "./test-view.ts";

export function edgeLocation(program: Program, edge: number): Location {
  const { edges } = program.tables;
  return edges.span[edge] === NONE
    ? program.stateLocation(edges.to[edge])
    : spanLocation(program.tables, edges.span[edge]);
}

/** `python→c`, if the edge crosses between languages. */
export function crossingOf(program: Program, edge: number): string | undefined {
  const { edges, nodes } = program.tables;
  if (planeOf(program.tables, edge) !== "ffi") return undefined;
  return [edges.from[edge], edges.to[edge]].map((node) => program.languageOf(nodes.function[node])).join("→");
}

/** The steps at which a variable only goes on holding the value are left out. */
export function pathItems(program: Program, path: readonly number[], view?: TestView): Item[] {
  const { edges } = program.tables;
  const lines: number[][] = [];
  for (const edge of path) {
    if (["keep", "merge"].includes(EDGE_OP_NAMES[edges.op[edge]])) continue;
    const last = lines.at(-1);
    const isSameLine = last && placeOf(edgeLocation(program, last[0])) === placeOf(edgeLocation(program, edge));
    if (isSameLine && !(crossingOf(program, edge) && last.some((other) => crossingOf(program, other)))) last.push(edge);
    else lines.push([edge]);
  }
  return lines.map((own) => {
    const location = edgeLocation(program, own[0]);
    const reached = own.map((edge) => program.stateName(edges.to[edge]));
    const crossing = own.map((edge) => crossingOf(program, edge)).find(Boolean);
    const isGuessed = own.some((edge) => CONFIDENCES[edges.confidence[edge]] === "guessed");
    return {
      at: placeOf(location),
      text: program.code(location),
      to: reached.findLast((name) => !name.endsWith(">")) ?? reached[reached.length - 1],
      ...(crossing && { crossing }),
      ...(isGuessed && { guessed: true }),
      ...runtimeSteps(program, own),
      ...view?.mark(own),
    };
  });
}
