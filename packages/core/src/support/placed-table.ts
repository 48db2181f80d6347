import { Column } from "./column.ts";
import { TupleTable } from "./tuple-table.ts";

/** Most places have fewer tuples than this. Walking a longer chain costs more than hashing. */
const LONGEST_CHAIN = 6;

/**
 * Gives a dense id to each distinct tuple of a place, such as an instruction, and up to five integers. The tuples of a
 * place are chained to it, so work on neighbouring places stays in the processor's cache, where a hash table of
 * millions would miss it on every use. Unused integers must be 0.
 */
export class PlacedTable {
  /** Whether the last call of `id` made a new entry. */
  added = false;
  size = 0;
  /** By place, its newest chained id plus one. */
  private heads: Column;
  /** By id, the id plus one of the tuple before it in its chain, then its integers. */
  private rows: Column;
  private readonly crowded: TupleTable;
  private crowdedIds = new Column();

  constructor(
    private readonly width: number,
    expectedPlaces: number,
    expectedTuples = expectedPlaces,
  ) {
    this.heads = new Column(expectedPlaces);
    this.rows = new Column((width + 1) * expectedTuples);
    this.crowded = new TupleTable(width + 1);
  }

  id(place: number, a: number, b = 0, c = 0, d = 0, e = 0): number {
    const { width, heads } = this;
    if (place >= heads.length) heads.extend(place + 1 - heads.length, 0);
    const rows = this.rows.data;
    let length = 0;
    this.added = false;
    for (let next = heads.data[place]; next !== 0; length++) {
      const at = (next - 1) * (width + 1);
      const isSame =
        rows[at + 1] === a &&
        (width < 2 || rows[at + 2] === b) &&
        (width < 3 || rows[at + 3] === c) &&
        (width < 4 || rows[at + 4] === d) &&
        (width < 5 || rows[at + 5] === e);
      if (isSame) return next - 1;
      next = rows[at];
    }
    if (length === LONGEST_CHAIN) {
      const known = this.crowded.id(place, a, b, c, d, e);
      if (!this.crowded.added) return this.crowdedIds.get(known);
      this.crowdedIds.push(this.size);
    }
    const at = this.rows.extend(width + 1, 0);
    const { data } = this.rows;
    data[at] = heads.data[place];
    data[at + 1] = a;
    if (width > 1) data[at + 2] = b;
    if (width > 2) data[at + 3] = c;
    if (width > 3) data[at + 4] = d;
    if (width > 4) data[at + 5] = e;
    if (length < LONGEST_CHAIN) heads.data[place] = this.size + 1;
    this.added = true;
    return this.size++;
  }

  /** Enters a tuple, and says whether it is new. */
  add(place: number, a: number, b = 0, c = 0, d = 0, e = 0): boolean {
    this.id(place, a, b, c, d, e);
    return this.added;
  }

  /** One of a tuple's integers, not counting its place. */
  get(id: number, column: number): number {
    return this.rows.data[id * (this.width + 1) + 1 + column];
  }

  /** Forgets every tuple, and frees their memory. */
  clear(): void {
    this.size = 0;
    this.heads = new Column();
    this.rows = new Column();
    this.crowded.clear();
    this.crowdedIds = new Column();
  }
}
