import { type Direction, type Gap, NONE, type Position } from "@dtg/core";
import { capability, type Item, LOCATION } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { isIdle, isReload } from "../../program/carried.ts";
import { controlFlowOf } from "../../program/control-flow.ts";
import { functionHeading, functionLabel } from "../../program/functions.ts";
import { type LineFacts, lineFacts, startsOf, statementEnd, takenAsTheyAre } from "../../program/line-facts.ts";
import { type Neighbourhood, neighbourhood } from "../../program/neighbours.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionAt, resolveLine } from "../../program/resolve.ts";
import { isNamed } from "../../program/states.ts";
import { crossingOf, edgeLocation } from "../../program/steps.ts";
import { callerItems, interleaved, lineItem, onePerLine, testItems } from "./sections.ts";

const LINES_AROUND = 3;

export const repairContext = capability({
  name: "repair-context",
  group: "across",
  means: "What a change to a line must respect: its code, conditions, inputs, dependants, callers and tests.",
  useWhen: "You know the faulty line, and are about to write the patch.",
  proves: "The inputs flow into the line, and what it makes flows into the dependants.",
  doesNotProve: "That nothing further off is affected, or that a test runs the line.",
  parameters: { at: LOCATION },
  run(program, { at: written }) {
    program.requireSources();
    const line = resolveLine(program, written);
    const at = placeOf(line);
    const owner = functionAt(program, line) ?? NONE;
    const end = statementEnd(program, line);
    const first = Math.max(1, line.line - LINES_AROUND);
    const code = program
      .lines(line.file)
      .slice(first - 1, end + LINES_AROUND)
      .join("\n")
      .trimEnd();
    const window = { at: placeOf({ file: line.file, line: first }), text: code, is: "code" };
    if (owner === NONE) return { summary: `${at} is in no function`, scope: "the text alone", items: [window] };

    const flow = controlFlowOf(program, owner);
    const [block] = flow.blocksAt(line);
    const conditions = (block === undefined ? [] : flow.conditions(block))
      .map(({ text, location: place }): Item => ({ at: placeOf(place), text, is: "condition" }))
      .reverse();
    const facts = lineFacts(program, line, end);
    const [inputs, dependants] = [inputsOf(program, facts, owner), dependantsOf(program, facts)];
    const tests = testItems(program, owner);
    return {
      summary: `${at} in ${functionLabel(program, owner)} has ${counted(inputs.items.length, "input")}, ${counted(dependants.items.length, "dependant")} and ${counted(tests.length, "test")}`,
      scope: "one step of data each way, direct callers, and tests within four calls",
      items: [
        window,
        { at: placeOf(program.functionLocation(owner)), text: functionHeading(program, owner), is: "function" },
        ...interleaved([conditions, inputs.items, dependants.items, callerItems(program, owner), tests]),
      ],
      gaps: [...inputs.gaps, ...dependants.gaps, ...program.index(callGraphOf).hiddenCallers(owner)],
    };
  },
});

interface Related {
  readonly items: readonly Item[];
  readonly gaps: readonly Gap[];
}

function around(program: Program, starts: readonly Position[], direction: Direction): Neighbourhood {
  return starts.length === 0 ? { neighbours: [], gaps: [] } : neighbourhood(program, starts, { direction, radius: 1 });
}

function crossingIn(program: Program, edges: readonly number[]): { crossing?: string } {
  const crossing = edges.map((edge) => crossingOf(program, edge)).find(Boolean);
  return crossing ? { crossing } : {};
}

/** Those of the line's own function first. */
function inputsOf(program: Program, facts: LineFacts, owner: number): Related {
  const starts = startsOf(program, facts, "upstream");
  const { neighbours, gaps } = around(program, starts, "upstream");
  const direct = takenAsTheyAre(starts, facts).map(({ node }) => ({ node, edges: [] }));
  const isNear = (node: number): number => Number(program.tables.nodes.function[node] === owner);
  const items = [...new Map([...direct, ...neighbours].map((one) => [one.node, one])).values()]
    .filter(({ node }) => isNamed(program, node))
    .sort((a, b) => isNear(b.node) - isNear(a.node))
    .map(({ node, edges }): Item => {
      const { type, constraints } = program.snapshot.records.node(node);
      return {
        ...lineItem(program, program.stateLocation(node), "input"),
        state: program.stateName(node),
        ...(type && { type }),
        ...(constraints.length > 0 && { constraints }),
        ...crossingIn(program, edges),
      };
    });
  return { items, gaps };
}

/** Each is shown where the value is first taken up. */
function dependantsOf(program: Program, facts: LineFacts): Related {
  const { neighbours, gaps } = around(program, startsOf(program, facts, "downstream"), "downstream");
  const own = new Set(facts.edges);
  const items = neighbours.flatMap(({ node, edges }) => {
    const first = edges.find((edge) => !own.has(edge) && !isIdle(program, edge) && !isReload(program, edge));
    const place = first === undefined ? program.stateLocation(node) : edgeLocation(program, first);
    return {
      ...lineItem(program, place, "dependant"),
      ...(isNamed(program, node) && { state: program.stateName(node) }),
      ...crossingIn(program, edges),
    };
  });
  return { items: onePerLine(items), gaps };
}
