/** Follows an argument, or a function's result, with no target in mind. */

import { NONE } from "@dtg/core";
import { capability, FUNCTION } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { callSitesOf } from "../../program/call-sites.ts";
import { counted } from "../../program/places.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { kindOf, ownName, parametersOf, statesOf, whole } from "../../program/states.ts";
import { TEST_LIMITS, TestView } from "../../program/test-view.ts";
import { ARGUMENT, chosenArguments } from "./call-arguments.ts";
import { BUDGET, extentOf, lineItems } from "./reach.ts";
import { CALL, DIRECTION, few } from "./words.ts";

export const argumentFlow = capability({
  name: "argument-flow",
  group: "data",
  means: "The lines that an argument of a call reaches, through the callee and back, or those that it comes from.",
  useWhen: "You have a call, and want to know what becomes of one argument or what feeds it.",
  proves: "The code has a path of data between the argument and each line, with calls matched to returns.",
  doesNotProve: "That any run takes the path, or that nothing lies beyond a gap.",
  parameters: { call: CALL, argument: ARGUMENT, direction: DIRECTION, budget: BUDGET, ...TEST_LIMITS },
  run(program, { call, argument, direction, budget, ...limits }) {
    const view = new TestView(program, limits);
    const { engine, records } = program.snapshot;
    const chosen = chosenArguments(program, program.index(callSitesOf).resolve(call), argument);
    const starts = chosen.map(({ argument: { node } }) => whole(node));
    const isDown = direction === "downstream";
    const spread = engine.spread(starts, direction, { budget, staysInCall: isDown, admits: view.admits });
    const items = lineItems(program, spread, isDown ? "to" : "from", view);
    const results = new Set(chosen.map(({ site }) => site.result));
    const returns = isDown && spread.arrivals.some(({ node }) => results.has(node));
    const subject = few(chosen.map(({ argument: { text, position } }) => text || `#${position}`)).join(", ");
    const extent = extentOf(program, spread, items.length);
    const reach = `${isDown ? "reaches" : "comes from"} ${extent}${returns ? ", and the call's result" : ""}`;
    const alone = isDown ? "was not seen to go further" : "has no source but the call's own text";
    const finding = {
      summary: chosen.length === 0 ? `${call} has no arguments` : `${subject} ${items.length > 0 ? reach : alone}`,
      scope: isDown
        ? "the callee, what it calls and the rest of the caller, nearest first; not the caller's callers"
        : "the whole program, nearest first",
      items,
      gaps: records.gaps(spread),
    };
    return view.qualify(finding, starts);
  },
});

export const returnFlow = capability({
  name: "return-flow",
  group: "data",
  means: "The lines that a function's result reaches in its callers, or those that it is made from.",
  useWhen: "You want to know who depends on what a function returns, or which parameters it depends on.",
  proves: "The code has a path of data between the result and each line, with calls matched to returns.",
  doesNotProve: "That any run takes the path. Exceptions, and changes to arguments, are no part of the result.",
  parameters: { function: FUNCTION, direction: DIRECTION, budget: BUDGET, ...TEST_LIMITS },
  run(program, { function: wanted, direction, budget, ...limits }) {
    const view = new TestView(program, limits);
    const { engine, records } = program.snapshot;
    const owner = resolveFunction(program, wanted);
    const name = program.functionName(owner);
    const results = statesOf(program, owner)
      .filter((node) => kindOf(program, node) === "return")
      .map(whole);
    const isDown = direction === "downstream";
    const spread = engine.spread(results, direction, { budget, staysInCall: !isDown, admits: view.admits });
    const items = lineItems(program, spread, isDown ? "to" : "from", view);
    const extent = extentOf(program, spread, items.length);
    const gaps = records.gaps(spread);
    if (isDown) {
      const graph = program.index(callGraphOf);
      const calls = graph.to(owner).filter(({ link }) => program.tables.links.result[link] !== NONE);
      const finding = {
        summary: `the result of ${name} goes to ${counted(calls.length, "call")}, and reaches ${extent}`,
        scope: "every caller in the project and onwards, nearest first",
        items,
        gaps: [...gaps, ...graph.hiddenCallers(owner)],
      };
      return view.qualify(finding, results);
    }
    const reached = new Set(spread.arrivals.map(({ node }) => node));
    const used = parametersOf(program, owner).filter((node) => reached.has(node));
    const names = used.map((node) => ownName(program, node)).join(", ");
    const finding = {
      summary: `the result of ${name} comes from ${extent}; parameters seen to reach it: ${names || "none"}`,
      scope: "one call of the function, with what it calls and the shared fields that it reads, nearest first",
      items,
      gaps,
    };
    return view.qualify(finding, results);
  },
});
