/** `dtg repair --batch`. */
import { join } from "node:path";
import { type BatchEvent, type BatchResult, openModel, repairBatch } from "@dtg/repair";
import { checkDestination } from "@dtg/sdk";
import { userFolder } from "@dtg/sdk/wording";
import { interruptibly } from "../interrupts.ts";
import { ProgressLine } from "../progress.ts";
import { buildOptionsFrom } from "../project.ts";
import { counted, printJson, printLines } from "../terminal.ts";
import { type BatchFlags, DEFAULT_PREDICTIONS } from "./batch-flags.ts";
import { modelOptions, repairOptions } from "./flags.ts";
import { activityAfter } from "./progress.ts";

function reporter(progress: ProgressLine): (event: BatchEvent) => void {
  let count = "";
  return (event) => {
    if (event.event === "begin") {
      count = `${event.number}/${event.of}`;
      progress.show(`${count} checking out and building the graph`);
    } else if (event.event === "repair") {
      const activity = activityAfter(event.step);
      if (activity) progress.show(`${count} ${activity}`);
    } else {
      progress.clear();
      printLines(process.stderr, [`${count} ${event.id}: ${event.status}: ${event.cause}`]);
    }
  };
}

function summary({ outcomes, earlier, left, stopped, reports }: BatchResult, file: string): string[] {
  const statuses = outcomes.filter(({ isPredicted }) => isPredicted).map(({ status }) => status);
  const [fixed, unverified] = ["fixed", "unverified"].map((kind) => statuses.filter((one) => one === kind).length);
  const kinds = `${fixed} fixed, ${unverified} unverified, ${statuses.length - fixed - unverified} empty`;
  const written = `${counted(statuses.length, "prediction")} written to ${file} (${kinds})`;
  return [
    ...(stopped ? [`the batch stopped: ${stopped}`] : []),
    `${written}${earlier > 0 ? `, beside ${earlier} from before` : ""}; reports are in ${reports}`,
    ...(left > 0 ? [`${counted(left, "instance")} left without a prediction; run the command again to resume`] : []),
  ].map((line) => `dtg: ${line}`);
}

export async function runBatch(instances: string, flags: BatchFlags): Promise<void> {
  const { output: predictions = DEFAULT_PREDICTIONS, repos, instance: only, ignoreFailing, revealTests } = flags;
  const model = await openModel(modelOptions(flags));
  if (flags.trace !== undefined) await checkDestination(flags.trace, { overwrite: true });
  const downloads = flags.cache === false ? undefined : join(flags.cache ?? userFolder(), "repositories");
  const graph = await buildOptionsFrom(".", flags);
  const progress = new ProgressLine(process.stderr);
  await interruptibly(async (signal) => {
    const result = await repairBatch({
      instances,
      predictions,
      model,
      only,
      repos,
      downloads,
      ignoreFailing,
      revealTests,
      graph,
      each: repairOptions(flags),
      signal,
      onProgress: reporter(progress),
    }).finally(() => progress.clear());
    if (flags.json) printJson(result);
    printLines(process.stderr, summary(result, predictions));
    process.exitCode = result.left > 0 ? 1 : 0;
  });
}
