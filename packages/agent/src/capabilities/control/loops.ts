import { capability, FUNCTION } from "../../ask/capability.ts";
import { controlFlowOf } from "../../program/control-flow.ts";
import { exitsOf, type Loop, type LoopExit, loopsOf } from "../../program/loops.ts";
import { counted, placeOf } from "../../program/places.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { controlGaps, scopeOf } from "./describe.ts";

const MOST_EXITS = 8;

export const loops = capability({
  name: "loops",
  group: "control",
  means: "A function's loops, comprehensions and goto cycles among them, with their nesting and their ways out.",
  useWhen: "You look for code that repeats, hangs or stops too soon.",
  proves: "Control can come back to each loop's head, and leaves it only by its exits or by an exception.",
  doesNotProve: "That a loop ends, or how often it runs. Recursion is not a loop.",
  parameters: { function: FUNCTION },
  run(program, args) {
    const flow = controlFlowOf(program, resolveFunction(program, args.function));
    // A `finally` repeats its loops.
    const found = [...new Map(loopsOf(flow).map((loop) => [keyOf(loop), loop])).values()];
    const items = found.map((loop) => {
      const exits = exitTexts(exitsOf(flow, loop));
      const lines = [...loop.blocks].map((block) => flow.startOf(block).endLine);
      return {
        at: placeOf(loop.location),
        text: program.code(loop.location),
        endLine: loop.kind === "statement" ? loop.location.endLine : Math.max(...lines),
        depth: loop.depth,
        ...(loop.parent && { inside: `line ${loop.parent.location.line}` }),
        ...(loop.kind !== "statement" && { by: loop.kind }),
        ...(exits.length > 0 ? { exits } : { endless: true }),
      };
    });
    const depth = found.reduce((most, loop) => Math.max(most, loop.depth), 0);
    return {
      summary: `${program.functionName(flow.owner)} has ${counted(items.length, "loop")}${depth > 1 ? `, nested ${depth} deep` : ""}`,
      scope: `the cycles among ${scopeOf(program, flow)}; a body that always leaves makes none`,
      items,
      gaps: controlGaps(program, flow),
    };
  },
});

/** Assertions are many and say least, so they are the first to go. */
function exitTexts(exits: readonly LoopExit[]): string[] {
  const ranked = exits.toSorted((a, b) => Number(a.kind === "halt") - Number(b.kind === "halt"));
  const texts = ranked.slice(0, MOST_EXITS).map(({ kind, location }) => `${kind} at line ${location.line}`);
  return exits.length > MOST_EXITS ? [...texts, `${exits.length - MOST_EXITS} more`] : texts;
}

const keyOf = ({ location, depth }: Loop): string => `${placeOf(location)}:${location.column} ${depth}`;
