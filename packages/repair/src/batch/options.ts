import { statSync } from "node:fs";
import { type BuildRequest, DtgError } from "@dtg/sdk";
import type { RepairOptions } from "../loop/options.ts";
import type { RepairEvent, RepairStatus } from "../loop/result.ts";
import type { Model } from "../model/model.ts";
import { CALLBACK, type Check, check, FLAG, isRecord, isText, MODEL, required, SIGNAL } from "../option-checks.ts";
import type { CheckoutOptions } from "./checkout.ts";

export interface BatchOptions extends CheckoutOptions {
  /** A file of SWE-bench instances, as JSON Lines or a JSON list. */
  readonly instances: string;
  /** A `.jsonl` or `.json` file. The instances that it has already are passed over. */
  readonly predictions: string;
  readonly model: Model;
  /** The ids of the instances to take; by default all. */
  readonly only?: readonly string[];
  /** Tests that fail with no patch need not be mended, so a patch only has to break nothing. */
  readonly ignoreFailing?: boolean;
  /** Applies `test_patch` and aims at `FAIL_TO_PASS`, which SWE-bench's rules forbid. The predictions' name says so. */
  readonly revealTests?: boolean;
  /** For each instance's graph. */
  readonly graph?: Omit<BuildRequest, "root" | "overlay" | "signal">;
  /** For each instance's repair. */
  readonly each?: Pick<
    RepairOptions,
    "test" | "build" | "testTimeout" | "env" | "policy" | "policyValues" | "budget" | "trace"
  >;
  readonly onProgress?: (event: BatchEvent) => void;
}

export interface InstanceOutcome {
  /** The instance's id, or its place in the file if it has none. */
  readonly id: string;
  readonly status: RepairStatus;
  readonly cause: string;
  /** If not, the next run tries it again. */
  readonly isPredicted: boolean;
}

/** More kinds may come. */
export type BatchEvent =
  | { readonly event: "begin"; readonly id: string; readonly number: number; readonly of: number }
  | { readonly event: "repair"; readonly id: string; readonly step: RepairEvent }
  | ({ readonly event: "outcome" } & InstanceOutcome);

export interface BatchResult {
  readonly outcomes: readonly InstanceOutcome[];
  /** How many instances had a prediction before this run. */
  readonly earlier: number;
  /** How many still have none. */
  readonly left: number;
  /** Why the batch ended early, or null. */
  readonly stopped: string | null;
  /** The folder with a report on each instance. */
  readonly reports: string;
}

const PATH: Check = [isText, "a path"];
/** What it holds is checked by the function that takes it. */
const NESTED: Check = [isRecord, "an object"];

const OPTIONS: Record<keyof BatchOptions, Check> = {
  instances: PATH,
  predictions: PATH,
  model: required(MODEL),
  only: [(value) => Array.isArray(value) && value.every(isText), "a list of instances' ids"],
  repos: PATH,
  downloads: PATH,
  ignoreFailing: FLAG,
  revealTests: FLAG,
  graph: NESTED,
  each: NESTED,
  signal: SIGNAL,
  onProgress: CALLBACK,
};

export function checkOptions(options: BatchOptions): void {
  if (!isRecord(options) || options.instances === undefined || options.predictions === undefined)
    throw new DtgError("usage", "repairBatch takes an object { instances, predictions, model }");
  check("repairBatch", options, OPTIONS);
  const { repos, each, ignoreFailing, revealTests } = options;
  if ((ignoreFailing || revealTests) && each?.test === undefined)
    throw new DtgError("usage", `${revealTests ? "revealing the" : "ignoring failing"} tests needs a test command`);
  if (ignoreFailing && revealTests) throw new DtgError("usage", "failing tests cannot be both ignored and revealed");
  if (repos !== undefined && !statSync(repos, { throwIfNoEntry: false })?.isDirectory())
    throw new DtgError("input", `there is no folder of clones at ${repos}`);
}
