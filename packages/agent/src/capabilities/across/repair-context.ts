import { type Direction, type Gap, NONE } from "@dtg/core";
import { capability, type Item, LOCATION } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { controlFlowOf } from "../../program/control-flow.ts";
import { functionHeading, functionLabel } from "../../program/functions.ts";
import { type LineFacts, lineFacts, startsOf, statementEnd } from "../../program/line-facts.ts";
import { isNamed, neighbourhood, stepLocation } from "../../program/neighbours.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionAt, resolveLine } from "../../program/resolve.ts";
import { crossingOf } from "../../program/steps.ts";
import { callerItems, interleaved, lineItem, onePerLine, testItems } from "./sections.ts";

const LINES_AROUND = 3;

export const repairContext = capability({
  name: "repair-context",
  group: "across",
  means: "What a change to a line must respect: its code, conditions, inputs, dependants, callers and tests.",
  useWhen: "You know the faulty line, and are about to write the patch.",
  proves: "The inputs flow into the line, and what it makes flows into the dependants.",
  doesNotProve: "That nothing further off is affected, or that a test runs the line.",
  parameters: { location: LOCATION },
  run(program, { location }) {
    program.requireSources();
    const line = resolveLine(program, location);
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
    const [inputs, dependants] = [related(program, facts, "upstream", at), related(program, facts, "downstream", at)];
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

function related(
  program: Program,
  facts: LineFacts,
  direction: Direction,
  at: string,
): { items: Item[]; gaps: readonly Gap[] } {
  const starts = startsOf(program, facts, direction);
  if (starts.length === 0) return { items: [], gaps: [] };
  const { neighbours, gaps } = neighbourhood(program, starts, { direction, radius: 1 });
  const { function: owners } = program.tables.nodes;
  const isNear = (node: number): number => Number(owners[node] === owners[starts[0].node]);
  const items = neighbours
    .toSorted((a, b) => isNear(b.node) - isNear(a.node))
    .map((one): Item => {
      const isInput = direction === "upstream";
      const isOwn = placeOf(stepLocation(program, one, direction)) === at;
      const place = isOwn ? program.stateLocation(one.node) : stepLocation(program, one, direction);
      const { type, constraints } = program.snapshot.records.node(one.node);
      const crossing = one.edges.map((edge) => crossingOf(program, edge)).find(Boolean);
      return {
        ...lineItem(program, place, isInput ? "input" : "dependant"),
        ...(isNamed(program, one.node) && { state: program.stateName(one.node) }),
        ...(isInput && type && { type }),
        ...(isInput && constraints.length > 0 && { constraints }),
        ...(crossing && { crossing }),
      };
    })
    .filter((item) => item.at !== at);
  const distinct = new Map(items.toReversed().map((item) => [`${item.at} ${item.state}`, item]));
  return {
    items:
      direction === "upstream"
        ? items.filter((item) => distinct.get(`${item.at} ${item.state}`) === item)
        : onePerLine(items),
    gaps,
  };
}
