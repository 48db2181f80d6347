/** Searches for seeded faults with an editor that stands in for a model, and trains values on the outcomes. */
import type { Outcome } from "../../packages/repair/src/control/handover.ts";
import { lessonsOf } from "../../packages/repair/src/control/lessons.ts";
import type { Policy } from "../../packages/repair/src/control/policy.ts";
import { DEFAULT_STEPS, DEFAULT_VALIDATIONS, search, type Walk } from "../../packages/repair/src/control/search.ts";
import type { Terrain } from "../../packages/repair/src/control/terrain.ts";
import type { Start } from "../../packages/repair/src/control/tree.ts";
import { uct } from "../../packages/repair/src/control/uct.ts";
import { type ActionValues, learn, UNTRAINED } from "../../packages/repair/src/control/values.ts";
import { shuffled } from "./kept.ts";
import type { Fault } from "./seed.ts";

/** The rate of each pass over the faults. It falls, so that the last faults count for no more than the first. */
const RATES = [0.1, 0.1, 0.1, 0.1, 0.05, 0.05, 0.05, 0.02, 0.02, 0.01];

export interface Case {
  readonly project: string;
  readonly fault: Pick<Fault, "function" | "file" | "line">;
  readonly suspects: readonly Start[];
  readonly terrain: Terrain;
}

export interface Score {
  readonly isReached: boolean;
  /** Up to and with the validation whose focus is the faulty function. The whole budget if there was none. */
  readonly steps: number;
  readonly validations: number;
}

/** It undoes the change if the focus is the faulty function, and otherwise mends nothing. */
function standIn({ function: faulty, file, line }: Case["fault"], focus: string): Outcome {
  const isFixed = focus === faulty;
  const edited = isFixed ? [{ file, line, endLine: line }] : [];
  return { isFixed, mendedShare: Number(isFixed), regressions: 0, patchLines: 2, edited };
}

function walkOf({ fault, suspects, terrain }: Case, policy: Policy): Promise<Walk> {
  const budgets = { steps: DEFAULT_STEPS, validations: DEFAULT_VALIDATIONS };
  return search({ terrain, suspects, policy, ...budgets, validate: async ({ id }) => standIn(fault, id) });
}

export async function scoresOf(cases: readonly Case[], policy: Policy): Promise<Score[]> {
  const scores: Score[] = [];
  for (const one of cases) {
    const { ending, steps, attempts } = await walkOf(one, policy);
    const isReached = ending === "fixed";
    scores.push({ isReached, steps: isReached ? steps.length : DEFAULT_STEPS, validations: attempts.length });
  }
  return scores;
}

/** A second attempt at a place can help a model, but never the stand-in. */
export const neverRetrying =
  (policy: Policy): Policy =>
  (situation) => {
    for (const place of situation.tree.places.values()) if (place.factor < 1) place.factor = 0;
    return policy(situation);
  };

/** As `explore` learns, one search at a time. */
export async function train(cases: readonly Case[]): Promise<ActionValues> {
  let values = UNTRAINED;
  for (const [pass, rate] of RATES.entries())
    for (const one of shuffled(cases, `${pass}`, ({ fault }) => fault.function))
      values = learn(values, lessonsOf(await walkOf(one, uct(values))), rate);
  return values;
}

/** Scores each case with values that were trained on those of `training` that are not of its group. */
export async function scoresAcross(
  cases: readonly Case[],
  training: readonly Case[],
  groupOf: (one: Case) => string,
): Promise<Score[]> {
  const trained = new Map<string, ActionValues>();
  const scores: Score[] = [];
  for (const one of cases) {
    const group = groupOf(one);
    const values = trained.get(group) ?? (await train(training.filter((other) => groupOf(other) !== group)));
    trained.set(group, values);
    scores.push(...(await scoresOf([one], uct(values))));
  }
  return scores;
}
