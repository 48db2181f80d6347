/** What a repair gives back, and what it tells on the way. */
import type { FaultEdge } from "../control/handover.ts";
import type { Step } from "../control/search.ts";
import type { Suspect } from "../locate/suspect.ts";
import type { Message } from "../model/model.ts";
import type { Role } from "../roles/dialogue.ts";
import type { Plan } from "../roles/plan.ts";
import type { Patch, TestResult } from "../workspace/types.ts";

export type RepairStatus =
  /** The failing tests pass with the patch, and those that passed still do. */
  | "fixed"
  /** There is a patch, but no failing test to show that it mends anything. */
  | "unverified"
  | "no-failing-test"
  /** The attempts are spent, or the search has no more code to offer. */
  | "not-fixed"
  /** The steps, the tokens or the time ran out. */
  | "budget"
  | "model-error"
  /** A file could not be read or written, or a command could no longer be run. */
  | "error"
  | "interrupted";

export interface RepairAttempt {
  /** From 1. */
  readonly number: number;
  /** `unusable` if the model gave no plan or no edits that could be used; `repeated` if the patch was rejected before. */
  readonly verdict: "passed" | "failed" | "unusable" | "repeated" | "unfinished";
  readonly summary: string;
  /** The fault subgraph that the plan was written from, without its code. */
  readonly functions: readonly { readonly file: string; readonly function: string; readonly line: number }[];
  readonly edges: readonly FaultEdge[];
  readonly plan: Plan | null;
  /** What was wrong with each reply that had to be asked for again. */
  readonly problems: readonly string[];
  readonly diff: string | null;
  /** Null if none were run. */
  readonly tests: {
    readonly mended: readonly string[];
    readonly stillFailing: readonly TestResult[];
    readonly regressions: readonly TestResult[];
    readonly stillPassing: number;
  } | null;
}

/** The tests with no patch. */
export interface RepairBaseline {
  /** The failing tests that a patch must mend. */
  readonly targets: readonly TestResult[];
  readonly failing: number;
  readonly passing: number;
  readonly flaky: readonly string[];
}

export interface RepairCost {
  /** Those of the context agent. */
  readonly steps: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** The provider left some tokens uncounted, and those were estimated. */
  readonly isEstimated: boolean;
  readonly requests: number;
  /** How often the test command was started, also to see whether a test is flaky. */
  readonly testRuns: number;
  readonly seconds: number;
}

export interface RepairResult {
  readonly status: RepairStatus;
  /** One line, on why it ended so. */
  readonly cause: string;
  /** Only if the status is `fixed` or `unverified`. */
  readonly patch: Patch | null;
  readonly applied: boolean;
  readonly model: string;
  readonly suspects: readonly Suspect[];
  /** Null if there is no test command, or its first run was cut short. */
  readonly baseline: RepairBaseline | null;
  readonly attempts: readonly RepairAttempt[];
  /** What limits the worth of the verdict, and what the maintenance agent said when it sent the search on. */
  readonly notes: readonly string[];
  readonly cost: RepairCost;
}

/** More kinds may come. */
export type RepairEvent =
  | { readonly event: "start"; readonly report: string; readonly model: string }
  | ({ readonly event: "baseline" } & RepairBaseline)
  | { readonly event: "suspects"; readonly suspects: readonly Suspect[] }
  | ({ readonly event: "step" } & Step)
  | { readonly event: "prompt"; readonly role: Role; readonly system: string; readonly messages: readonly Message[] }
  | {
      readonly event: "reply";
      readonly role: Role;
      readonly text: string;
      readonly inputTokens: number;
      readonly outputTokens: number;
    }
  | { readonly event: "problem"; readonly role: Role; readonly problem: string }
  | { readonly event: "referral"; readonly reason: string; readonly show?: string }
  | { readonly event: "trial"; readonly attempt: number }
  | ({ readonly event: "attempt" } & RepairAttempt)
  | ({ readonly event: "end" } & Pick<RepairResult, "status" | "cause" | "applied" | "cost">);

export type Tell = (event: RepairEvent) => void;
