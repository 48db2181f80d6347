/** By nearest rank, so it is always one of the values. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)];
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);
