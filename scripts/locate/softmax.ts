/** Fits the weights of a conditional logit: among a report's units, the odds of each are the exponent of its score. */

/** Enough for the weights to settle to a tenth. */
const SWEEPS = 40;
/** A Newton step can overshoot where the curve is flat. */
const LONGEST_STEP = 1;

export interface Choice {
  /** By signal, then by unit. */
  readonly columns: readonly Float32Array[];
  /** The logarithm of how many units each one stands for. */
  readonly offsets: Float32Array;
  /** The units that the fix changed. */
  readonly chosen: readonly number[];
  readonly importance: number;
}

export interface Prior {
  readonly mean: number;
  readonly least: number;
}

/** By cyclic coordinate descent. Each weight is drawn to its prior's mean as by a Gaussian of variance 1. */
export function fitWeights(choices: readonly Choice[], priors: readonly Prior[]): number[] {
  const weights = priors.map(() => 0);
  const odds = choices.map(({ offsets }) => Float64Array.from(offsets, Math.exp));
  const move = (signal: number, step: number): void => {
    weights[signal] += step;
    choices.forEach(({ columns }, at) => {
      const [column, own] = [columns[signal], odds[at]];
      for (let unit = 0; unit < own.length; unit++) if (column[unit] !== 0) own[unit] *= Math.exp(step * column[unit]);
    });
  };
  for (const [signal, { mean }] of priors.entries()) move(signal, mean);
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    for (const [signal, { mean, least }] of priors.entries()) {
      let [slope, curve] = [mean - weights[signal], 1];
      choices.forEach(({ columns, chosen, importance }, at) => {
        const [column, own] = [columns[signal], odds[at]];
        let [total, first, second] = [0, 0, 0];
        for (let unit = 0; unit < own.length; unit++) {
          total += own[unit];
          first += own[unit] * column[unit];
          second += own[unit] * column[unit] ** 2;
        }
        const seen = chosen.reduce((sum, unit) => sum + column[unit], 0) / chosen.length;
        slope += importance * (seen - first / total);
        curve += importance * (second / total - (first / total) ** 2);
      });
      move(signal, Math.max(least - weights[signal], -LONGEST_STEP, Math.min(LONGEST_STEP, slope / curve)));
    }
  return weights;
}
