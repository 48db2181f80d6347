import { DtgError, type ProjectGraph } from "@dtg/sdk";
import { POLICIES, type PolicyName } from "../control/policy.ts";
import { DEFAULT_STEPS } from "../control/search.ts";
import type { Model } from "../model/model.ts";
import {
  CALLBACK,
  type Check,
  COMMAND,
  COUNT,
  check,
  FLAG,
  GRAPH,
  isCount,
  isRecord,
  isText,
  MODEL,
  required,
  SECONDS,
  SIGNAL,
  TEXT,
} from "../option-checks.ts";
import type { Command } from "../workspace/types.ts";
import type { RepairEvent } from "./result.ts";

/** Each further patch that is tried is more likely to fit the tests than to mend the fault. */
const MOST_ATTEMPTS = 5;

export const DEFAULT_BUDGET: Required<RepairBudget> = {
  attempts: MOST_ATTEMPTS,
  steps: DEFAULT_STEPS,
  /** Five attempts with full prompts, some reasoning and a few repeated replies. */
  tokens: 300_000,
  /** Six runs of a suite that takes minutes, and a local model's replies. */
  seconds: 3600,
};

export interface RepairBudget {
  /** From 1 to 5. */
  readonly attempts?: number;
  /** Those of the context agent. */
  readonly steps?: number;
  /** Those of prompts and replies together. */
  readonly tokens?: number;
  readonly seconds?: number;
}

export interface RepairOptions {
  /** It is brought up to date. Its own overlay is neither used nor changed. */
  readonly graph: ProjectGraph;
  readonly report: string;
  readonly model: Model;
  /** Runs in a copy of the root. It may be left out only with `unverified`. */
  readonly test?: Command;
  /** Runs there before the tests, each time. */
  readonly build?: Command;
  /** The tests to mend, by id, class, file or folder. By default all that fail. With `unverified` it may be empty. */
  readonly targets?: readonly string[];
  /** Seconds for each test; 60 by default. */
  readonly testTimeout?: number;
  /** Goes over this process's environment for both commands. Providers' keys are always taken out. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Goes on though no test fails. Such a patch is never applied. */
  readonly unverified?: boolean;
  readonly policy?: PolicyName;
  /** The file of the policy's learned values; by default one in the state folder. With `false` none is used. */
  readonly policyValues?: string | false;
  readonly budget?: RepairBudget;
  /** Writes the patch into the root, if it passed. */
  readonly apply?: boolean;
  /** A file to which each event is added. */
  readonly trace?: string;
  /** Ends the repair, which then resolves as `interrupted`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: RepairEvent) => void;
}

const OPTIONS: Record<keyof RepairOptions, Check> = {
  graph: required(GRAPH),
  report: required(TEXT),
  model: required(MODEL),
  test: COMMAND,
  build: COMMAND,
  targets: [(value) => Array.isArray(value) && value.every(isText), "a list of tests"],
  testTimeout: SECONDS,
  env: [
    (value) => isRecord(value) && Object.values(value).every((text) => text === undefined || typeof text === "string"),
    "an object of names and texts",
  ],
  unverified: FLAG,
  policy: [(value) => POLICIES.some((name) => name === value), POLICIES.join(" or ")],
  policyValues: [(value) => value === false || isText(value), "the path of a file, or false"],
  budget: [isRecord, "an object"],
  apply: FLAG,
  trace: [isText, "the path of a file"],
  signal: SIGNAL,
  onProgress: CALLBACK,
};

const BUDGET: Record<keyof RepairBudget, Check> = {
  attempts: [(value) => isCount(value) && Number(value) <= MOST_ATTEMPTS, `a whole number from 1 to ${MOST_ATTEMPTS}`],
  steps: COUNT,
  tokens: COUNT,
  seconds: SECONDS,
};

export function checkOptions(options: RepairOptions): void {
  if (!isRecord(options)) throw new DtgError("usage", "repair takes an object { graph, report, model, test }");
  check("repair", options, OPTIONS);
  check("repair", options.budget ?? {}, BUDGET, "budget.");
  const { test, targets, unverified, apply } = options;
  if (test === undefined && !unverified)
    throw new DtgError("usage", "repair needs a test command, or unverified: true");
  if (test === undefined && targets) throw new DtgError("usage", "targets need a test command");
  if (targets?.length === 0 && !unverified) throw new DtgError("usage", "targets must be a list of one or more tests");
  if (unverified && apply) throw new DtgError("usage", "apply cannot go with unverified");
}

export function budgetOf({ budget = {} }: RepairOptions): Required<RepairBudget> {
  const given = Object.entries(budget).filter(([, value]) => value !== undefined);
  return { ...DEFAULT_BUDGET, ...Object.fromEntries(given) };
}
