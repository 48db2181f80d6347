import { capability, type Finding, FUNCTION } from "../../ask/capability.ts";
import type { Call } from "../../program/call-graph.ts";
import { functionLabel } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { callItem, callScope, GUESSED, hiddenFrom, isGuessed, missingChain, reach, shortestChains } from "./walk.ts";

export const callChain = capability({
  name: "call-chain",
  group: "calls",
  means: "The shortest chains of calls from one function to another, call by call.",
  useWhen: "You want to see how control gets from one function to another, across languages too.",
  proves: "found: each call is in the code, unless marked guessed. none: no chain exists.",
  doesNotProve: "That any run takes the chain, or that data flows along it.",
  parameters: {
    from: FUNCTION,
    to: FUNCTION,
    chains: { type: "integer", default: 3, most: 50, about: "the most chains to give" },
    guessed: GUESSED,
  },
  run(program, { from, to, chains, guessed }) {
    return chainFinding(program, resolveFunction(program, from), resolveFunction(program, to), chains, guessed);
  },
});

export const reachability = capability({
  name: "reachability",
  group: "calls",
  means: "Whether a function can lead to another through any number of calls; without `to`, all that it can lead to.",
  useWhen: "You ask what can run as a result of a call, and one hop is not enough.",
  proves: "found: a chain of calls exists. none: none does, and no call on the way is unresolved.",
  doesNotProve: "That any run gets there: conditions are not weighed.",
  parameters: { from: FUNCTION, to: { type: "text", about: FUNCTION.about }, guessed: GUESSED },
  run(program, { from, to, guessed }) {
    const start = resolveFunction(program, from);
    if (to) return chainFinding(program, start, resolveFunction(program, to), 1, guessed);
    const reached = reach(program, start, "callees", guessed);
    const others = [...reached].slice(1);
    const guesses = others.filter(([, way]) => way.guessed).length;
    return {
      summary: `${program.functionName(start)} reaches ${counted(others.length, "other function")}${guesses > 0 ? `, ${guesses} only by a guessed call` : ""}`,
      scope: callScope(guessed),
      items: others.map(([row, way]) => ({
        at: placeOf(program.functionLocation(row)),
        text: functionLabel(program, row),
        depth: way.depth,
        ...(way.guessed && { guessed: true }),
      })),
      gaps: hiddenFrom(program, reached.keys(), "callees"),
    };
  },
});

/** `2 calls, 1 of them guessed` */
export function describeChain(chain: readonly Call[]): string {
  const guesses = chain.filter(isGuessed).length;
  return `${counted(chain.length, "call")}${guesses > 0 ? `, ${guesses} of them guessed` : ""}`;
}

function chainFinding(program: Program, from: number, to: number, count: number, guessed: boolean): Finding {
  const [start, end] = [program.functionName(from), program.functionName(to)];
  const chains = shortestChains(program, from, to, { count, guessed });
  const scope = callScope(guessed);
  if (chains.length === 0) {
    if (!guessed && shortestChains(program, from, to).length > 0)
      return { verdict: "unknown", summary: `${start} reaches ${end} only by a guessed call`, scope, items: [] };
    const { verdict, gaps } = missingChain(program, from, to);
    const verb = verdict === "none" ? "does not reach" : "was not seen to reach";
    return { verdict, summary: `${start} ${verb} ${end}`, scope, items: [], gaps };
  }
  const shown = chains.length > 1 ? `; the ${chains.length} shortest chains follow` : "";
  return {
    verdict: "found",
    summary: `${start} reaches ${end} in ${describeChain(chains[0])}${shown}`,
    scope: `${scope}; guesses only if every chain needs one`,
    items: chains.flatMap((chain, at) =>
      chain.map((call) => ({ ...callItem(program, call), ...(chains.length > 1 && { chain: at + 1 }) })),
    ),
  };
}
