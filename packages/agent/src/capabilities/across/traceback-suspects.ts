import { CONFIDENCES, DtgError, type Gap, memo, NODE_KINDS, NONE, spanLocation } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { functionLabel } from "../../program/functions.ts";
import { lineFacts, startsOf, statementEnd, takenAsTheyAre } from "../../program/line-facts.ts";
import { neighbourhood, stepLocation } from "../../program/neighbours.ts";
import { counted, holdsLine, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionAt, type Line } from "../../program/resolve.ts";
import { isNamed } from "../../program/states.ts";
import { crossingOf, edgeLocation } from "../../program/steps.ts";
import { type PlacedFrame, placeFrame } from "./traceback-frames.ts";
import { readStacks } from "./traceback-text.ts";

/** How many named states back the data of the failing line is followed. */
const RADIUS = 6;
/** Each takes a search, and a dump of many threads has many. */
const MOST_STACKS_TRACED = 4;

/**
 * A line's score is the sum of its reasons, each fading with distance. Data that feeds the failure outweighs a frame
 * that only leads to it, and a line that does both outweighs either, though never the failing line.
 */
const WEIGHTS = { failure: 2, data: 0.8, frame: 0.3, fade: 0.8, guessed: 0.5, offTrace: 0.7, laterStack: 0.7 };

interface Suspect {
  readonly line: Line;
  /** By reason, the strongest of its kind. */
  readonly scores: Map<string, number>;
  details: Omit<Item, "at" | "text">;
}

export const tracebackSuspects = capability({
  name: "traceback-suspects",
  group: "across",
  means: "The lines most likely at fault for a traceback: the failing line, the data that feeds it, and its frames.",
  useWhen: "You have a Python traceback, pytest's report, or a backtrace from gdb or a sanitiser.",
  proves: "A line marked feeds has a flow into the failing line, by way of the calls in the trace.",
  doesNotProve: "That the fault is among them. The order is a heuristic, and a wrong condition is no flow.",
  parameters: { traceback: { type: "text", required: true, about: "the text as it was printed" } },
  run(program, { traceback }) {
    const stacks = readStacks(traceback);
    if (stacks.length === 0)
      throw new DtgError(
        "usage",
        `no frame with a file and a line was found; pass the trace as printed, with lines such as 'File "app.py", line 3, in run' or '#0 run () at app.c:3'`,
      );
    const placed = stacks.map((stack) => stack.flatMap((frame) => placeFrame(program, frame) ?? []));
    const own = placed.filter((frames) => frames.length > 0);
    const suspects = new Map<string, Suspect>();
    const gaps: Gap[] = [];
    for (const [index, frames] of own.entries()) {
      const accuse: Accuse = (line, reason, score, details) => {
        const suspect = memo(suspects, placeOf(line), () => ({ line, scores: new Map(), details: {} }));
        const weighted = score * (index > 0 ? WEIGHTS.laterStack : 1);
        suspect.scores.set(reason, Math.max(weighted, suspect.scores.get(reason) ?? 0));
        suspect.details = { ...details, ...suspect.details };
      };
      accuseFrames(frames, accuse);
      if (index < MOST_STACKS_TRACED && !frames[0].isLost) gaps.push(...accuseData(program, frames, accuse));
    }
    const total = ({ scores }: Suspect): number => [...scores.values()].reduce((a, b) => a + b);
    const items = [...suspects.values()]
      .sort((a, b) => total(b) - total(a))
      .map(({ line, details }): Item => {
        const owner = functionAt(program, line);
        return {
          at: placeOf(line),
          text: program.code(line),
          ...(owner !== undefined && { in: functionLabel(program, owner) }),
          ...details,
        };
      });
    const [first] = own;
    return {
      summary: first
        ? `it fails at ${placeOf(first[0])} in ${functionLabel(program, first[0].owner)}; ${counted(items.length, "suspect line")}`
        : `none of its frames is in the project; the innermost is in ${stacks[0][0].path}`,
      scope: `${own.flat().length} of ${counted(stacks.flat().length, "frame")} in the project, in ${counted(stacks.length, "stack")}; data followed ${RADIUS} steps back`,
      items,
      gaps,
    };
  },
});

type Accuse = (line: Line, reason: "frame" | "data", score: number, details: Suspect["details"]) => void;

function accuseFrames(frames: readonly PlacedFrame[], accuse: Accuse): void {
  for (const [depth, frame] of frames.entries()) {
    accuse(frame, "frame", depth === 0 ? WEIGHTS.failure : WEIGHTS.frame * WEIGHTS.fade ** depth, {
      frame: depth,
      ...(frame.movedFrom !== undefined && { [frame.isLost ? "lineNotFound" : "movedFrom"]: frame.movedFrom }),
    });
  }
}

function accuseData(program: Program, frames: readonly PlacedFrame[], accuse: Accuse): readonly Gap[] {
  const { tables } = program;
  const { links, edges } = tables;
  const [failing] = frames;
  const facts = lineFacts(program, failing, statementEnd(program, failing));
  const starts = startsOf(program, facts, "upstream");
  for (const { node } of takenAsTheyAre(starts, facts))
    if (NODE_KINDS[tables.nodes.kind[node]] !== "parameter")
      accuse(program.stateLocation(node), "data", WEIGHTS.data * WEIGHTS.fade, { feeds: program.stateName(node) });
  if (starts.length === 0) return [];
  const isTraced = (link: number): boolean =>
    frames.some(({ owner }, depth) => {
      const caller = frames[depth + 1];
      if (owner !== links.callee[link] || caller?.owner !== links.caller[link] || links.span[link] === NONE)
        return false;
      return caller.isLost || holdsLine(spanLocation(tables, links.span[link]), caller.line);
    });
  // Where the trace and the graph agree on a function's caller, the other callers had no part in this failure.
  const owners = new Set(frames.map(({ owner }) => owner));
  const known = new Set(links.callee.filter((callee, link) => owners.has(callee) && isTraced(link)));
  const mayLeaveBy = (link: number): boolean => !known.has(links.callee[link]) || isTraced(link);
  const { neighbours, gaps } = neighbourhood(program, starts, { direction: "upstream", radius: RADIUS, mayLeaveBy });
  const strengths = new Map<unknown, number>();
  for (const one of neighbours) {
    const isGuessed = one.edges.some((edge) => CONFIDENCES[edges.confidence[edge]] === "guessed");
    const strength =
      (strengths.get(one.after) ?? WEIGHTS.data) *
      WEIGHTS.fade *
      (isGuessed ? WEIGHTS.guessed : 1) *
      (owners.has(tables.nodes.function[one.node]) ? 1 : WEIGHTS.offTrace);
    strengths.set(one, strength);
    // A parameter is only as wrong as the call that fills it, which comes next.
    const isParameter = NODE_KINDS[tables.nodes.kind[one.node]] === "parameter";
    if (isParameter && one.edges.every((edge) => edges.link[edge] === NONE)) continue;
    const crossing = one.edges.map((edge) => crossingOf(program, edge)).find(Boolean);
    const details = {
      feeds: isNamed(program, one.node) ? program.stateName(one.node) : true,
      ...(crossing && { crossing }),
      ...(isGuessed && { guessed: true }),
    };
    const calls = one.edges.filter((edge) => edges.link[edge] !== NONE && isTraced(edges.link[edge]));
    for (const place of [stepLocation(program, one, "upstream"), ...calls.map((edge) => edgeLocation(program, edge))])
      if (placeOf(place) !== placeOf(failing)) accuse(place, "data", strength, details);
  }
  return gaps;
}
