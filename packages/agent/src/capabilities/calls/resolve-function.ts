import { addTo, endsAtDot, type Gap, NONE } from "@dtg/core";
import { capability, type Finding, type Item } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { type CallSite, callSitesOf } from "../../program/call-sites.ts";
import { boundNames, functionLabel } from "../../program/functions.ts";
import { counted, holdsLine, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionsNamed, resolveFunction, resolveLine } from "../../program/resolve.ts";

/** These run to find what a name stands for, and are worth giving only if nothing else is known. */
const LOOKS_UP = /\.__getattr(?:ibute)?__$/;

export const resolveFunctionName = capability({
  name: "resolve-function",
  group: "calls",
  means: "The definitions that a name stands for, through imports, aliases, classes and bindings to C.",
  useWhen: "You see a name being called, and need the code that runs. For part of a name use find-function.",
  proves:
    "With `at`: the call there can run each, unless marked guessed. Without: each is defined or called by that name.",
  doesNotProve: "Which of several runs in a given case.",
  parameters: {
    name: { type: "text", required: true, about: "as it is defined, bound or written in a call" },
    at: { type: "text", about: "the FILE:LINE of a call, to resolve the name as it is used there" },
  },
  run(program, { name: written, at }) {
    const name = written.trim().replace(/\(\)$/, "");
    const sites = program.index(callSitesOf);
    if (at) {
      const calls = sites.resolve(`${name}@${placeOf(resolveLine(program, at))}`);
      return finding(program, name, `the call at ${placeOf(calls[0].location)}`, [], calls);
    }
    const bound = [...program.tables.functions.keys()].filter((row) =>
      boundNames(program, row).some((alias) => endsAtDot(alias, name)),
    );
    const defined = [...new Set([...functionsNamed(program, name), ...bound])];
    const calls = sites.named(name);
    // For its error, which offers near matches.
    if (defined.length + calls.length === 0) resolveFunction(program, name);
    return finding(
      program,
      name,
      `definitions, bindings and ${counted(calls.length, "call")} of that name`,
      defined,
      calls,
    );
  },
});

function finding(
  program: Program,
  name: string,
  scope: string,
  defined: readonly number[],
  calls: readonly CallSite[],
): Finding {
  const guesses = new Map<number, boolean>(defined.map((row) => [row, false]));
  const outside = new Map<string, CallSite[]>();
  for (const call of calls) {
    const targets = call.targets.filter(({ callee }) => !LOOKS_UP.test(program.functionName(callee)));
    for (const { callee, confidence } of targets.length > 0 ? targets : call.targets)
      guesses.set(callee, (guesses.get(callee) ?? true) && confidence === "guessed");
    if (call.targets.length === 0 && call.resolution !== "unresolved")
      addTo(outside, call.names[0] || call.written, call);
  }
  const definitions = [...guesses]
    .sort(([, a], [, b]) => Number(a) - Number(b))
    .map(([row, guessed]): Item => {
      const as = boundNames(program, row);
      const at = placeOf(program.functionLocation(row));
      return { at, text: functionLabel(program, row), ...(as.length > 0 && { as }), ...(guessed && { guessed }) };
    });
  // A class with no constructor of its own is such a name too.
  const others = [...outside].map(([text, [first]]): Item => ({ at: placeOf(first.location), text, noSource: true }));
  const items = [...definitions, ...others];
  const gaps = calls.flatMap((call) => gapsAt(program, call));
  const meaning =
    items.length === 1
      ? `${items[0].guessed ? "is guessed to be" : "is"} ${items[0].text}`
      : `may be ${items.length} functions`;
  return {
    verdict: items.length > 0 ? "found" : "unknown",
    summary: items.length > 0 ? `${name} ${meaning}` : `what ${name} stands for is not known`,
    scope,
    items,
    gaps,
  };
}

function gapsAt(program: Program, { caller, location, resolution }: CallSite): Gap[] {
  if (caller === NONE || resolution !== "unresolved") return [];
  return program
    .index(callGraphOf)
    .hiddenCallees(caller)
    .filter((gap) => holdsLine(location, gap.location.line));
}
