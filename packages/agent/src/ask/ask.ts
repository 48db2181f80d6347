import { DtgError, nearest } from "@dtg/core";
import { CAPABILITIES } from "../capabilities/index.ts";
import { type Project, programOf } from "../program/program.ts";
import { type Answer, DEFAULT_TOKENS, FEWEST_TOKENS, pageOf } from "./answer.ts";
import type { Capability } from "./capability.ts";
import { readArguments } from "./parameters.ts";
import { admittingSlice } from "./slices.ts";
import { clipped, countTokens } from "./tokens.ts";

export interface AskOptions {
  /** From the previous page of the same question. */
  readonly cursor?: string | null;
  /** The most that the answer may take; 1,000 by default. */
  readonly tokens?: number;
}

/** How many characters are kept at each end of an error that is too long. */
const ERROR_END = 400;

export const PAGING = {
  cursor: { type: "text", about: "from the previous page of the same question" },
  tokens: {
    type: "integer",
    default: DEFAULT_TOKENS,
    least: FEWEST_TOKENS,
    about: "the most that the answer may take",
  },
} as const;

/** Underscores and spaces count as hyphens. */
export function findCapability<T extends { readonly name: string }>(name: string, among: readonly T[]): T {
  const wanted = String(name).trim().toLowerCase().replace(/[_ ]/g, "-");
  const found = among.find((other) => other.name === wanted);
  if (found) return found;
  const near = nearest(
    wanted,
    among.map((other) => other.name),
  );
  const advice = near.length > 0 ? `did you mean ${near.slice(0, 3).join(" or ")}?` : "the catalogue lists them all";
  throw new DtgError("usage", `there is no capability '${clipped(String(name), 80)}'; ${advice}`);
}

/** Puts one question to a graph. */
export function ask(project: Project, name: string, args: object = {}, options: AskOptions = {}): Promise<Answer> {
  return Promise.resolve().then(() => answer(project, findCapability(name, CAPABILITIES), args, options));
}

export function answer(
  project: Project,
  capability: Capability,
  given: unknown,
  options: AskOptions,
  signal?: AbortSignal,
): Promise<Answer> {
  return page(project, capability, given, options, signal).catch((error: unknown) => {
    throw shortened(error);
  });
}

/** An error quotes the wrong argument, which may be a pasted file. Its start says what is wrong, and its end what to do. */
function shortened(error: unknown): unknown {
  if (!(error instanceof DtgError) || countTokens(error.message) <= DEFAULT_TOKENS) return error;
  const characters = [...error.message];
  const ends = (length: number): string => [...characters.slice(0, length), "…", ...characters.slice(-length)].join("");
  let length = ERROR_END;
  while (countTokens(ends(length)) > DEFAULT_TOKENS) length >>= 1;
  return new DtgError(error.code, ends(length), { cause: error });
}

async function page(
  project: Project,
  capability: Capability,
  given: unknown,
  options: AskOptions,
  signal?: AbortSignal,
): Promise<Answer> {
  const { name, parameters } = capability;
  const { cursor, tokens } = readArguments("ask", PAGING, options);
  const args = readArguments(name, parameters, given);
  const program = programOf(project);
  const question = questionOf(name, args);
  const offset = program.snapshot.cursors.read(question, cursor);
  const finding = await (offset > 0 && capability.resume
    ? capability.resume(program, args)
    : capability.run(program, args, signal));
  // Running a test gives the graph a new state, and the later pages are of that one.
  const { cursors } = (name === "run-test" ? programOf(project) : program).snapshot;
  return pageOf(name, admittingSlice(program, finding), {
    offset,
    tokens,
    cursorAt: (end) => cursors.write(question, end),
  });
}

/** How many items came before the page that a cursor leads to. */
export function offsetOf(project: Project, { name, parameters }: Capability, given: unknown, cursor: unknown): number {
  return programOf(project).snapshot.cursors.read(questionOf(name, readArguments(name, parameters, given)), cursor);
}

/** What a cursor is sealed to. */
export const questionOf = (name: string, args: object): string => JSON.stringify([name, args]);
