import type { Run } from "@dtg/sdk";
import type { Baseline } from "./types.ts";

/** Tests that fail for other reasons, or only at times, would draw the search away from the fault. */
export function tellingRun({ run, targets, passing }: Baseline): Run | undefined {
  const telling = new Set([...targets.map(({ id }) => id), ...passing]);
  return run && { ...run, tests: run.tests.filter(({ id }) => telling.has(id)) };
}
