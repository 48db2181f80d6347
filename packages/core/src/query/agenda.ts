import { Column } from "../support/column.ts";

const RANKS = 24;

/** The states that a search has yet to follow: the lowest rank first, and within a rank the oldest. */
export class Agenda {
  private readonly waiting = Array.from({ length: RANKS }, () => new Column(8));
  private readonly taken = new Int32Array(RANKS);
  private lowest = RANKS;

  get isEmpty(): boolean {
    return this.lowest === RANKS;
  }

  add(state: number, rank: number): void {
    const kept = Math.min(rank, RANKS - 1);
    this.waiting[kept].push(state);
    this.lowest = Math.min(this.lowest, kept);
  }

  peek(): number {
    return this.waiting[this.lowest].get(this.taken[this.lowest]);
  }

  take(): number {
    const state = this.peek();
    this.taken[this.lowest]++;
    while (this.lowest < RANKS && this.taken[this.lowest] === this.waiting[this.lowest].length) this.lowest++;
    return state;
  }
}
