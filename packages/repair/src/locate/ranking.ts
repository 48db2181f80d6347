/** From signals to scores, and to the path that explains a score. */
import type { Unit } from "./codebase.ts";
import type { Signal } from "./signal.ts";
import type { Evidence } from "./suspect.ts";

export type Signals<Name extends string> = Readonly<Record<Name, Signal>>;
export type Weights<Name extends string> = Readonly<Record<Name, number>>;

/** How much less a vague signal counts when a path is chosen. */
const VAGUE_SHARE = 0.2;

const namesOf = <Name extends string>(weights: Weights<Name>): Name[] => Object.keys(weights) as Name[];

export function weigh<Name extends string>(signals: Signals<NoInfer<Name>>, weights: Weights<Name>): Float64Array {
  const names = namesOf(weights);
  const scores = new Float64Array(signals[names[0]].values.length);
  for (const name of names) {
    const { values } = signals[name];
    for (let unit = 0; unit < scores.length; unit++) scores[unit] += weights[name] * values[unit];
  }
  return scores;
}

/** Equals keep their order. */
export function ranked(units: readonly Unit[], scores: Float64Array): Unit[] {
  return units.toSorted((a, b) => scores[b.index] - scores[a.index]);
}

/** The softmax: scores are logarithms of odds. */
export function sharesOf(scores: Float64Array): Float64Array {
  const top = scores.reduce((a, b) => Math.max(a, b), -Number.MAX_VALUE);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((a, b) => a + b, 0) || 1;
  return odds.map((value) => value / total);
}

/** The path of the signal that adds most to a unit's score. */
export function explain<Name extends string>(
  unit: Unit,
  signals: Signals<Name>,
  weights: Weights<Name>,
): readonly Evidence[] {
  const added = (name: Name): number =>
    weights[name] * signals[name].values[unit.index] * (signals[name].isVague ? VAGUE_SHARE : 1);
  const reasons = namesOf(weights)
    .filter((name) => added(name) > 0)
    .sort((a, b) => added(b) - added(a));
  for (const name of reasons) {
    const path = signals[name].explain?.(unit) ?? [];
    if (path.length > 0) return path;
  }
  return [];
}
