/** Okapi BM25 (Robertson and Zaragoza 2009) over any grouping of units into documents. */
import type { Unit } from "./codebase.ts";
import type { Concordance } from "./concordance.ts";

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

/** One word or phrase of the report. */
export interface Term {
  /** As the report has it. */
  readonly text: string;
  readonly tokens: readonly string[];
  readonly weight: number;
  readonly positions: readonly number[];
}

export const rarityOf = (holders: number, documents: number): number =>
  Math.log(1 + Math.max(0, documents - holders + 0.5) / (holders + 0.5));

export class Bm25 {
  private readonly documentOfUnit: number[];
  private readonly lengths: number[];
  /** Only these tell how rare a word is and how long a document usually is. */
  private readonly isCounted: boolean[] = [];
  private readonly counted: number;
  private readonly usualLength: number;

  constructor(
    private readonly concordance: Concordance,
    documentOf: (unit: Unit) => unknown,
    counts: (unit: Unit) => boolean = () => true,
  ) {
    const documents = new Map<unknown, number>();
    this.documentOfUnit = concordance.codebase.units.map((unit) => {
      const document = documents.get(documentOf(unit)) ?? documents.size;
      documents.set(documentOf(unit), document);
      this.isCounted[document] = counts(unit);
      return document;
    });
    this.lengths = this.isCounted.map(() => 0);
    for (const unit of concordance.units) this.lengths[this.documentOfUnit[unit]]++;
    const usual = this.lengths.filter((length, document) => length > 0 && this.isCounted[document]);
    this.counted = Math.max(1, usual.length);
    this.usualLength = usual.reduce((sum, length) => sum + length, 0) / this.counted || 1;
  }

  rarity(positions: readonly number[]): number {
    return this.rarityAmong(this.countsOf(positions));
  }

  /** By unit, the score of its document. */
  score(terms: readonly Term[]): Float64Array {
    const scores = new Float64Array(this.lengths.length);
    for (const { weight, positions } of terms) {
      const counts = this.countsOf(positions);
      const worth = weight * this.rarityAmong(counts) * (SATURATION + 1);
      for (const [document, count] of counts) {
        const length = 1 - LENGTH_PENALTY + (LENGTH_PENALTY * this.lengths[document]) / this.usualLength;
        scores[document] += (worth * count) / (count + SATURATION * length);
      }
    }
    return Float64Array.from(this.documentOfUnit, (document) => scores[document]);
  }

  private countsOf(positions: readonly number[]): Map<number, number> {
    const counts = new Map<number, number>();
    for (const position of positions) {
      const document = this.documentOfUnit[this.concordance.units[position]];
      counts.set(document, (counts.get(document) ?? 0) + 1);
    }
    return counts;
  }

  private rarityAmong(counts: ReadonlyMap<number, number>): number {
    let holders = 0;
    for (const document of counts.keys()) if (this.isCounted[document]) holders++;
    return rarityOf(holders, this.counted);
  }
}
