import { addTo } from "@dtg/core";
import { capability, FUNCTION, type Item } from "../../ask/capability.ts";
import type { Call } from "../../program/call-graph.ts";
import { callSitesOf } from "../../program/call-sites.ts";
import { functionLabel, isTopLevel } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { LIMIT } from "../../search/capability.ts";
import { callItem, callScope, farEnd, hiddenFrom, stepsOf, type Towards } from "./walk.ts";

const BOTH = ["callers", "callees"] as const;
/** So many of each side come first, so that one page shows both. */
const LEADING = 5;

export const callersCallees = capability({
  name: "callers-callees",
  group: "calls",
  means: "The functions that call a function, and those that it calls, each at its line.",
  useWhen: "You need one hop of the call graph. For more hops use reachability or call-chain.",
  proves: "Each call is in the code and can have that target, unless marked guessed.",
  doesNotProve: "That nothing else calls it: a library's users, and calls listed as gaps, may.",
  parameters: {
    function: FUNCTION,
    direction: { type: "choice", choices: ["both", ...BOTH], default: "both", about: "which side to list" },
  },
  run(program, { function: name, direction }) {
    const row = resolveFunction(program, name);
    const sides = direction === "both" ? BOTH : [direction];
    const outside = sides.includes("callees") ? outsideCalls(program, row) : [];
    const lists = sides.map((towards) => siteItems(program, row, towards));
    const calls = [...lists.flatMap((list) => list.slice(0, LEADING)), ...lists.flatMap((list) => list.slice(LEADING))];
    const counts = sides.map((towards) => describeFan(program, row, towards)).join(" and ");
    return {
      summary: `${program.functionName(row)} has ${counts}`,
      scope: `one hop of ${callScope(true)}; "in" names a caller, "calls" a callee`,
      items: [...calls, ...outside],
      gaps: sides.flatMap((towards) => hiddenFrom(program, [row], towards)),
    };
  },
});

export const fanInOut = capability({
  name: "fan-in-out",
  group: "calls",
  means: "How many functions call a function and how many it calls; without one, the functions with the most.",
  useWhen: "You look for hubs, or weigh how far a change to a function would spread.",
  proves: "The numbers of distinct functions with source, by calls that are not guessed.",
  doesNotProve: "How often anything runs. Outside code and unresolved calls are not counted.",
  parameters: {
    function: { type: "text", about: FUNCTION.about },
    by: { type: "choice", choices: ["in", "out"], default: "in", about: "what to rank by" },
    limit: LIMIT,
  },
  run(program, { function: name, by, limit }) {
    const scope = "distinct functions with source, one hop away; guessed calls are counted apart";
    const fans = program.index(fansOf);
    if (name) {
      const row = resolveFunction(program, name);
      const above = fans.filter((other) => other[by] > fans[row][by]).length;
      return {
        summary: `${program.functionName(row)} has ${BOTH.map((side) => describeFan(program, row, side)).join(" and ")}; ${above} of ${fans.length} functions have a greater fan-${by}`,
        scope,
        items: [fanItem(program, fans[row])],
        gaps: BOTH.flatMap((towards) => hiddenFrom(program, [row], towards)),
      };
    }
    const hubs = fans.filter((fan) => fan[by] > 0 && !isTopLevel(program, fan.row)).sort((a, b) => b[by] - a[by]);
    return {
      summary:
        hubs.length > 0
          ? `${program.functionName(hubs[0].row)} has the greatest fan-${by}, ${hubs[0][by]}`
          : `no function has a fan-${by} above 0`,
      scope,
      items: hubs.slice(0, limit).map((fan) => fanItem(program, fan)),
    };
  },
});

interface Fan {
  readonly row: number;
  readonly in: number;
  readonly out: number;
}

const fanOf = (program: Program, row: number, towards: Towards, guessed: boolean): number =>
  new Set(stepsOf(program, row, towards, guessed).map((call) => farEnd(call, towards))).size;

const fansOf = (program: Program): Fan[] =>
  program.tables.functions.map((_, row) => ({
    row,
    in: fanOf(program, row, "callers", false),
    out: fanOf(program, row, "callees", false),
  }));

function fanItem(program: Program, { row, ...counts }: Fan): Item {
  const guessedIn = fanOf(program, row, "callers", true) - counts.in;
  const guessedOut = fanOf(program, row, "callees", true) - counts.out;
  return {
    at: placeOf(program.functionLocation(row)),
    text: functionLabel(program, row),
    ...counts,
    ...(guessedIn > 0 && { guessedIn }),
    ...(guessedOut > 0 && { guessedOut }),
  };
}

function describeFan(program: Program, row: number, towards: Towards): string {
  const sure = fanOf(program, row, towards, false);
  const guesses = fanOf(program, row, towards, true) - sure;
  return `${counted(sure, towards.slice(0, -1))}${guesses > 0 ? ` (and ${guesses} guessed)` : ""}`;
}

/** One item for each function at the other end, at its first call, with the lines of the rest. */
function siteItems(program: Program, row: number, towards: Towards): Item[] {
  const byEnd = new Map<number, Call[]>();
  for (const call of stepsOf(program, row, towards)) addTo(byEnd, farEnd(call, towards), call);
  const written = program.index(callSpans);
  const items = [...byEnd.values()].map((calls): Item => {
    const isWritten = ({ link }: Call): boolean => written.has(program.tables.links.span[link]);
    const first = calls.find(isWritten) ?? calls[0];
    const lines = [...new Set(calls.map(({ site }) => site.line))].filter((line) => line !== first.site.line);
    return {
      ...callItem(program, first, towards),
      ...(!isWritten(first) && { implicit: true }),
      ...(lines.length > 0 && { alsoLines: lines.map(String) }),
    };
  });
  const rank = ({ guessed, implicit, crossing }: Item): number => (guessed ? 3 : implicit ? 2 : crossing ? 0 : 1);
  return items.sort((a, b) => rank(a) - rank(b));
}

/** A call elsewhere is implicit: a property or an operator runs it. */
const callSpans = ({ tables }: Program): Set<number> => new Set(tables.calls.span);

/** They have no place of their own, so one item names them all. */
function outsideCalls(program: Program, row: number): Item[] {
  const sites = program.index(callSitesOf).in(row);
  const outside = sites.filter(({ resolution }) => resolution === "modelled" || resolution === "outside");
  const names = [...new Set(outside.map(({ written, names }) => names[0] || written).filter(Boolean))];
  return names.length > 0 ? [{ at: placeOf(outside[0].location), text: "calls of outside code", outside: names }] : [];
}
