import { components, type Gap, NONE } from "@dtg/core";
import { capability, type Finding, FUNCTION, type Item } from "../../ask/capability.ts";
import type { Call } from "../../program/call-graph.ts";
import { controlFlowOf } from "../../program/control-flow.ts";
import { functionLabel } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { describeChain } from "./chains.ts";
import { callItem, callScope, hiddenFrom, isGuessed, missingChain, shortestChains, stepsOf } from "./walk.ts";

const ONE_OR_ALL = { function: { type: "text", about: `${FUNCTION.about}; without it, all` } } as const;
/** Of a large group, enough to tell what it is. */
const MEMBERS_SHOWN = 5;

export const selfRecursion = capability({
  name: "self-recursion",
  group: "calls",
  means: "The calls by which a function calls itself directly, with the conditions over each.",
  useWhen: "You suspect unbounded recursion, or look for a base case.",
  proves: "found: the call can have its own function as target, unless marked guessed.",
  doesNotProve: "That the recursion ends or fails to. Cycles through other functions are mutual-recursion.",
  parameters: ONE_OR_ALL,
  run(program, { function: name }) {
    const rows = name ? [resolveFunction(program, name)] : [...program.tables.functions.keys()];
    const calls = rows.flatMap((row) => callsOfItself(program, row));
    const [sure, guesses] = [calls.filter((call) => !isGuessed(call)), calls.filter(isGuessed)];
    const scope = `the direct calls of ${name ? "one function" : "every function"}`;
    const subject = name ? program.functionName(rows[0]) : "any function";
    if (calls.length === 0)
      return noCycle(`direct call of itself in ${subject}`, scope, hiddenFrom(program, rows, "callees"));
    const functions = new Set(calls.map(({ caller }) => caller)).size;
    return {
      verdict: "found",
      summary: `${functions === 1 ? `${program.functionName(calls[0].caller)} calls itself` : `${functions} functions call themselves`} in ${describeChain(calls)}`,
      scope,
      items: [...sure, ...guesses].map((call) => guardedItem(program, call)),
    };
  },
});

export const mutualRecursion = capability({
  name: "mutual-recursion",
  group: "calls",
  means: "The shortest cycle of calls through a function and others; without one, each group that calls in a circle.",
  useWhen: "You suspect that a function is entered again while it runs, perhaps through another language.",
  proves: "found: the calls form a cycle, unless marked guessed. none: no cycle exists.",
  doesNotProve: "That any run goes round it: conditions and receivers are not weighed along the cycle.",
  parameters: ONE_OR_ALL,
  run: (program, { function: name }) =>
    name ? cycleThrough(program, resolveFunction(program, name)) : allCycles(program),
});

/** The surest of each line. */
function callsOfItself(program: Program, row: number): Call[] {
  const calls = stepsOf(program, row, "callees").filter(({ callee }) => callee === row);
  return calls.filter((call, at) => calls.findIndex(({ site }) => site.line === call.site.line) === at);
}

function noCycle(what: string, scope: string, gaps: readonly Gap[]): Finding {
  return gaps.length > 0
    ? { verdict: "unknown", summary: `no ${what} was seen, but some calls are unresolved`, scope, items: [], gaps }
    : { verdict: "none", summary: `there is no ${what}`, scope, items: [] };
}

function guardedItem(program: Program, call: Call): Item {
  const flow = controlFlowOf(program, call.caller);
  const result = program.tables.links.result[call.link];
  const block = result === NONE ? flow.blocksAt(call.site)[0] : flow.blockOfState(result);
  const when = block !== undefined && block !== NONE ? flow.conditions(block).map(({ text }) => text) : [];
  return { ...callItem(program, call, "callers"), ...(when.length > 0 && { when }) };
}

function cycleThrough(program: Program, row: number): Finding {
  const name = program.functionName(row);
  const [cycle] = shortestChains(program, row, row, { direct: false });
  const scope = callScope(true);
  if (!cycle) return noCycle(`cycle through ${name} and another function`, scope, missingChain(program, row, row).gaps);
  const items = cycle.map((call) => callItem(program, call));
  return { verdict: "found", summary: `${name} comes back to itself in ${describeChain(cycle)}`, scope, items };
}

function groupsOf(program: Program, guessed: boolean): number[][] {
  const callees = program.tables.functions.map((_, row) =>
    stepsOf(program, row, "callees", guessed).map(({ callee }) => callee),
  );
  const groups = components(callees).filter(({ length }) => length > 1);
  return groups.map((group) => group.sort((a, b) => a - b)).sort((a, b) => b.length - a.length || a[0] - b[0]);
}

function allCycles(program: Program): Finding {
  const sure = groupsOf(program, false);
  const known = new Set(sure.map(String));
  const members = new Set(sure.flat());
  // Those that a guess adds to a group are what is new about it.
  const guesses = groupsOf(program, true)
    .filter((group) => !known.has(String(group)))
    .map((group) => group.sort((a, b) => Number(members.has(a)) - Number(members.has(b))));
  const scope = `${callScope(true)}; pass a member for its shortest cycle`;
  if (sure.length + guesses.length === 0)
    return noCycle(
      "cycle through several functions",
      scope,
      hiddenFrom(program, program.tables.functions.keys(), "callees"),
    );
  const itemOf = (group: readonly number[]): Item => {
    const names = group.slice(0, MEMBERS_SHOWN).map((row) => functionLabel(program, row));
    const text = [...names, ...(group.length > names.length ? ["…"] : [])].join(", ");
    return { at: placeOf(program.functionLocation(group[0])), text, size: group.length };
  };
  return {
    verdict: "found",
    summary: `${counted(sure.length, "group")} of functions that call each other${guesses.length > 0 ? `, and ${guesses.length} more by guessed calls` : ""}`,
    scope,
    items: [...sure.map(itemOf), ...guesses.map((group) => ({ ...itemOf(group), guessed: true }))],
  };
}
