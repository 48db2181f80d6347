import { capability, type Item } from "../../ask/capability.ts";
import type { Call } from "../../program/call-graph.ts";
import { functionHeading } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import type { Statement } from "../../program/statements.ts";
import { conditionTexts, spotAt, whyDead } from "./describe.ts";
import { entryOf, type Leg, PathSearch, type Point } from "./path-search.ts";

/** Of a longer run of blocks, only the ends are shown. */
const MOST_BLOCKS = 6;
const END = { type: "text", required: true, about: "a line, as FILE:LINE, or a function for its start" } as const;

export const interproceduralPath = capability({
  name: "interprocedural-path",
  group: "control",
  means: "A path of blocks, calls and returns from one line or function to another, with the conditions on the way.",
  useWhen: "You want to know how execution gets from here to there, and what must hold for it to.",
  proves: "found: the blocks and calls connect. none: within the scope they do not.",
  doesNotProve: "That the conditions can all hold at once, or that this is the only path.",
  parameters: {
    from: END,
    to: END,
    returns: { type: "boolean", default: false, about: "also return from the first function into its callers" },
  },
  run(program, { from, to, returns }) {
    const scope = returns
      ? "blocks and calls onward from the start, and returns to any caller; not exceptions that leave a function"
      : "blocks and calls until the first function returns; returns=true goes on in its callers";
    const [start, goal] = [pointAt(program, from, 0), pointAt(program, to, Infinity)];
    if ("reason" in start || "reason" in goal) {
      const [text, dead] = "reason" in start ? [from, start] : [to, goal as Statement];
      return { verdict: "none", summary: `${text} never runs: ${whyDead(program, dead)}`, scope, items: [] };
    }
    const search = new PathSearch(program, goal, () => true);
    const legs = new PathSearch(program, goal, isSure).from(start, returns) ?? search.from(start, returns);
    if (!legs) {
      const gaps = search.gaps(returns);
      const verb = gaps.length > 0 ? "was not seen to lead" : "does not lead";
      return {
        verdict: gaps.length > 0 ? "unknown" : "none",
        summary: `${from} ${verb} to ${to}`,
        scope,
        items: [],
        gaps,
      };
    }
    const ups = legs.filter((leg) => leg.returns).length;
    const steps = [...(ups > 0 ? [counted(ups, "return")] : []), counted(legs.length - ups - 1, "call")];
    return {
      verdict: "found",
      summary: `${from} leads to ${to} through ${steps.join(" and ")}`,
      scope,
      items: legs.map((leg) => legItem(program, leg)),
    };
  },
});

const isSure = ({ confidence }: Call): boolean => confidence !== "guessed";

/** A start lies before all the code of its line, and a goal after it. */
function pointAt(program: Program, text: string, endColumn: number): Point | Statement {
  if (!/^[^@]+:\d+$/.test(text.trim())) return entryOf(program, resolveFunction(program, text));
  const { flow, line, blocks, dead } = spotAt(program, text);
  return dead ?? { flow, block: blocks[0], location: { ...line, column: 0, endLine: line.line, endColumn } };
}

function legItem(program: Program, { from, to, blocks, call, returns }: Leg): Item {
  const { flow } = to;
  const known = new Set(flow.conditions(from.block).map(({ entry }) => entry));
  const when = conditionTexts(flow.conditions(to.block).filter(({ entry }) => !known.has(entry)));
  const names = blocks.map((block) => `b${block}`);
  const languages = call ? [call.caller, call.callee].map((row) => program.languageOf(row)) : [];
  return {
    at: placeOf(to.location),
    text: to.location.endLine === 0 ? functionHeading(program, flow.owner) : program.code(to.location),
    in: program.functionName(flow.owner),
    blocks: (names.length > MOST_BLOCKS ? [...names.slice(0, 2), "…", ...names.slice(-2)] : names).join(" "),
    ...(when && { when }),
    ...(call && (returns ? { returnsTo: placeOf(call.site) } : { calls: program.functionName(call.callee) })),
    ...(languages[0] !== languages[1] && { crossing: (returns ? languages.toReversed() : languages).join("→") }),
    ...(call && !isSure(call) && { guessed: true }),
  };
}
