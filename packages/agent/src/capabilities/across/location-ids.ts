import { NODE_KINDS, NONE } from "@dtg/core";
import { capability, type Item, LOCATION } from "../../ask/capability.ts";
import { controlFlowOf } from "../../program/control-flow.ts";
import { lineFacts } from "../../program/line-facts.ts";
import { counted, holdsLine, placeOf } from "../../program/places.ts";
import { functionAt, resolveLine } from "../../program/resolve.ts";
import { isNamed } from "../../program/states.ts";

export const locationIds = capability({
  name: "location-ids",
  group: "across",
  means: "The ids of the function, class, blocks, states and edges at a line.",
  useWhen: "You have a line, and need exact ids for a selector, an annotation or a Cypher query.",
  proves: "These are the graph's records of that line. Their ids outlast edits outside the function.",
  doesNotProve: "That a line with no state does nothing: code that cannot run has none.",
  parameters: { at: LOCATION },
  run(program, { at: written }) {
    const { tables, snapshot } = program;
    const line = resolveLine(program, written);
    const at = placeOf(line);
    const owner = functionAt(program, line) ?? NONE;
    const { edges, read, made } = lineFacts(program, line);
    const functionId = owner === NONE ? "" : snapshot.ids.ofFunction(owner);
    const blocks = owner === NONE ? [] : controlFlowOf(program, owner).blocksAt(line);
    const classes = [...tables.classes.entries()]
      .filter(([, { location: own }]) => own.file === line.file && holdsLine(own, line.line))
      .map(([row, one]): Item => ({ at: placeOf(one.location), text: snapshot.structure.classId(row), is: "class" }));
    const state = (node: number): Item => ({
      at: placeOf(program.stateLocation(node)),
      text: snapshot.ids.of(node),
      is: NODE_KINDS[tables.nodes.kind[node]],
      ...(read.includes(node) && { read: true }),
    });
    const states = [...made, ...read];
    const edge = (row: number): Item => {
      const { id, op, from, to } = snapshot.records.edge(row);
      const short = (end: string): string => end.replace(`${functionId}::`, () => "");
      return { at, text: id, is: `${op} edge`, from: short(from), to: short(to) };
    };
    return {
      summary: `${at} has ${counted(states.length, "state")}, ${counted(edges.length, "edge")} and ${counted(blocks.length, "block")}`,
      scope: "what starts on the line, and the states that it reads",
      items: [
        ...(owner === NONE ? [] : [{ at: placeOf(program.functionLocation(owner)), text: functionId, is: "function" }]),
        ...classes,
        ...states.filter((node) => isNamed(program, node)).map(state),
        ...blocks.map((block) => ({ at, text: `${functionId}#b${block}`, is: "block" })),
        ...states.filter((node) => !isNamed(program, node)).map(state),
        ...edges.map(edge),
      ],
    };
  },
});
