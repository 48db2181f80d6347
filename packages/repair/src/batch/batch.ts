/** Repairs SWE-bench instances in turn. A prediction, even an empty one, is written only if the repair had its chance. */
import { DtgError } from "@dtg/sdk";
import { redact } from "../model/keys.ts";
import type { ModelFault } from "../model/model.ts";
import { type BadInstance, type Instance, readInstances } from "./instances.ts";
import { type BatchOptions, type BatchResult, checkOptions, type InstanceOutcome } from "./options.ts";
import { Predictions } from "./predictions.ts";
import { type Solution, solve } from "./solve.ts";

/** One instance may upset a server. When this many in a row do, the server is at fault. */
const MOST_FAULTS_IN_A_ROW = 3;
/** Every later request would fail alike. */
const LASTING: readonly ModelFault[] = ["credentials", "quota"];
/** The model's answer to this instance, which counts against its rate. */
const OWN: readonly ModelFault[] = ["too-long", "refused"];

const NOT_UTF8 = "The patch changes a file that is not UTF-8, which a prediction cannot express, so it may not apply.";

/** `outage` is a failure of the model that says nothing of the instance. */
type Ending = InstanceOutcome & { readonly outage?: ModelFault };

async function chosenInstances({ instances, only, revealTests }: BatchOptions): Promise<(Instance | BadInstance)[]> {
  const all = await readInstances(instances, revealTests);
  const unknown = only?.find((id) => !all.some((instance) => instance.id === id));
  if (unknown !== undefined) throw new DtgError("input", `${instances} has no instance ${unknown}`);
  return all.filter(({ id }) => only?.includes(id) ?? true);
}

async function record(id: string, { result, fault }: Solution, predictions: Predictions): Promise<Ending> {
  const { status, cause, patch } = result;
  const outage = fault && !OWN.includes(fault) ? fault : undefined;
  const isPredicted = !outage && status !== "interrupted" && status !== "error";
  if (isPredicted) await predictions.add(id, patch?.diff ?? "");
  const notes = patch && !Buffer.from(patch.diff).equals(patch.bytes) ? [...result.notes, NOT_UTF8] : result.notes;
  await predictions.report(id, { ...result, notes, patch: patch && { ...patch, bytes: undefined } });
  return { id, status, cause, isPredicted, outage };
}

async function attempt(
  instance: Instance | BadInstance,
  options: BatchOptions,
  predictions: Predictions,
): Promise<Ending> {
  const { id } = instance;
  if ("problem" in instance) return { id, status: "error", cause: instance.problem, isPredicted: false };
  // It stands if the process is killed.
  const interrupted = { status: "interrupted", cause: "the batch ended before this instance did" } as const;
  await predictions.report(id, interrupted);
  let solution: Solution;
  try {
    solution = await solve(instance, options);
  } catch (error) {
    if (options.signal?.aborted) return { id, ...interrupted, isPredicted: false };
    // The options are the same for every instance.
    if (error instanceof DtgError && error.code === "usage") throw error;
    const failed = {
      status: "error",
      cause: redact(error instanceof DtgError ? error.message : String(error)),
    } as const;
    await predictions.report(id, failed);
    return { id, ...failed, isPredicted: false };
  }
  return record(id, solution, predictions);
}

/** Rejects for a wrong option, or if the files cannot be read or written. What goes wrong with an instance is its outcome. */
export async function repairBatch(options: BatchOptions): Promise<BatchResult> {
  checkOptions(options);
  const { model, revealTests, signal, onProgress } = options;
  // The harness names folders and files after it.
  const name = `dtg-${model.name}${revealTests ? "-tests-revealed" : ""}`
    .replaceAll("/", "__")
    .replace(/[^\w.-]/g, "_");
  const predictions = new Predictions(options.predictions, name);
  const instances = await chosenInstances(options);
  const done = await predictions.open();
  // Those that went wrong before go last, or they could end every run at the same place.
  const pending = instances
    .filter(({ id }) => !done.has(id))
    .sort((a, b) => Number(predictions.hasReport(a.id)) - Number(predictions.hasReport(b.id)));

  const outcomes: InstanceOutcome[] = [];
  let stopped: string | null = null;
  let outages = 0;
  for (const [index, instance] of pending.entries()) {
    if (stopped || signal?.aborted) break;
    onProgress?.({ event: "begin", id: instance.id, number: index + 1, of: pending.length });
    const { outage, ...outcome } = await attempt(instance, options, predictions);
    outcomes.push(outcome);
    onProgress?.({ event: "outcome", ...outcome });
    if (outcome.isPredicted) outages = 0;
    if (outage && LASTING.includes(outage)) stopped = outcome.cause;
    else if (outage && ++outages === MOST_FAULTS_IN_A_ROW)
      stopped = `the model failed on ${outages} instances in a row`;
  }
  return {
    outcomes,
    earlier: instances.length - pending.length,
    left: pending.length - outcomes.filter(({ isPredicted }) => isPredicted).length,
    stopped: signal?.aborted ? "it was interrupted" : stopped,
    reports: predictions.reports,
  };
}
