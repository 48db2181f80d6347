/** What `ask` and `mcp` share. */
import { DtgError, type EngineName } from "@dtg/sdk";
import type { InvestigationOptions } from "@dtg/sdk/agent";
import type { Command } from "commander";
import { addBuildFlags, type BuildFlags, wholeNumber } from "../flags.ts";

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
}

export function addInvestigationFlags(command: Command): Command {
  command
    .option("--goal <text>", "what the investigation is for")
    .option("--trace <file>", "add each step to this file, for ask --replay")
    .option("--state <file>", "keep the navigator, the budget and the summary in this file")
    .option("--annotations <file>", "where annotations are kept (default: in the user's state folder)")
    .option("--max-steps <n>", "the most answers that the investigation may have", wholeNumber)
    .option("--max-tokens <n>", "the most tokens that they may take together", wholeNumber)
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
  return { goal, trace, state, budget: { steps, tokens }, annotations, cypher };
}
