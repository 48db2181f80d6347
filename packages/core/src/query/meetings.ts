/** Where a downstream search and an upstream one touch. It only suggests a way through, which a third search must retrace. */
import { NONE } from "../ir/unit.ts";
import type { Paths } from "./paths.ts";
import type { Search } from "./search.ts";

/** The most witnesses that are retraced at once. */
export const MOST_RETRACED = 64;

export class Meetings {
  /** How many states of each search have been looked at. A meeting that led nowhere must not crowd out later ones. */
  private readonly examined = [0, 0];

  constructor(
    private readonly paths: Paths,
    private readonly searches: readonly [Search, Search],
  ) {}

  /** The edges that lead from both ends to the meetings since the last call. */
  newTrails(): number[] {
    const met = new Set<number>();
    const trails: number[][] = [];
    this.searches.forEach((own, side) => {
      const opposite = this.searches[1 - side];
      const most = met.size + MOST_RETRACED / 2;
      for (let state = this.examined[side]; state < own.size && met.size < most; state++) {
        const node = own.nodeOf(state);
        const other = opposite.hasVisited(node) && !met.has(node) ? this.partnerOf(own, state, opposite) : NONE;
        if (other === NONE) continue;
        met.add(node);
        trails.push(own.witness(state), opposite.witness(other));
      }
      this.examined[side] = own.size;
    });
    return trails.flat();
  }

  /** The earliest opposite state at the same part. Two that are both within frames most likely came by different calls. */
  private partnerOf(own: Search, state: number, opposite: Search): number {
    const { paths } = this;
    const part = paths.keysOf(own.pathOf(state));
    let partner = NONE;
    for (let other = opposite.lastAt(own.nodeOf(state)); other !== NONE; other = opposite.earlierAtNode(other)) {
      if (own.isFramed(state) && opposite.isFramed(other)) continue;
      if (own.instanceOf(state) !== opposite.instanceOf(other)) continue;
      if (paths.overlap(part, paths.keysOf(opposite.pathOf(other)))) partner = other;
    }
    return partner;
  }
}
