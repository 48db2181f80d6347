import { Column } from "./column.ts";

const PAGE_BITS = 6;
const PAGE_MASK = (1 << PAGE_BITS) - 1;

/** A number for each of very many ids, of which few may be used. Neighbours share a page, which is made when first needed. */
export class Counts {
  /** By page, where it starts in `pages`. Page 0 of those is all zeros. */
  private readonly starts: Int32Array;
  private readonly pages = new Column(PAGE_MASK + 1);

  constructor(limit: number) {
    this.starts = new Int32Array((limit >> PAGE_BITS) + 1);
    this.pages.extend(PAGE_MASK + 1, 0);
  }

  get(id: number): number {
    return this.pages.data[this.starts[id >> PAGE_BITS] + (id & PAGE_MASK)];
  }

  set(id: number, count: number): void {
    this.starts[id >> PAGE_BITS] ||= this.pages.extend(PAGE_MASK + 1, 0);
    this.pages.data[this.starts[id >> PAGE_BITS] + (id & PAGE_MASK)] = count;
  }
}
