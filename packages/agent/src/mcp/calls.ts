/** Answers one call of a tool, in text. */
import { DtgError } from "@dtg/core";
import { formatAnswer } from "../ask/answer.ts";
import { PAGING } from "../ask/ask.ts";
import { readArguments } from "../ask/parameters.ts";
import { checkCall } from "../catalogue/catalogue.ts";
import { explain } from "../catalogue/describe.ts";
import type { Investigation } from "../investigation/investigation.ts";
import { RUN_TEST } from "../navigator/run-test.ts";
import type { Tool } from "./tools.ts";

/** An investigation, or something that passes calls on to one. */
export type Investigator = Pick<Investigation, "ask" | "summary"> & { readonly runsTests?: boolean };

type Given = Readonly<Record<string, unknown>>;

const CAPABILITY = {
  capability: { type: "text", required: true, about: "one of the names in this tool's description" },
} as const;
const TOPIC = { name: { type: "text", required: true, about: "what to explain" } } as const;
const GOAL = { goal: { type: "text", about: "what the investigation is for" } } as const;

/** Many models send an object as its JSON text. */
function objectFrom(value: unknown): object {
  let parsed = value ?? {};
  try {
    if (typeof value === "string") parsed = JSON.parse(value);
  } catch {
    // Refused below.
  }
  if (typeof parsed === "object" && parsed !== null && !Array.isArray(parsed)) return parsed;
  throw new DtgError("usage", `'arguments' must be an object of names and values, such as {"function": "resize"}`);
}

async function step(investigator: Investigator, name: string, given: Given, signal: AbortSignal): Promise<string> {
  const { cursor, tokens, ...args } = given;
  // Some clients fill every field, and so send an empty cursor for the first page.
  const paging = readArguments(name, PAGING, { cursor: cursor || undefined, tokens });
  return formatAnswer(await investigator.ask(name, args, { ...paging, signal }));
}

export async function callTool(
  investigator: Investigator,
  { name, operation }: Tool,
  given: Given,
  signal: AbortSignal,
): Promise<string> {
  if (operation) return step(investigator, operation, given, signal);
  if (name === "describe") return explain(readArguments(name, TOPIC, given).name);
  if (name === "summary") return investigator.summary(readArguments(name, GOAL, given));
  // Arguments are taken beside `arguments` as well as within it.
  const { capability, arguments: nested, ...rest } = given;
  const wanted = readArguments(name, CAPABILITY, { capability }).capability;
  // A client may let `ask` through unasked, as it is marked read-only.
  if (checkCall(wanted).name === RUN_TEST) {
    const advice = investigator.runsTests ? "call the tool run_test" : "this server was started with no test command";
    throw new DtgError("usage", `ask runs no tests; ${advice}`);
  }
  return step(investigator, wanted, { ...rest, ...objectFrom(nested) }, signal);
}
