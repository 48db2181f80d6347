/** What an attempt is worth, from -1 to 1. A fix outweighs the costs of any patch that can be one. */
import type { Outcome } from "./handover.ts";

const FIX = 1;
/** For mending every failing test, in a patch that is no fix. */
const PROGRESS = 0.3;

/** A cost grows towards `most`, and is half of that at `half`. */
const COSTS = {
  regressions: { most: 0.6, half: 3 },
  patchLines: { most: 0.2, half: 40 },
  statesDownstream: { most: 0.1, half: 200 },
} as const;

const costOf = (name: keyof typeof COSTS, count: number): number =>
  (COSTS[name].most * count) / (count + COSTS[name].half);

export function rewardOf(outcome: Outcome, statesDownstream: number): number {
  return (
    (outcome.isFixed ? FIX : PROGRESS * outcome.mendedShare) -
    costOf("regressions", outcome.regressions) -
    costOf("patchLines", outcome.patchLines) -
    costOf("statesDownstream", statesDownstream)
  );
}
