/** Okapi BM25 (Robertson and Zaragoza 2009) over any grouping of units into documents. */

import { remembered } from "../maps.ts";
import { isTest, type Unit } from "./codebase.ts";
import type { Concordance } from "./concordance.ts";

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

/** One word or phrase of the report. */
export interface Term {
  /** As the report has it. */
  readonly text: string;
  readonly tokens: readonly string[];
  readonly weight: number;
  readonly positions: Int32Array;
}

export class Bm25 {
  /** By its weight and its rarity. */
  readonly worthOf = remembered(({ weight, positions }: Term) => weight * this.rarity(positions));
  private readonly documentOfUnit: number[];
  private readonly lengths: number[];
  /** Tests are scored, but do not tell how rare a word is or how long a document usually is. */
  private readonly isCounted: boolean[] = [];
  private readonly counted: number;
  private readonly usualLength: number;

  constructor(
    readonly concordance: Concordance,
    units: readonly Unit[],
    documentOf: (unit: Unit) => unknown,
  ) {
    const documents = new Map<unknown, number>();
    this.documentOfUnit = units.map((unit) => {
      const document = documents.get(documentOf(unit)) ?? documents.size;
      documents.set(documentOf(unit), document);
      this.isCounted[document] = !isTest(unit);
      return document;
    });
    this.lengths = this.isCounted.map(() => 0);
    for (const unit of concordance.units) this.lengths[this.documentOfUnit[unit]]++;
    const usual = this.lengths.filter((length, document) => length > 0 && this.isCounted[document]);
    this.counted = Math.max(1, usual.length);
    this.usualLength = usual.reduce((sum, length) => sum + length, 0) / this.counted || 1;
  }

  rarity(positions: Int32Array): number {
    const holders = [...this.countsOf(positions).keys()].filter((document) => this.isCounted[document]).length;
    return Math.log(1 + (this.counted - holders + 0.5) / (holders + 0.5));
  }

  /** By unit, the score of its document. */
  score(terms: readonly Term[]): Float64Array {
    const scores = new Float64Array(this.lengths.length);
    for (const term of terms) {
      const worth = this.worthOf(term) * (SATURATION + 1);
      for (const [document, count] of this.countsOf(term.positions)) {
        const length = 1 - LENGTH_PENALTY + (LENGTH_PENALTY * this.lengths[document]) / this.usualLength;
        scores[document] += (worth * count) / (count + SATURATION * length);
      }
    }
    return Float64Array.from(this.documentOfUnit, (document) => scores[document]);
  }

  private countsOf(positions: Int32Array): Map<number, number> {
    const counts = new Map<number, number>();
    for (const position of positions) {
      const document = this.documentOfUnit[this.concordance.units[position]];
      counts.set(document, (counts.get(document) ?? 0) + 1);
    }
    return counts;
  }
}
