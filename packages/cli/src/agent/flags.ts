/** What `ask` and `mcp` share. */
import { DtgError, type EngineName } from "@dtg/sdk";
import type { InvestigationOptions } from "@dtg/sdk/agent";
import { type Command, InvalidArgumentError } from "commander";
import { addBuildFlags, type BuildFlags, seconds, wholeNumber } from "../flags.ts";

export interface InvestigationFlags extends BuildFlags {
  readonly goal?: string;
  readonly trace?: string;
  readonly state?: string;
  readonly annotations?: string;
  readonly database?: string;
  readonly engine?: EngineName;
  readonly neo4j?: string;
  readonly project?: string;
  readonly maxSteps?: number;
  readonly maxTokens?: number;
  readonly testCommand?: readonly string[];
  readonly testTimeout?: number;
}

/** Words apart by spaces, or a JSON list. Quotes are refused, since no shell is there to read them. */
function commandWords(text: string): string[] {
  const advice = `Give words apart by spaces, or a JSON list such as ["pytest", "-m", "not slow"].`;
  let words: unknown;
  try {
    words = /["']/.test(text) ? JSON.parse(text) : text.trim().split(/\s+/);
  } catch {
    throw new InvalidArgumentError(advice);
  }
  if (Array.isArray(words) && words[0] && words.every((word) => typeof word === "string")) return words;
  throw new InvalidArgumentError(advice);
}

export function addInvestigationFlags(command: Command): Command {
  command
    .option("--goal <text>", "what the investigation is for")
    .option("--trace <file>", "add each step to this file, for ask --replay")
    .option("--state <file>", "keep the navigator, the budget and the summary in this file")
    .option("--annotations <file>", "where annotations are kept (default: in the user's state folder)")
    .option("--max-steps <n>", "the most answers that the investigation may have", wholeNumber)
    .option("--max-tokens <n>", "the most tokens that they may take together", wholeNumber)
    .option("--test-command <words>", 'lets run-test run this with a test\'s id, such as "pytest -q"', commandWords)
    .option("--test-timeout <seconds>", "run-test: for each test (default: 45)", seconds)
    .option("--database <path>", "cypher: a Kùzu or Ladybug export to ask (default: one is made from the graph)")
    .option("--engine <name>", "cypher: ladybug or kuzu, to make that database with")
    .option("--neo4j <uri>", "cypher: ask this server, logging in with NEO4J_USERNAME and NEO4J_PASSWORD")
    .option("--project <name>", "cypher: the export's name on that server (default: the folder's)");
  return addBuildFlags(command);
}

export function investigationOptions(flags: InvestigationFlags): InvestigationOptions {
  const { goal, trace, state, maxSteps: steps, maxTokens: tokens, annotations } = flags;
  const { database, engine, neo4j: uri, project } = flags;
  if (project !== undefined && uri === undefined) throw new DtgError("usage", "--project needs --neo4j URI");
  const cypher = { database, engine, neo4j: uri === undefined ? undefined : { uri, project } };
  const { testCommand: command, testTimeout: timeout } = flags;
  if (timeout !== undefined && !command) throw new DtgError("usage", "--test-timeout needs --test-command");
  const tests = command && { command, timeout, save: true };
  return { goal, trace, state, budget: { steps, tokens }, annotations, cypher, tests };
}
