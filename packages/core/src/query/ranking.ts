/**
 * The order in which a search seeks a witness: the lowest rank first.
 *
 * The *direct* order goes to new nodes and by sure steps, and gives the witness that a reader expects. A far witness lies
 * behind a flood of other states: further parts of the same few nodes, the insides of callees, and the thousands of readers
 * of one field. The *far* order makes all of those wait. Its weights are from trials on random pairs in large programs.
 */
import { NONE } from "../ir/unit.ts";
import { Column } from "../support/column.ts";

export type Order = "direct" | "far";

/** What may be wrong with the way to a state. Each passes on to all that follow. */
export const Doubt = { none: 0, guessed: 1, blurred: 2 } as const;

/** Even the far order begins as the direct one, for this many states. */
const DIRECT_STATES = 2048;
const GUESSED_RANKS = 2;

/** What follows from a path that was cut short mostly fails its replay. */
const BLURRED_RANKS = 4;

const bitLength = (count: number): number => 32 - Math.clz32(count);

export class Ranking {
  private readonly doubts = new Column();
  /** By state: how many there were at its node before it. */
  private readonly visits = new Column();

  constructor(private readonly order: Order) {}

  /**
   * Ranks the newest state. Each must be ranked once.
   * @param from The state that leads to it, or `NONE`.
   * @param earlier The last state at its node, or `NONE`.
   * @param depth How many calls it lies within.
   * @param siblings How many edges leave the node that it comes from.
   */
  next(from: number, earlier: number, doubt: number, depth: number, siblings: number, pathLength: number): number {
    const doubts = doubt | (from === NONE ? Doubt.none : this.doubts.get(from));
    const visits = earlier === NONE ? 0 : this.visits.get(earlier) + 1;
    this.visits.push(visits);
    const state = this.doubts.push(doubts);
    if (this.order === "direct" || state < DIRECT_STATES)
      return bitLength(visits >> 1) + (doubts & Doubt.guessed ? GUESSED_RANKS : 0) + (pathLength >> 2);
    return (
      bitLength(visits) +
      (depth === 0 ? 0 : 1 + (depth >> 1)) +
      bitLength(siblings >> 2) +
      (pathLength >> 1) +
      (doubts & Doubt.blurred ? BLURRED_RANKS : 0)
    );
  }
}
