import { NONE } from "@dtg/core";
import { capability, FUNCTION, type Item, LOCATION } from "../../ask/capability.ts";
import { type ControlFlow, controlFlowOf } from "../../program/control-flow.ts";
import { loopsOf } from "../../program/loops.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { conditionTexts, controlGaps, deadFinding, scopeOf, spotAt } from "./describe.ts";

export const blocksAt = capability({
  name: "blocks-at",
  group: "control",
  means: "The basic blocks that hold a line, with the blocks before and after each.",
  useWhen: "You have a line, and want its place in its function's control flow.",
  proves: "Control can pass along the edges shown; a line in no block never runs.",
  doesNotProve: "That any run reaches the blocks.",
  parameters: { at: LOCATION },
  run(program, { at }) {
    const spot = spotAt(program, at);
    const { flow, line, blocks, dead } = spot;
    if (dead) return deadFinding(program, spot, dead);
    const owner = program.functionName(flow.owner);
    return {
      summary: `${placeOf(line)} is in ${blocks.map(nameOf).join(", ")} of ${owner}`,
      scope: scopeOf(program, flow),
      items: blocks.map((block) => {
        const from = shownPredecessors(flow, block).map(nameOf);
        const when = conditionTexts(flow.conditions(block));
        return { ...blockItem(program, flow, block), ...(from.length > 0 && { from }), ...(when && { when }) };
      }),
      gaps: controlGaps(program, flow),
    };
  },
});

export const localControlFlow = capability({
  name: "local-control-flow",
  group: "control",
  means: "A function's basic blocks in source order, each with where it goes next.",
  useWhen: "You need the whole shape of one function: its branches, loops, handlers and exits.",
  proves: "Control passes between the blocks only along these edges, unless an exception leaves the function.",
  doesNotProve: "That every path along them can run: tests may depend on each other.",
  parameters: { function: FUNCTION },
  run(program, args) {
    const flow = controlFlowOf(program, resolveFunction(program, args.function));
    const shown = [...flow.successors.keys()].filter((block) => !isPassage(flow, block));
    const counts = [
      counted(shown.length, "block"),
      counted(shown.filter((block) => flow.ordinarySuccessors(block).length > 1).length, "branch", "branches"),
      counted(loopsOf(flow).length, "loop"),
      counted(shown.filter((block) => flow.successors[block].length === 0).length, "exit"),
    ];
    return {
      summary: `${program.functionName(flow.owner)} has ${counts.join(", ")}`,
      scope: `${scopeOf(program, flow)}; empty blocks are passed over`,
      items: shown.map((block) => blockItem(program, flow, block)),
      gaps: controlGaps(program, flow),
    };
  },
});

const nameOf = (block: number): string => `b${block}`;

/** It has no code, and only leads on. */
function isPassage(flow: ControlFlow, block: number): boolean {
  const [next, ...others] = flow.ordinarySuccessors(block);
  const isMarked = flow.statementsIn(block).some(({ kind }) => kind === "loop" || kind === "label");
  return block > 0 && next !== undefined && others.length === 0 && !isMarked && !flow.location(block);
}

function shownSuccessor(flow: ControlFlow, start: number): number {
  const passed = new Set<number>();
  let block = start;
  for (; isPassage(flow, block) && !passed.has(block); [block] = flow.ordinarySuccessors(block)) passed.add(block);
  return block;
}

function shownPredecessors(flow: ControlFlow, block: number): number[] {
  const found = new Set(flow.predecessors[block]);
  for (const other of found)
    if (isPassage(flow, other)) for (const earlier of flow.predecessors[other]) found.add(earlier);
  return [...found].filter((other) => !isPassage(flow, other)).sort((a, b) => a - b);
}

function blockItem(program: Program, flow: ControlFlow, block: number): Item {
  const statements = flow.statementsIn(block);
  const [test, jump] = [flow.test(block), flow.jump(block)];
  const start = statements[0]?.location ?? flow.startOf(block);
  const last = Math.max(start.line, test?.endLine ?? 0, ...statements.map(({ location }) => location.line));
  const next = flow.ordinarySuccessors(block).map((other) => nameOf(shownSuccessor(flow, other)));
  const isBranch = test && next.length === 2;
  return {
    at: placeOf(start),
    text: program.code(start),
    block: nameOf(block),
    ...(last > start.line && { through: last }),
    ...(isBranch && { if: program.text(test) || `line ${test.line}`, true: next[0], false: next[1] }),
    ...(!isBranch && next.length > 0 && { to: [...new Set(next)] }),
    ...(jump && { ends: jump.kind }),
    ...(flow.handler(block) !== NONE && { handler: nameOf(flow.handler(block)) }),
  };
}
