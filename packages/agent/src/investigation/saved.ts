/** An investigation between two commands. */
import { DtgError } from "@dtg/core";
import { checkDestination, writeChunks } from "@dtg/export";
import type { NavigatorState } from "../navigator/state.ts";
import { isRecord, recordFrom, textOf } from "./files.ts";
import type { Progress } from "./summary.ts";

export const STATE_VERSION = 1;

export interface InvestigationState extends Progress {
  readonly dtgInvestigation: typeof STATE_VERSION;
  readonly navigator: NavigatorState;
}

/** The navigator checks its own part. */
export function isState(value: unknown): value is InvestigationState {
  if (!isRecord(value) || value.dtgInvestigation !== STATE_VERSION) return false;
  const { goal, budget, spent, findings, navigator } = value;
  const isCount = (count: unknown) => Number.isSafeInteger(count) && Number(count) >= 0;
  return (
    (goal === null || typeof goal === "string") &&
    isRecord(budget) &&
    isRecord(spent) &&
    [budget.steps ?? 0, budget.tokens ?? 0, spent.steps, spent.tokens].every(isCount) &&
    Array.isArray(findings) &&
    findings.every((line) => typeof line === "string") &&
    isRecord(navigator)
  );
}

/** Nothing if the file is missing or empty. It rejects one that `writeState` could not, or must not, replace. */
export async function readState(path: string): Promise<InvestigationState | undefined> {
  await checkDestination(path, { overwrite: true });
  const text = await textOf(path);
  if (!text?.trim()) return undefined;
  const state = recordFrom(text);
  if (isState(state)) return state;
  throw new DtgError(
    "input",
    `${path} is not the state of an investigation (version ${STATE_VERSION}); choose another path`,
  );
}

export function writeState(path: string, state: InvestigationState): Promise<void> {
  return writeChunks([`${JSON.stringify(state)}\n`], path, { overwrite: true });
}
