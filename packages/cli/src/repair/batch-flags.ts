import { DtgError } from "@dtg/sdk";
import { type Command, Option } from "commander";
import { repeated } from "../flags.ts";
import type { RepairFlags } from "./flags.ts";

export interface BatchFlags extends RepairFlags {
  readonly batch?: string;
  readonly repos?: string;
  readonly instance?: string[];
  readonly ignoreFailing?: boolean;
  readonly revealTests?: boolean;
}

export const DEFAULT_PREDICTIONS = "predictions.jsonl";

export function addBatchFlags(command: Command): Command {
  const batch = new Option(
    "--batch <file>",
    `repair these SWE-bench instances, and write predictions to --output (default: ${DEFAULT_PREDICTIONS})`,
  ).conflicts(["issue", "directory", "mustPass", "apply"]);
  const dependent = [
    new Option("--repos <dir>", "with --batch: a folder of clones, in place of GitHub"),
    new Option("--instance <id>", "with --batch: take only this instance (repeatable)").argParser(repeated),
    new Option("--ignore-failing", "with --batch: tests that fail with no patch need not be mended"),
    new Option("--reveal-tests", "with --batch: use the instances' own tests, against SWE-bench's rules"),
  ];
  for (const option of [batch, ...dependent]) command.addOption(option);
  return command.hook("preAction", () => {
    const stray = dependent.find((option) => command.getOptionValue(option.attributeName()) !== undefined);
    if (stray && command.opts<BatchFlags>().batch === undefined)
      throw new DtgError("usage", `${stray.long} needs --batch FILE`);
  });
}
