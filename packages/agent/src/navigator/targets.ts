/** Finds the state or the edges that an action is about. */
import { DtgError, type Position } from "@dtg/core";
import type { Neighbour } from "../program/neighbours.ts";
import type { Program } from "../program/program.ts";
import { goneNotice } from "./show.ts";
import { positionsOf } from "./stops.ts";
import { numberIn, statesOf, type Walk } from "./walk.ts";

const EDGE_ID = /^e[0-9a-v]{15}$/;

/** `gone` says what an update has taken away. */
export type Target<T> = { readonly found: T; readonly gone?: undefined } | { readonly gone: string };

export const STATE = {
  type: "text",
  orNumber: true,
  about: "a selector or a number of the last view; the current state by default",
} as const;
export const EDGE = {
  type: "text",
  orNumber: true,
  about: "a number of the last view, for the step to it, or an edge's id",
} as const;

function listed(walk: Walk, program: Program, number: number): Target<Neighbour> {
  const found = walk.numbered(program, number);
  return found ? { found } : { gone: goneNotice(walk.state.listed[number - 1]) };
}

export function statesAt(
  walk: Walk,
  program: Program,
  text: string | undefined,
): Target<readonly (readonly Position[])[]> {
  if (text === undefined) {
    const { current } = walk.state;
    if (!current)
      throw new DtgError("usage", "there is no current state; pass 'state', or navigate to a selector first");
    const here = positionsOf(program, current);
    return here.length > 0 ? { found: [here] } : { gone: goneNotice(current.node) };
  }
  const number = numberIn(text);
  if (number === undefined) return { found: statesOf(program, text, true) };
  const target = listed(walk, program, number);
  return target.gone === undefined ? { found: [target.found.positions] } : target;
}

/** In the order in which the walk crosses them. */
export function edgesAt(walk: Walk, program: Program, text: string): Target<readonly number[]> {
  const number = numberIn(text);
  if (number !== undefined) {
    const target = listed(walk, program, number);
    if (target.gone !== undefined) return target;
    if (target.found.edges.length > 0) return { found: target.found.edges };
    throw new DtgError("usage", `number ${number} is a state to start at, and no step; navigate to it first`);
  }
  if (!EDGE_ID.test(text)) throw new DtgError("usage", `'${text}' is no edge; pass ${EDGE.about}`);
  const isIt = (edge: number): boolean => program.snapshot.records.edgeId(edge) === text;
  // An id is a digest, so it can only be compared with each edge's. It most likely comes from the view.
  const near = walk.view(program).neighbours.flatMap(({ edges }) => edges);
  const edge = near.find(isIt) ?? program.tables.edges.from.findIndex((_, row) => isIt(row));
  if (edge >= 0) return { found: [edge] };
  throw new DtgError("no-match", `no edge outside the call plane has the id ${text}; pass a number of the last view`);
}
