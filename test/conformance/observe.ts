import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export interface Observation {
  /** For each `sink` call that ran, as `file:line`, whether it ever saw the marker. */
  readonly sinks: Readonly<Record<string, boolean>>;
  /** What went wrong, if the program failed. */
  readonly error: string | null;
}

const SCRIPT = fileURLToPath(new URL("observe.py", import.meta.url));

/** Runs the programs in one Python process, each `rounds` times with another seed for `random`. */
export function observe(entries: readonly string[], rounds = 1, python = "python3"): Observation[] {
  const input = JSON.stringify({ entries, rounds });
  const output = execFileSync(python, ["-B", "-I", SCRIPT], { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  return JSON.parse(output) as Observation[];
}
