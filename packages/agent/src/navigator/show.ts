/** Puts a view into words. */
import { CONFIDENCES, type Direction, NODE_KINDS, type Position, spanLocation } from "@dtg/core";
import type { Finding, Item } from "../ask/capability.ts";
import { clipped } from "../ask/tokens.ts";
import { isStorage } from "../program/carried.ts";
import { type Neighbour, stepLocation } from "../program/neighbours.ts";
import { counted, placeOf } from "../program/places.ts";
import type { Program } from "../program/program.ts";
import { runtimeSteps } from "../program/runs.ts";
import { isNamed } from "../program/states.ts";
import { crossingOf } from "../program/steps.ts";
import type { Annotations } from "./annotations.ts";
import type { NavigatorState } from "./state.ts";
import type { View } from "./walk.ts";

/** Enough to know the line; read-transformation has the rest. */
const CODE_LENGTH = 72;
const MOST_PARTS = 2;
/** In place of a name, where a lineage stops at a state that has none. */
const ENDS = { downstream: "(used)", upstream: "(made)" };

/** A state's name, with the parts of it that are followed. */
export function nameOf(program: Program, positions: readonly Position[]): string {
  const { keys } = program.tables;
  const skipped = positions[0].path.length > 0 && isStorage(program, positions[0].node) ? 1 : 0;
  // What follows a key that has no name in the source would mean nothing to a reader.
  const written = (path: readonly number[]): string => {
    const texts = path.slice(skipped).map((key) => keys.text(key));
    const unnamed = texts.findIndex((text) => text.startsWith("#"));
    return texts.slice(0, unnamed < 0 ? undefined : unnamed).join("");
  };
  const parts = [...new Set(positions.map(({ path }) => written(path)))];
  const name = program.stateName(positions[0].node);
  if (parts.includes("")) return name;
  if (parts.length === 1) return name + parts[0];
  return `${name}{${parts.slice(0, MOST_PARTS).join(", ")}${parts.length > MOST_PARTS ? ", …" : ""}}`;
}

export const goneNotice = (id: string): string => `${id} is no longer there, as the code has changed`;

export function show(
  program: Program,
  state: NavigatorState,
  view: View,
  notes: Annotations,
  notice?: string,
): Finding {
  const { neighbours, here } = view;
  const { direction, radius, hypothesis, choosing, current } = state;
  const numbers = new Map(neighbours.map((one, index) => [one, index + 1]));
  const visited = new Set(state.visited);
  const items = neighbours.map((one): Item => {
    return {
      ...stepItem(program, one, numbers.get(one) ?? 0, direction),
      ...view.tests?.mark(one.edges),
      ...(one.after && { after: numbers.get(one.after) }),
      ...(visited.has(program.snapshot.ids.of(one.node)) && { visited: true }),
      ...notes.ofEdges(one.edges),
      ...notes.ofNode(one.node),
    };
  });
  const where = (): string => {
    if (choosing !== null) return `${choosing} names ${counted(items.length, "state")}; navigate to one by its number`;
    if (!current) return "nowhere yet; navigate to a selector, such as param:FUNCTION.NAME";
    if (here.length === 0) return `${goneNotice(current.node)}; navigate to a selector, or back`;
    const place = placeOf(program.stateLocation(here[0].node));
    return `at ${nameOf(program, here)} (${place}), ${counted(items.length, "state")} ${direction}`;
  };
  const call = here[0]?.calls.at(-1);
  const collapsed = state.collapsed.functions.length + state.collapsed.modules.length;
  const scope = [
    here.length > 0 ? `${counted(radius, "step")} of data` : "no search",
    call && `within the call at ${placeOf(callSite(program, call))}`,
    collapsed > 0 && `${collapsed} collapsed`,
  ];
  const finding = {
    summary: [notice, where(), hypothesis && `hypothesis: ${hypothesis}`].filter(Boolean).join("; "),
    scope: scope.filter(Boolean).join(", "),
    items,
    gaps: [...notes.gaps, ...view.gaps],
  };
  return view.tests?.qualify(finding, here) ?? finding;
}

function callSite(program: Program, { link, node }: Position["calls"][number]) {
  const span = program.tables.links.span[link];
  return span < 0 ? program.stateLocation(node) : spanLocation(program.tables, span);
}

function stepItem(program: Program, neighbour: Neighbour, number: number, direction: Direction): Item {
  const { node, positions, edges: crossed, isEnd, collapsed } = neighbour;
  const { edges, links, nodes } = program.tables;
  const isChoice = crossed.length === 0;
  const location = stepLocation(program, neighbour, direction);
  const code = clipped(program.code(location), CODE_LENGTH);
  const name = isNamed(program, node) || isChoice || !code ? nameOf(program, positions) : ENDS[direction];
  const crossing = [...new Set(crossed.flatMap((one) => crossingOf(program, one) ?? []))];
  const through = collapsed.map((entry) => program.functionName(links.callee[edges.link[entry]]));
  return {
    at: placeOf(location),
    text: `#${number} ${name}${code && `: ${code}`}`,
    ...(isChoice && { kind: NODE_KINDS[nodes.kind[node]] }),
    ...(crossing.length > 0 && { crossing }),
    ...(through.length > 0 && { [isEnd && crossed.at(-1) === collapsed.at(-1) ? "endsIn" : "through"]: through }),
    ...(crossed.some((one) => CONFIDENCES[edges.confidence[one]] === "guessed") && { guessed: true }),
    ...runtimeSteps(program, crossed),
  };
}
