/**
 * Sorts items into classes by the sets that hold them, in time that grows with the sizes of the sets (partition
 * refinement). A class is the one that its items were in before, and the set that took them out of it.
 */
import { addTo } from "./groups.ts";

const ROOT = 0;

export class Partition {
  private readonly classes: number[] = [];
  private readonly before = [ROOT];
  private readonly lastSet = [-1];
  /** The class that was most recently split from each. */
  private readonly latest = [ROOT];

  /** Sets are numbered from 0 and come one after another. An item may be added to one many times. */
  add(set: number, item: number): void {
    const { classes, before, lastSet, latest } = this;
    while (classes.length <= item) classes.push(ROOT);
    const old = classes[item];
    if (lastSet[old] === set) return;
    if (lastSet[latest[old]] !== set) {
      latest[old] = before.push(old) - 1;
      lastSet.push(set);
      latest.push(ROOT);
    }
    classes[item] = latest[old];
  }

  /** Both lists are ascending, and the classes come in the order of their first items. */
  *groups(): Generator<{ readonly sets: number[]; readonly items: number[] }> {
    const members = new Map<number, number[]>();
    for (const [item, one] of this.classes.entries()) if (one !== ROOT) addTo(members, one, item);
    for (const [last, items] of members) {
      const sets: number[] = [];
      for (let one = last; one !== ROOT; one = this.before[one]) sets.push(this.lastSet[one]);
      yield { sets: sets.reverse(), items };
    }
  }
}
