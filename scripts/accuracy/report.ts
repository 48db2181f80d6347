/** The tables that `npm run accuracy` prints, and the targets that it holds them to. */
import { markdownTable } from "../markdown-table.ts";
import { byCause, type Miss } from "./misses.ts";
import { poolScores, type Ratio, type Score } from "./score.ts";
import type { Observation } from "./trace.ts";

export interface Result {
  readonly name: string;
  readonly score: Score;
}

export interface Tested {
  readonly name: string;
  readonly observation: Observation;
}

const LEAST_POOLED_RECALL = 0.9;
const LEAST_RECALL = 0.8;
const MOST_TARGETS = 2;

const number = (value: number): string => value.toLocaleString("en-US");
const counts = ({ count, of }: Ratio): string => `(${number(count)}/${number(of)})`;
/** Rounded down, so that a figure that looks like its target has met it. */
const percent = (ratio: Ratio): string =>
  ratio.of === 0 ? "none" : `${(Math.floor((1000 * ratio.count) / ratio.of) / 10).toFixed(1)}% ${counts(ratio)}`;
const mean = (ratio: Ratio): string =>
  ratio.of === 0 ? "none" : `${(ratio.count / ratio.of).toFixed(2)} ${counts(ratio)}`;

const pooled = (results: readonly Result[]): Result => ({
  name: "pooled",
  score: poolScores(results.map(({ score }) => score)),
});

export function scoreTable(results: readonly Result[]): string {
  return markdownTable(
    ["Project", "Recall", "Outside tests", "Targets per site", "Per written call", "By site", "Through outside code"],
    [...results, ...(results.length > 1 ? [pooled(results)] : [])].map(({ name, score }) => [
      name,
      percent(score.recall),
      percent(score.outsideTests),
      mean(score.targets),
      mean(score.writtenTargets),
      percent(score.bySite),
      percent(score.through),
    ]),
  );
}

export function testTable(tested: readonly Tested[]): string {
  return markdownTable(
    ["Project", "Tests", "Left out", "Run", "Outcomes"],
    tested.map(({ name, observation: { selection, outcomes } }) => [
      name,
      number(selection.collected),
      number(selection.leftOut.length),
      number(selection.selected),
      Object.entries(outcomes)
        .map(([outcome, count]) => `${number(count)} ${outcome}`)
        .join(", "),
    ]),
  );
}

export function causeList(misses: readonly Miss[]): string {
  return byCause(misses)
    .map(([cause, group]) => {
      const { site, source, callee } = group[Math.floor(group.length / 2)];
      const outside = group.filter(({ inTests }) => !inTests).length;
      return `${String(group.length).padStart(6)}  ${cause} (${outside} outside tests)\n        ${site}  ${source.slice(0, 80)}  -> ${callee}`;
    })
    .join("\n");
}

/** A sentence for each target that is missed. The pooled one is held only of all the projects. */
export function missedTargets(results: readonly Result[], areAll: boolean): string[] {
  const check = ({ name, score: { recall, targets } }: Result, least: number): string[] => [
    ...(recall.of > 0 && recall.count / recall.of >= least
      ? []
      : [`${name}: recall is ${percent(recall)}, and should be at least ${least * 100}%`]),
    ...(targets.count <= MOST_TARGETS * targets.of
      ? []
      : [`${name}: targets per site are ${mean(targets)}, and should be at most ${MOST_TARGETS}`]),
  ];
  return [
    ...results.flatMap((result) => check(result, LEAST_RECALL)),
    ...(areAll ? check(pooled(results), LEAST_POOLED_RECALL) : []),
  ];
}
