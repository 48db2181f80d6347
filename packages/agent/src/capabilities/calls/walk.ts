/** Searches of the call graph. A step is a call, or the handing of a function to outside code that may call it. */
import { addTo, CONFIDENCES, type Gap, LINK_KINDS, spanLocation, type Verdict } from "@dtg/core";
import type { Item } from "../../ask/capability.ts";
import { type Call, callGraphOf } from "../../program/call-graph.ts";
import { functionLabel } from "../../program/functions.ts";
import { byPlace, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";

export type Towards = "callees" | "callers";

export const GUESSED = { type: "boolean", default: true, about: "also follow guessed calls" } as const;

/** The search for further chains stops after this many steps. The shortest is always found. */
const MOST_STEPS = 200_000;

export const isGuessed = ({ confidence }: Call): boolean => confidence === "guessed";

export const farEnd = (call: Call, towards: Towards): number => (towards === "callees" ? call.callee : call.caller);

function handedOf({ tables }: Program): Record<Towards, Map<number, Call[]>> {
  const { links } = tables;
  const distinct = new Map<string, Call>();
  for (let link = 0; link < links.count; link++) {
    if (LINK_KINDS[links.kind[link]] !== "handed") continue;
    const [caller, callee, site] = [links.caller[link], links.callee[link], spanLocation(tables, links.span[link])];
    const confidence = CONFIDENCES[links.confidence[link]];
    distinct.set(`${caller} ${callee} ${placeOf(site)}`, { caller, callee, site, confidence, link });
  }
  const handed = { callees: new Map<number, Call[]>(), callers: new Map<number, Call[]>() };
  for (const call of [...distinct.values()].sort((a, b) => byPlace(a.site, b.site))) {
    addTo(handed.callees, call.caller, call);
    addTo(handed.callers, call.callee, call);
  }
  return handed;
}

/** The calls that are not guessed come first, each kind in source order. */
export function stepsOf(program: Program, row: number, towards: Towards, guessed = true): Call[] {
  const graph = program.index(callGraphOf);
  const calls = towards === "callees" ? graph.from(row) : graph.to(row);
  const steps = [...calls, ...(program.index(handedOf)[towards].get(row) ?? [])];
  return [...steps.filter((call) => !isGuessed(call)), ...(guessed ? steps.filter(isGuessed) : [])];
}

export interface Reached {
  readonly depth: number;
  /** The last step of a shortest way to it. The start has none. */
  readonly via?: Call;
  /** No way to it is without a guess. */
  readonly guessed: boolean;
}

function breadthFirst(program: Program, start: number, towards: Towards, guessed: boolean): Map<number, Reached> {
  const reached = new Map<number, Reached>([[start, { depth: 0, guessed: false }]]);
  for (const [row, { depth }] of reached) {
    for (const via of stepsOf(program, row, towards, guessed))
      if (!reached.has(farEnd(via, towards))) reached.set(farEnd(via, towards), { depth: depth + 1, via, guessed });
  }
  return reached;
}

/** All that a function leads to, itself first, the nearest next, and last what only a guess leads to. */
export function reach(program: Program, start: number, towards: Towards, guessed: boolean): Map<number, Reached> {
  const all = breadthFirst(program, start, towards, false);
  if (guessed)
    for (const [row, way] of breadthFirst(program, start, towards, true)) if (!all.has(row)) all.set(row, way);
  return all;
}

/**
 * Up to `count` chains, the shortest first, that pass no function twice. They have guesses only if all chains do. From a
 * function to itself they are the cycles through at least one other, unless `direct` allows a call of itself.
 */
export function shortestChains(
  program: Program,
  from: number,
  to: number,
  { count = 1, guessed = true, direct = true } = {},
): Call[][] {
  const sure = chainsBy(program, from, to, { count, guessed: false, direct });
  return sure.length > 0 || !guessed ? sure : chainsBy(program, from, to, { count, guessed, direct });
}

/** A* over partial chains, with each function's distance from the end as the estimate. */
function chainsBy(
  program: Program,
  from: number,
  to: number,
  { count, guessed, direct }: { count: number; guessed: boolean; direct: boolean },
): Call[][] {
  const toEnd = breadthFirst(program, to, "callers", guessed);
  const found: Call[][] = [];
  const byLength: Call[][][] = [[[]]];
  for (let steps = 0; found.length < count && (steps < MOST_STEPS || found.length === 0); steps++) {
    const chain = byLength.find((chains) => chains?.length > 0)?.pop();
    if (!chain) break;
    const last = chain.at(-1)?.callee ?? from;
    if (chain.length > 0 && last === to) {
      found.push(chain);
      continue;
    }
    const passed = new Set([from, ...chain.map(({ callee }) => callee)]);
    if (direct || chain.length > 0) passed.delete(to);
    const onward = stepsOf(program, last, "callees", guessed).filter(({ callee }) => {
      const isNew = !passed.has(callee) && toEnd.has(callee);
      passed.add(callee);
      return isNew;
    });
    for (const call of onward.reverse()) {
      const length = chain.length + 1 + (toEnd.get(call.callee) as Reached).depth;
      byLength[length] ??= [];
      byLength[length].push([...chain, call]);
    }
  }
  return found;
}

/** Where those functions may call, or be called by, more than the graph shows. */
export function hiddenFrom(program: Program, rows: Iterable<number>, towards: Towards): Gap[] {
  const graph = program.index(callGraphOf);
  return [...rows].flatMap((row) => (towards === "callees" ? graph.hiddenCallees(row) : graph.hiddenCallers(row)));
}

/** For a chain that was not found: what could hide one. Gaps that are known to be able to lead to the end go first. */
export function missingChain(program: Program, from: number, to: number): { verdict: Verdict; gaps: Gap[] } {
  const ahead = reach(program, from, "callees", true);
  const hidden = hiddenFrom(program, ahead.keys(), "callees");
  const entrances = hiddenFrom(program, reach(program, to, "callers", true).keys(), "callers");
  const likely = new Set(entrances.map(({ location }) => placeOf(location)));
  const isLikely = ({ location }: Gap): number => Number(likely.has(placeOf(location)));
  const gaps = hidden.toSorted((a, b) => isLikely(b) - isLikely(a));
  return { verdict: gaps.length > 0 ? "unknown" : "none", gaps };
}

export const callScope = (guessed: boolean): string =>
  `calls and callbacks in all languages, ${guessed ? "guessed ones too" : "without guessed ones"}`;

/** The marks that say how far a step can be trusted, and whether it changes language. */
export function marksOf(program: Program, call: Call): Record<string, string | boolean> {
  const languages = [call.caller, call.callee].map((row) => program.languageOf(row));
  return {
    ...(languages[0] !== languages[1] && { crossing: languages.join("→") }),
    ...(LINK_KINDS[program.tables.links.kind[call.link]] === "handed" && { callback: true }),
    ...(isGuessed(call) && { guessed: true }),
    ...(call.link >= (program.tables.overlay?.firstLink ?? Infinity) && { runtime: true }),
  };
}

/** The line of a call, with the function at one of its ends. */
export function callItem(program: Program, call: Call, towards: Towards = "callees"): Item {
  return {
    at: placeOf(call.site),
    text: program.code(call.site),
    [towards === "callees" ? "calls" : "in"]: functionLabel(program, farEnd(call, towards)),
    ...marksOf(program, call),
  };
}
