/**
 * BM25F (Robertson, Zaragoza and Taylor 2004): the counts of a term in a document's fields are weighted and summed before
 * they saturate, so a word that is both in a name and in the code is not paid for twice.
 */
import { memo } from "@dtg/core";
import { identifiersIn, termsOf, termsOfIdentifier } from "./terms.ts";

/** How many occurrences bring half of what a term can give. Above the usual 1.2, so that a weighty field still stands out. */
const SATURATION = 2;

export interface Field<Document> {
  readonly weight: number;
  /** From 0 to 1: how far a long field counts for less. */
  readonly lengthPenalty: number;
  text(document: Document): string;
}

export interface Scored<Document> {
  readonly document: Document;
  readonly score: number;
}

interface Postings {
  readonly documents: number[];
  /** Weighted, and adjusted for length. */
  readonly counts: number[];
}

export class Bm25<Document> {
  private readonly postings = new Map<string, Postings>();

  constructor(
    readonly documents: readonly Document[],
    fields: readonly Field<Document>[],
  ) {
    // Code repeats its identifiers, so each is split and stemmed once.
    const known = new Map<string, Postings[]>();
    const postingsOf = (identifier: string): Postings[] =>
      termsOfIdentifier(identifier).map((term) => memo(this.postings, term, () => ({ documents: [], counts: [] })));
    const texts = fields.map(({ text }) => documents.map(text));
    const usualLengths = texts.map(meanLength);
    for (let document = 0; document < documents.length; document++) {
      fields.forEach(({ weight, lengthPenalty }, field) => {
        const text = texts[field][document];
        const count = weight / (1 - lengthPenalty + (lengthPenalty * text.length) / usualLengths[field]);
        for (const identifier of identifiersIn(text))
          for (const postings of memo(known, identifier, () => postingsOf(identifier))) add(postings, document, count);
      });
    }
  }

  /** How much a term tells: 0 if no document has it. */
  rarity(term: string): number {
    const holders = this.postings.get(term)?.documents.length ?? 0;
    return holders === 0 ? 0 : Math.log(1 + (this.documents.length - holders + 0.5) / (holders + 0.5));
  }

  /** Every document that has a term of the query, in no order of merit. */
  score(query: string): Scored<Document>[] {
    const scores = new Float64Array(this.documents.length);
    for (const term of new Set(termsOf(query))) {
      const { documents, counts } = this.postings.get(term) ?? { documents: [], counts: [] };
      const rarity = this.rarity(term);
      documents.forEach((document, at) => {
        scores[document] += (rarity * counts[at] * (SATURATION + 1)) / (counts[at] + SATURATION);
      });
    }
    return this.documents.flatMap((document, at) => (scores[at] > 0 ? { document, score: scores[at] } : []));
  }
}

/** Of those that are not empty, or having a docstring at all would count as a long one. */
function meanLength(texts: readonly string[]): number {
  const filled = texts.filter((text) => text !== "");
  return filled.length === 0 ? 1 : filled.reduce((sum, { length }) => sum + length, 0) / filled.length;
}

function add({ documents, counts }: Postings, document: number, count: number): void {
  if (documents[documents.length - 1] === document) counts[counts.length - 1] += count;
  else {
    documents.push(document);
    counts.push(count);
  }
}
