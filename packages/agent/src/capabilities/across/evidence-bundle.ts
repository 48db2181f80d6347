import { EDGE_OP_NAMES, NODE_KINDS, NODE_ROLES, NONE } from "@dtg/core";
import { capability, FUNCTION, type Item } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { callSitesOf } from "../../program/call-sites.ts";
import { controlFlowOf } from "../../program/control-flow.ts";
import { boundNames, functionHeading, functionLabel } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { edgeLocation } from "../../program/steps.ts";
import { callerItems, interleaved, lineItem, onePerLine, testItems } from "./sections.ts";

/** For each parameter, so that one with dozens still answers at once. */
const STATES_PER_PARAMETER = 10_000;

export const evidenceBundle = capability({
  name: "evidence-bundle",
  group: "across",
  means: "A function at a glance: parameters, ways out, writes, callees, callers and tests.",
  useWhen: "A function is a suspect, and you want its main facts before you read it.",
  proves: "Each item is in the code. A parameter marked reachesResult has a flow to the result.",
  doesNotProve: "That an unmarked parameter has no effect, or that the callers are all where there are gaps.",
  parameters: { function: FUNCTION },
  run(program, args) {
    const row = resolveFunction(program, args.function);
    const { firstNode, nodeCount, summary } = program.tables.functions[row];
    const states = Array.from({ length: nodeCount }, (_, offset) => firstNode + offset);
    const location = program.functionLocation(row);
    const [callers, callees, exits] = [callerItems(program, row), calleeItems(program, row), exitItems(program, row)];
    const bound = boundNames(program, row);
    const graph = program.index(callGraphOf);
    const size = counted(location.endLine - location.line + 1, "line");
    return {
      summary: `${functionLabel(program, row)} has ${size}, ${counted(exits.length, "way out", "ways out")}, ${counted(callees.length, "callee")} and ${counted(callers.length, "call")} of it outside tests`,
      scope: "the function's own body, its direct callers, and tests within four calls",
      items: [
        {
          at: placeOf(location),
          text: functionHeading(program, row),
          is: "function",
          ...(summary && { doc: summary }),
          ...(bound.length > 0 && { boundAs: bound }),
        },
        ...interleaved([
          parameterItems(program, states),
          exits,
          writeItems(program, states),
          callees,
          callers,
          testItems(program, row),
        ]),
      ],
      gaps: [...graph.hiddenCallees(row), ...graph.hiddenCallers(row)],
    };
  },
});

function parameterItems(program: Program, states: readonly number[]): Item[] {
  const { engine, records } = program.snapshot;
  const { kind } = program.tables.nodes;
  const whole = (node: number) => ({ node, path: [] });
  const results = states.filter((node) => NODE_KINDS[kind[node]] === "return").map(whole);
  const { inStart, inEdges } = engine.adjacency;
  const isEntry = (node: number): boolean =>
    inEdges
      .subarray(inStart[node], inStart[node + 1])
      .every((edge) => !["keep", "merge", "mutate"].includes(EDGE_OP_NAMES[program.tables.edges.op[edge]]));
  return states
    .filter((node) => NODE_KINDS[kind[node]] === "parameter" && isEntry(node))
    .map((node) => {
      const { name, type } = records.node(node);
      const flow = results.length > 0 && engine.flow([whole(node)], results, { budget: STATES_PER_PARAMETER }, "call");
      return {
        at: placeOf(program.stateLocation(node)),
        text: name.slice(name.lastIndexOf(".") + 1) + (type ? `: ${type}` : ""),
        is: "parameter",
        ...(flow && flow.verdict === "found" && { reachesResult: true }),
        ...(flow && flow.verdict === "unknown" && { mayReachResult: true }),
      };
    });
}

function exitItems(program: Program, row: number): Item[] {
  const flow = controlFlowOf(program, row);
  const items = [...flow.successors.keys()].flatMap((block) => {
    const jump = flow.jump(block);
    if (!jump || !flow.location(block) || !["return", "raise", "halt"].includes(jump.kind)) return [];
    const when = flow.conditions(block).at(-1)?.text;
    return { ...lineItem(program, jump.location, jump.kind), ...(when && { when }) };
  });
  return onePerLine(items);
}

/** The stores into what outlives the call: a global, or an object that the function was given. */
function writeItems(program: Program, states: readonly number[]): Item[] {
  const { edges, nodes } = program.tables;
  const { outStart, outEdges } = program.snapshot.engine.adjacency;
  const isParameter = (node: number): boolean => NODE_KINDS[nodes.kind[node]] === "parameter";
  const parameters = new Set(states.filter(isParameter).map((node) => nodes.name[node]));
  const isWrite = (edge: number): boolean => {
    const [to, op] = [edges.to[edge], EDGE_OP_NAMES[edges.op[edge]]];
    if (edges.link[edge] !== NONE || op === "keep" || op === "merge") return false;
    if (nodes.function[to] === NONE) return NODE_KINDS[nodes.kind[to]] === "global";
    return NODE_ROLES[nodes.role[to]] === "changed" && parameters.has(nodes.name[to]);
  };
  const writes = states.flatMap((node) => [...outEdges.subarray(outStart[node], outStart[node + 1])].filter(isWrite));
  const items = writes
    .map((edge) => ({ at: edgeLocation(program, edge), to: edges.to[edge] }))
    .sort((a, b) => a.at.line - b.at.line);
  return onePerLine(items.map(({ at, to }) => ({ ...lineItem(program, at, "write"), to: program.stateName(to) })));
}

/** Each once, at its first call, those with source first. */
function calleeItems(program: Program, row: number): Item[] {
  const byName = new Map<string, Item>();
  const add = (text: string, item: Omit<Item, "text"> & { at: string }): void => {
    if (text && !byName.has(text)) byName.set(text, { ...item, text });
  };
  for (const { callee, site, confidence } of program.index(callGraphOf).from(row)) {
    const [own, other] = [row, callee].map((one) => program.languageOf(one));
    add(functionLabel(program, callee), {
      at: placeOf(site),
      is: "callee",
      ...(own !== other && { crossing: `${own}→${other}` }),
      ...(confidence === "guessed" && { guessed: true }),
    });
  }
  for (const { targets, names, written, location } of program.index(callSitesOf).in(row))
    if (targets.length === 0) add(names[0] ?? written, { at: placeOf(location), is: "callee", noSource: true });
  return [...byName.values()];
}
