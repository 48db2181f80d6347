/** Passes suspicion along links, and keeps the way that the largest part of it took. */
import type { Unit } from "./codebase.ts";
import { type Link, type Links, stepAlong } from "./links.ts";
import type { Signal } from "./signal.ts";
import type { Evidence } from "./suspect.ts";

/** Less than this is not passed on. All the seeds together hold 1. */
const LEAST_SHARE = 1e-5;
/** The share at which a signal leaves zero, on its logarithmic way to 1. */
const NOTICED_SHARE = 1e-3;

export interface Seeds {
  readonly shares: Float64Array;
  explain(unit: Unit): readonly Evidence[];
}

interface Way {
  readonly link: Link;
  readonly before: Way | undefined;
  readonly share: number;
}

const loudness = (share: number): number => Math.log1p(share / NOTICED_SHARE) / Math.log1p(1 / NOTICED_SHARE);

const hasPassed = (way: Way | undefined, unit: Unit): boolean =>
  way !== undefined && (way.link.from === unit || hasPassed(way.before, unit));

/** A walk of at most `steps` from the seeds, which at each unit prefers the links to those with more appeal. */
export function spread(seeds: Seeds, links: Links, steps: number, appeals?: ArrayLike<number>): Signal {
  const appeal = ({ index }: Unit): number => appeals?.[index] ?? 1;
  const totals = new Float64Array(links.length);
  const strongest = new Map<number, Way>();
  let [shares, ways] = [seeds.shares, new Map<number, Way>()];
  for (let step = 0; step < steps; step++) {
    const [arrived, newWays] = [new Float64Array(links.length), new Map<number, Way>()];
    shares.forEach((held, from) => {
      if (held < LEAST_SHARE) return;
      const pull = links[from].reduce((sum, { to, weight }) => sum + weight * appeal(to), 0);
      for (const link of links[from]) {
        const share = (held * link.weight * appeal(link.to)) / Math.max(1, pull);
        const to = link.to.index;
        if (hasPassed(ways.get(from), link.to)) continue;
        arrived[to] += share;
        totals[to] += share;
        if (share <= (newWays.get(to)?.share ?? 0)) continue;
        const way = { link, before: ways.get(from), share };
        newWays.set(to, way);
        if (share > (strongest.get(to)?.share ?? 0)) strongest.set(to, way);
      }
    });
    [shares, ways] = [arrived, newWays];
  }
  const pathTo = ({ link, before }: Way): Evidence[] => [
    ...(before ? pathTo(before) : seeds.explain(link.from)),
    stepAlong(link),
  ];
  return {
    values: totals.map(loudness),
    explain: (unit) => {
      const way = strongest.get(unit.index);
      return way ? pathTo(way) : [];
    },
  };
}
