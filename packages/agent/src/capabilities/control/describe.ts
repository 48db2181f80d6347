/** What the control capabilities share: finding a line among the blocks, and short words for what governs it. */
import { DtgError, type Location, NONE } from "@dtg/core";
import type { Finding } from "../../ask/capability.ts";
import { clipped } from "../../ask/tokens.ts";
import { type Condition, type ControlFlow, controlFlowOf } from "../../program/control-flow.ts";
import { placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionAt, type Line, resolveLine } from "../../program/resolve.ts";
import type { Statement } from "../../program/statements.ts";

/** An item shows this many conditions, the innermost. */
const MOST_CONDITIONS = 4;
const CONDITION_LENGTH = 80;
/** The reasons of the diagnostics that say that some code is missing from the blocks. */
const HIDES_CONTROL = /^(?:syntax-error|unreadable-code|lowering-failed|finally-limit)/;

export interface Spot {
  readonly flow: ControlFlow;
  /** The line asked for or, if that has no code, the next that has. */
  readonly line: Line;
  /** Empty only if it is dead. */
  readonly blocks: readonly number[];
  readonly dead?: Statement;
}

export function spotAt(program: Program, text: string): Spot {
  const asked = resolveLine(program, text);
  const owner = functionAt(program, asked);
  if (owner === undefined) throw new DtgError("no-match", `${placeOf(asked)} is in no function; give a line of code`);
  const flow = controlFlowOf(program, owner);
  const later = flow.statements.filter(({ location }) => location.file === asked.file && location.line > asked.line);
  const next = later.reduce((least, { location }) => Math.min(least, location.line), Infinity);
  for (const line of [asked, { file: asked.file, line: next }]) {
    const [blocks, dead] = [flow.blocksAt(line), flow.deadAt(line)];
    if (blocks.length > 0) return { flow, line, blocks };
    if (dead) return { flow, line, blocks, dead };
  }
  const start = placeOf(program.functionLocation(owner));
  throw new DtgError("no-match", `${placeOf(asked)} has no code; give a line with a statement, from ${start} on`);
}

/** Why no path leads to a statement. */
export function whyDead(program: Program, { reason, cause }: Pick<Statement, "reason" | "cause">): string {
  if (!cause) return "no path leads to it";
  const where = `at line ${cause.line}`;
  switch (reason) {
    case "constant":
      return `the test ${[program.text(cause), where].join(" ").trim()} is constant`;
    case "halt":
      return `the call ${where} never returns`;
    case "endless-loop":
      return `the loop ${where} never falls through`;
    case "nothing-thrown":
      return `nothing was seen to throw into the handler ${where}`;
    default:
      return `after the ${reason} ${where}`;
  }
}

/** The answer about a line that is in no block. */
export function deadFinding(program: Program, { flow, line }: Spot, dead: Statement): Finding {
  return {
    summary: `${placeOf(line)} is in no block: ${whyDead(program, dead)}`,
    scope: scopeOf(program, flow),
    items: dead.cause ? [{ at: placeOf(dead.cause), text: program.code(dead.cause) }] : [],
    gaps: controlGaps(program, flow),
  };
}

export const scopeOf = (program: Program, { owner }: ControlFlow): string =>
  `the blocks of ${program.functionName(owner)}, not its callers or callees`;

/** The code that could not be read, in one function or in all. */
export function controlGaps(program: Program, flow?: ControlFlow): NonNullable<Finding["gaps"]> {
  const within = flow && program.functionLocation(flow.owner);
  const isWithin = ({ file, line, endLine }: Location): boolean =>
    !within || (file === within.file && line <= within.endLine && endLine >= within.line);
  return program.index(hidingDiagnostics).filter(({ location }) => isWithin(location));
}

const hidingDiagnostics = ({ graph }: Program): NonNullable<Finding["gaps"]> =>
  graph.diagnostics.filter(({ reason }) => HIDES_CONTROL.test(reason));

/** Those that hold in all of the blocks: a `finally` has a block for each way into it. */
export function commonConditions(flow: ControlFlow, blocks: readonly number[]): Condition[] {
  const [first = [], ...others] = blocks.map((block) => flow.conditions(block));
  const isIn = (all: readonly Condition[], { text, location }: Condition): boolean =>
    all.some((other) => other.text === text && other.location.line === location.line);
  return first.filter((condition) => others.every((all) => isIn(all, condition)));
}

/** Nothing if there are none, so that an item leaves the detail out. */
export function conditionTexts(conditions: readonly Condition[]): string[] | undefined {
  const texts = conditions.slice(-MOST_CONDITIONS).map(({ text }) => clipped(text, CONDITION_LENGTH));
  const more = conditions.length - texts.length;
  return texts.length === 0 ? undefined : more > 0 ? [`${more} earlier`, ...texts] : texts;
}

/** The line of the `except`, `finally` or `with` that first gets what a block throws. */
export function handlerOf(flow: ControlFlow, block: number): Location | undefined {
  const handler = flow.handler(block);
  return handler === NONE ? undefined : flow.startOf(handler);
}
