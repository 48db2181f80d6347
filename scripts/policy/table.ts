/** Sets policies' scores on the same faults side by side. */
import { createHash } from "node:crypto";
import type { Score } from "./trial.ts";

const RESAMPLES = 2000;
const TAIL = 0.025;

export const mean = (values: readonly number[]): number => values.reduce((sum, one) => sum + one, 0) / values.length;

/** The middle 95% of the means of seeded resamples. */
export function bootstrap(values: readonly number[]): [low: number, high: number] {
  const means = Array.from({ length: RESAMPLES }, (_, seed) => {
    const random = createHash("shake128", { outputLength: 4 * values.length })
      .update(`${seed}`)
      .digest();
    return mean(values.map((_, draw) => values[random.readUInt32LE(4 * draw) % values.length]));
  }).sort((a, b) => a - b);
  return [means[TAIL * RESAMPLES], means[(1 - TAIL) * RESAMPLES - 1]];
}

const signed = (value: number): string => `${value > 0 ? "+" : ""}${value.toFixed(1)}`;

function difference(scores: readonly Score[], baseline: readonly Score[], measure: (score: Score) => number): string {
  if (scores === baseline) return "";
  const pairs = scores.map((score, index) => measure(score) - measure(baseline[index]));
  return `${signed(mean(pairs))} (${bootstrap(pairs).map(signed).join(" to ")})`;
}

const stepsOf = ({ steps }: Score): number => steps;
const percentOf = ({ isReached }: Score): number => (isReached ? 100 : 0);

export const HEADER = [
  "| Faults | Policy | Steps | Less greedy's | Reached | Less greedy's | Steps if reached | Validations |",
  "| --- | --- | --- | --- | --- | --- | --- | --- |",
];

export function rowOf(faults: string, policy: string, scores: readonly Score[], baseline: readonly Score[]): string {
  const cells = [
    `${faults} (${scores.length})`,
    policy,
    mean(scores.map(stepsOf)).toFixed(1),
    difference(scores, baseline, stepsOf),
    `${mean(scores.map(percentOf)).toFixed(0)}%`,
    difference(scores, baseline, percentOf),
    mean(scores.filter(({ isReached }) => isReached).map(stepsOf)).toFixed(1),
    mean(scores.map(({ validations }) => validations)).toFixed(2),
  ];
  return `| ${cells.join(" | ")} |`;
}
