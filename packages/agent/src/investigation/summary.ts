/** What an investigation has learnt, in a size that does not grow with its length. */
import type { Answer } from "../ask/answer.ts";
import { clipped, countTokens } from "../ask/tokens.ts";

/** Small enough to repeat whenever a model has lost its context. */
const FINDINGS_TOKENS = 600;
const LINE_LENGTH = 240;
const PLACES_KEPT = 2;

export interface Budget {
  /** The most answers to give; by default there is no limit. */
  readonly steps?: number;
  /** The most tokens that their texts may take together; by default there is no limit. */
  readonly tokens?: number;
}

export interface Progress {
  readonly goal: string | null;
  readonly budget: Budget;
  readonly spent: Required<Budget>;
  /** One line for each of the latest steps. */
  readonly findings: readonly string[];
}

const oneLine = (text: string): string => clipped(text.replace(/\s+/g, " "), LINE_LENGTH);

/** Adds a step's line, and drops the oldest that no longer fit. A question that is asked again has one line. */
export function withFinding(findings: readonly string[], answer: Answer): string[] {
  const { capability, verdict, summary, items, gapCount } = answer;
  const places = [...new Set(items.map(({ at }) => at).filter(Boolean))].slice(0, PLACES_KEPT);
  const notes = [...places, ...(gapCount > 0 ? [`gaps: ${gapCount}`] : [])];
  const line =
    oneLine(`${capability}: ${verdict ? `${verdict}: ` : ""}${summary}`) +
    (notes.length > 0 ? ` (${oneLine(notes.join(", "))})` : "");
  const kept = [...findings.filter((other) => other !== line), line];
  while (kept.length > 1 && countTokens(kept.join("\n")) > FINDINGS_TOKENS) kept.shift();
  return kept;
}

export function formatSummary({ goal, budget, spent, findings }: Progress, hypothesis?: string | null): string {
  const share = (unit: keyof Budget) => `${spent[unit]}${budget[unit] ? ` of ${budget[unit]}` : ""} ${unit}`;
  return [
    ...(goal ? [`goal: ${oneLine(goal)}`] : []),
    ...(hypothesis ? [`hypothesis: ${oneLine(hypothesis)}`] : []),
    `spent: ${share("steps")}, ${share("tokens")}`,
    ...(findings.length > 0 ? ["latest findings:", ...findings.map((line) => `  ${line}`)] : []),
  ].join("\n");
}
