import { capability, FUNCTION, type Item } from "../../ask/capability.ts";
import { type ControlFlow, controlFlowOf, type Jump } from "../../program/control-flow.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { conditionTexts, controlGaps, deadFinding, scopeOf, spotAt } from "./describe.ts";

export const earlyReturns = capability({
  name: "early-returns",
  group: "control",
  means: "The returns, raises and gotos by which a function leaves early, each with its conditions.",
  useWhen: "You want a function's preconditions and error exits or, given a line, those that come before it.",
  proves: "Each exit needs its conditions. One marked onEveryPath is tested on every path to the line.",
  doesNotProve: "That nothing else leaves early: any call may raise.",
  parameters: { function: { ...FUNCTION, about: "a function, or FILE:LINE for only the exits before that line" } },
  run(program, args) {
    const flow = controlFlowOf(program, resolveFunction(program, args.function));
    const name = program.functionName(flow.owner);
    const given = /^[^@]+:\d+$/.test(args.function.trim()) ? spotAt(program, args.function) : undefined;
    if (given?.dead) return deadFinding(program, given, given.dead);
    // The line on which a function starts only names it.
    const spot = given?.blocks[0] === 0 && given.line.line < firstLine(flow) ? undefined : given;
    const governing = spot ? flow.conditions(spot.blocks[0]).flatMap(({ exits }) => exits) : [];
    const lastLine = flow.statements.reduce((most, { location }) => Math.max(most, location.line), 0);
    const items = new Map<string, Item>();
    for (const [block, jump] of jumpsOf(flow)) {
      const around = flow.conditions(block).filter(({ exits }) => exits.length === 0);
      const onEveryPath = governing.some(({ location }) => byPlace(location, jump.location) === 0);
      const isEarly = around.length > 0 && jump.location.endLine < (spot?.line.line ?? lastLine);
      const leaves = jump.kind !== "break" && jump.kind !== "continue" && !goesBack(flow, block, jump);
      const decider = flow.dominators.parent[around.at(-1)?.entry ?? 0];
      if (!onEveryPath && !(isEarly && leaves && (!spot || flow.path(decider, spot.blocks[0])))) continue;
      items.set(`${placeOf(jump.location)} ${jump.kind}`, {
        at: placeOf(jump.location),
        text: program.code(jump.location) || jump.kind,
        when: conditionTexts(around) ?? [],
        ...(onEveryPath && { onEveryPath }),
      });
    }
    return {
      summary: `${name} has ${counted(items.size, "early exit")}${spot ? ` before line ${spot.line.line}` : ""}`,
      scope: scopeOf(program, flow),
      items: [...items.values()],
      gaps: controlGaps(program, flow),
    };
  },
});

const firstLine = ({ statements }: ControlFlow): number => statements[0]?.location.line ?? Infinity;

const goesBack = (flow: ControlFlow, block: number, { kind }: Jump): boolean =>
  kind === "goto" && flow.ordinarySuccessors(block).every((next) => next <= block);

/** In source order. What a handler or a `finally` only passes on, and the end of a `return` that began earlier, are no new exits. */
function jumpsOf(flow: ControlFlow): [number, Jump][] {
  return [...flow.successors.keys()]
    .flatMap((block): [number, Jump][] => {
      const jump = flow.jump(block);
      return jump && !jump.implied ? [[block, jump]] : [];
    })
    .sort(([, a], [, b]) => byPlace(a.location, b.location));
}
