/** Runs a command within the limits of a test run, with no tracer. */
import { checkOptionNames } from "@dtg/core";
import { runBounded } from "../process/bounded.ts";
import { type RunTestsOptions, settingsOf } from "./options.ts";

const OPTIONS = ["root", "command", "cwd", "env", "runTimeout", "maxOutput", "keepOutput", "signal"] as const;

export type RunCommandOptions = Pick<RunTestsOptions, (typeof OPTIONS)[number]>;

export interface CommandRun {
  /** Null if a signal ended it. */
  readonly status: number | null;
  readonly signal: string | null;
  /** Why it was ended, if it did not end by itself. */
  readonly stopped?: "timeout" | "flood" | "aborted";
  /** Standard output and error together. Past `keepOutput`, a line says how much of the middle is left out. */
  readonly output: string;
}

export async function runUntraced(options: RunCommandOptions): Promise<CommandRun> {
  checkOptionNames("runCommand", options, OPTIONS);
  const settings = settingsOf(options);
  const { status, signal, stop, output } = await runBounded({
    command: settings.command,
    cwd: settings.cwd,
    env: settings.env,
    timeoutMs: settings.runTimeout * 1000,
    maxOutputBytes: settings.maxOutput,
    keptOutputBytes: settings.keepOutput,
    signal: settings.signal,
  });
  return { status, signal, output, ...(stop && { stopped: stop === "overdue" ? "timeout" : stop }) };
}
