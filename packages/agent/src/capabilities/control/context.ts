import { addTo, NONE } from "@dtg/core";
import { capability, type Item, LOCATION } from "../../ask/capability.ts";
import { type CallSite, callSitesOf } from "../../program/call-sites.ts";
import { type Condition, controlFlowOf } from "../../program/control-flow.ts";
import { loopsAround } from "../../program/loops.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { commonConditions, conditionTexts, controlGaps, deadFinding, handlerOf, scopeOf, spotAt } from "./describe.ts";

export const branchContext = capability({
  name: "branch-context",
  group: "control",
  means:
    "The conditions under which a line runs, innermost first: the branches around it and the early exits before it.",
  useWhen: "You want to know when a line runs, or what has been checked by then.",
  proves: "Each condition held, when it was tested, on every path to the line.",
  doesNotProve: "That it still holds there, or that together they suffice to reach the line.",
  parameters: { at: LOCATION },
  run(program, { at }) {
    const spot = spotAt(program, at);
    const { flow, line, blocks, dead } = spot;
    if (dead) return deadFinding(program, spot, dead);
    // Of `if x: y()`, the line means the last statement on it.
    const own = flow.statements.filter(({ location, block }) => location.line === line.line && blocks.includes(block));
    const column = Math.max(...own.map(({ location }) => location.column));
    const starts = own.filter(({ location }) => location.column === column).map(({ block }) => block);
    const conditions = commonConditions(flow, starts.length > 0 ? starts : blocks);
    const passed = conditions.filter(isEarlyExit).length;
    const how =
      conditions.length === 0
        ? "under no condition that all paths to it share"
        : `inside ${counted(conditions.length - passed, "branch", "branches")} and after ${counted(passed, "early exit")}`;
    return {
      summary: `${placeOf(line)} runs in ${program.functionName(flow.owner)} ${how}`,
      scope: scopeOf(program, flow),
      items: conditions.toReversed().map(({ text, location, exits }) => ({
        at: placeOf(location),
        text,
        ...(exits.length > 0 && { otherwise: exits.map((exit) => `${exit.kind} at line ${exit.location.line}`) }),
      })),
      gaps: controlGaps(program, flow),
    };
  },
});

export const callSiteContext = capability({
  name: "call-site-context",
  group: "control",
  means: "For each of some calls, its caller and the conditions, early exits, loops and handler around it.",
  useWhen: "You want to know under what circumstances a function is called, at one place or at all.",
  proves: "The conditions held, when they were tested, on every path through the caller to the call.",
  doesNotProve: "Anything about the caller's own callers, or that the handler takes what the call throws.",
  parameters: {
    call: { type: "text", required: true, about: "a callee's NAME, NAME@FILE, NAME@FILE:LINE, or FILE:LINE" },
  },
  run(program, { call }) {
    const copies = new Map<string, CallSite[]>();
    for (const site of program.index(callSitesOf).resolve(call))
      if (site.caller !== NONE) addTo(copies, JSON.stringify([site.location, site.written]), site);
    const items = [...copies.values()].map((sites) => siteItem(program, sites));
    const having = (...details: string[]): number => items.filter((item) => details.some((name) => item[name])).length;
    const callers = new Set([...copies.values()].map(([{ caller }]) => caller));
    return {
      summary: `${counted(items.length, "call")}: ${having("when", "checked")} under a condition, ${having("loops")} in a loop, ${having("handler")} with a handler`,
      scope: "the calls that the source spells out, each within its own function",
      items,
      gaps: [...callers].flatMap((caller) => controlGaps(program, controlFlowOf(program, caller))),
    };
  },
});

const isEarlyExit = ({ exits }: Condition): boolean => exits.length > 0;

function siteItem(program: Program, copies: readonly CallSite[]): Item {
  const [{ caller, location, resolution, targets, written }] = copies;
  const flow = controlFlowOf(program, caller);
  const blocks = copies.map((site) => flow.blockOfCall(site.result, site.location));
  const conditions = commonConditions(flow, blocks);
  const loops = loopsAround(flow, blocks[0]);
  const isLoopHead = ({ tests, location: { line } }: Condition): boolean =>
    tests.length === 0 && loops.some((loop) => loop.location.line === line);
  const when = conditionTexts(conditions.filter((one) => !isEarlyExit(one) && !isLoopHead(one)));
  const checked = conditionTexts(conditions.filter(isEarlyExit));
  const handler = handlerOf(flow, blocks[0]);
  const foreign = targets.find(({ callee }) => program.languageOf(callee) !== program.languageOf(caller));
  return {
    at: placeOf(location),
    text: program.text(location) || written,
    in: program.functionName(caller),
    ...(when && { when }),
    ...(checked && { checked }),
    ...(loops.length > 0 && { loops: loops.map((loop) => program.code(loop.location) || placeOf(loop.location)) }),
    ...(handler && { handler: program.code(handler) || placeOf(handler) }),
    ...(foreign && { crossing: `${program.languageOf(caller)}→${program.languageOf(foreign.callee)}` }),
    ...(resolution === "guessed" && { guessed: true }),
  };
}
