/** The loops of a block graph: its cycles, and the cycles that remain in each once its head is taken out. */
import { components, type Location } from "@dtg/core";
import type { ControlFlow, Jump } from "./control-flow.ts";
import { byPlace } from "./places.ts";

export interface Loop {
  readonly head: number;
  readonly blocks: ReadonlySet<number>;
  /** `jump` is any other way back, such as a `longjmp`. */
  readonly kind: "statement" | "goto" | "jump";
  readonly location: Location;
  readonly parent?: Loop;
  /** 1 for an outermost loop. */
  readonly depth: number;
}

export interface LoopExit {
  /** `test` is a condition that fails, and `end` the end of what a `for` goes through. */
  readonly kind: Jump["kind"] | "test" | "end";
  readonly location: Location;
}

/** Each comes before those within it. */
export function loopsOf(flow: ControlFlow): Loop[] {
  const loops: Loop[] = [];
  const search = (blocks: readonly number[], parent?: Loop): void => {
    const local = new Map(blocks.map((block, at) => [block, at]));
    const edges = blocks.map((block) => flow.successors[block].flatMap((next) => local.get(next) ?? []));
    const cycles = components(edges)
      .filter(([first, second]) => second !== undefined || edges[first].includes(first))
      .map((members) => members.map((at) => blocks[at]).sort((a, b) => a - b));
    for (const cycle of cycles.sort((a, b) => a[0] - b[0])) {
      const loop = { ...headOf(flow, cycle), blocks: new Set(cycle), parent, depth: (parent?.depth ?? 0) + 1 };
      loops.push(loop);
      search(
        cycle.filter((block) => block !== loop.head),
        loop,
      );
    }
  };
  search([...flow.successors.keys()]);
  return loops;
}

/** Outermost first. A block that leaves a loop, as a `break` does, is not on its cycle but still lies in its text. */
export function loopsAround(flow: ControlFlow, block: number): Loop[] {
  return loopsOf(flow).filter(
    (loop) => loop.blocks.has(block) || (isInText(flow, loop, block) && !isAfterEnd(flow, loop, block)),
  );
}

/** Its ways out, but for exceptions from the code that it calls. */
export function exitsOf(flow: ControlFlow, loop: Loop): LoopExit[] {
  const exits = new Map<string, LoopExit>();
  const add = (exit: LoopExit): unknown => exits.set(`${exit.kind} ${exit.location.line}`, exit);
  for (const block of loop.blocks) {
    const handler = flow.handler(block);
    if (!loop.blocks.has(handler)) for (const jump of jumpsFrom(flow, loop, handler)) add(jump);
    for (const next of flow.ordinarySuccessors(block).filter((other) => !loop.blocks.has(other))) {
      const own = flow.jump(block);
      const isEnd = !flow.test(block) && isAfterEnd(flow, loop, next);
      const jumps = own ? [own] : isEnd ? [] : jumpsFrom(flow, loop, next);
      for (const jump of jumps) add(jump);
      const test = flow.test(block);
      if (jumps.length === 0)
        add(
          test
            ? { kind: "test", location: test }
            : { kind: "end", location: loop.kind === "statement" ? loop.location : flow.startOf(block) },
        );
    }
  }
  return [...exits.values()].sort((a, b) => byPlace(a.location, b.location));
}

function headOf(flow: ControlFlow, cycle: readonly number[]): Pick<Loop, "head" | "kind" | "location"> {
  const [head] = cycle;
  const marks = flow.statementsIn(head);
  const statement = marks.find(({ kind }) => kind === "loop");
  if (statement) return { head, kind: "statement", location: statement.location };
  const label = marks.find(({ kind }) => kind === "label");
  return { head, kind: label ? "goto" : "jump", location: label?.location ?? flow.startOf(head) };
}

/** The first jump on each path from a block that has left the cycle, while the path stays in the loop's text. */
function jumpsFrom(flow: ControlFlow, loop: Loop, start: number): Jump[] {
  const jumps: Jump[] = [];
  const reached = new Set([start]);
  for (const block of reached) {
    if (!isInText(flow, loop, block)) continue;
    const jump = flow.jump(block);
    if (jump && !jump.implied) jumps.push(jump);
    else for (const next of flow.ordinarySuccessors(block)) reached.add(next);
  }
  return jumps;
}

function isInText(flow: ControlFlow, { head, blocks, kind, location }: Loop, block: number): boolean {
  if (block < head) return false;
  if (kind !== "statement") return [...blocks].some((member) => member > block);
  const { line, column } = flow.statementsIn(block)[0]?.location ?? flow.startOf(block);
  return (line - location.endLine || column - location.endColumn) < 0 && flow.dominators.dominates(head, block);
}

/** Python's `else` of a loop lies in its text, but after every block of its body. */
function isAfterEnd(flow: ControlFlow, { head, blocks }: Loop, block: number): boolean {
  let decider = head;
  while (flow.ordinarySuccessors(decider).length === 1 && blocks.has(decider + 1)) decider++;
  const end = flow.ordinarySuccessors(decider).find((next) => !blocks.has(next));
  return end !== undefined && block >= end && [...blocks].every((member) => member < end);
}
