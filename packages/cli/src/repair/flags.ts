import type { ModelOptions, RepairOptions } from "@dtg/repair";
import { DtgError } from "@dtg/sdk";
import { type Command, InvalidArgumentError, Option } from "commander";
import { addBuildFlags, type BuildFlags, countFromZero, repeated, seconds, wholeNumber } from "../flags.ts";

export interface RepairFlags extends BuildFlags {
  readonly issue?: string;
  readonly directory: string;
  readonly test?: string;
  readonly build?: string;
  readonly mustPass?: string[];
  readonly testTimeout?: number;
  readonly unverified?: boolean;
  readonly model?: string;
  readonly baseUrl?: string;
  readonly requestTimeout?: number;
  readonly retries?: number;
  readonly policy?: RepairOptions["policy"];
  readonly policyValues?: string | false;
  readonly maxAttempts?: number;
  readonly maxSteps?: number;
  readonly maxTokens?: number;
  readonly maxSeconds?: number;
  readonly apply?: boolean;
  readonly json?: boolean;
  readonly output?: string;
  readonly trace?: string;
}

function attempts(text: string): number {
  if (!/^[1-5]$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 to 5.");
  return Number(text);
}

function notBlank(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

export function addRepairFlags(command: Command): Command {
  command
    .option("--issue <file>", "the report, or - for standard input")
    .option("-C, --directory <dir>", "the project", ".")
    .option("--test <command>", "runs the tests: the failing ones must pass, and the others stay so", notBlank)
    .option("--build <command>", "runs before the tests each time, as to compile an extension", notBlank)
    .option(
      "--must-pass <test>",
      "a test, class, file or folder to mend (repeatable; default: all that fail)",
      repeated,
    )
    .option("--test-timeout <seconds>", "for each test (default: 60)", seconds)
    .addOption(new Option("--unverified", "write a patch though no test fails, or with no --test").conflicts("apply"))
    .addOption(new Option("--model <provider/name>", "openai/NAME, anthropic/NAME or gemini/NAME").env("DTG_MODEL"))
    .option("--base-url <url>", "another server than the provider's own, such as a local one")
    .option("--request-timeout <seconds>", "for each request to the model (default: 300)", seconds)
    .option("--retries <n>", "how often a request is repeated after a passing fault (default: 4)", countFromZero)
    .addOption(new Option("--policy <name>", "what steers the search over the graph").choices(["learned", "greedy"]))
    .option("--policy-values <file>", "where learned values are kept (default: in the user's state folder)", notBlank)
    .option("--no-policy-values", "neither read nor save learned values")
    .option("--max-attempts <n>", "the most patches to try, up to 5 (default: 5)", attempts)
    .option("--max-steps <n>", "the most steps of the search (default: 60)", wholeNumber)
    .option("--max-tokens <n>", "the most tokens of prompts and replies (default: 300000)", wholeNumber)
    .option("--max-seconds <seconds>", "the most time, once the graph is built (default: 3600)", seconds)
    .option("--apply", "write the patch into the project, if it passed")
    .option("--json", "print the diff and the report as JSON")
    .option("-o, --output <file>", "write the diff to this file")
    .option("--trace <file>", "add each step, prompt, reply and verdict to this file", notBlank);
  addBuildFlags(command);
  // A repair is made once, and records the tests for itself.
  for (const option of command.options) if (["watch", "overlay"].includes(option.attributeName())) option.hideHelp();
  return command.hook("preAction", () => {
    const { watch, overlay } = command.opts<RepairFlags>();
    if (watch || overlay) throw new DtgError("usage", `repair does not take ${watch ? "--watch" : "--overlay"}`);
  });
}

export function modelOptions({ model, baseUrl, requestTimeout: timeout, retries }: RepairFlags): ModelOptions {
  if (!model) throw new DtgError("usage", "repair needs --model PROVIDER/NAME, or that name in DTG_MODEL");
  return { model, baseUrl, timeout, retries };
}

/** Those that do not depend on the report or the project. */
export function repairOptions(flags: RepairFlags) {
  const { test, build, testTimeout, policy, policyValues, trace } = flags;
  const { maxAttempts: attempts, maxSteps: steps, maxTokens: tokens, maxSeconds: seconds } = flags;
  const budget = { attempts, steps, tokens, seconds };
  return { test, build, testTimeout, policy, policyValues, trace, budget } satisfies Partial<RepairOptions>;
}
