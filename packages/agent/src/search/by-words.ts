/** Ranks functions and states by the words that they share with a text. Each index is built on first use. */
import type { Program } from "../program/program.ts";
import { Bm25, type Field, type Scored } from "./bm25.ts";
import { type Document, functionDocuments, stateDocuments } from "./documents.ts";
import { termsOf } from "./terms.ts";

export const SEARCHED = ["all", "functions", "states"] as const;
export type Searched = (typeof SEARCHED)[number];
export type Hit = Scored<Document>;

const FIELDS: readonly Field<Document>[] = [
  { weight: 8, lengthPenalty: 0.6, text: ({ name }) => name },
  { weight: 2, lengthPenalty: 0.3, text: ({ context }) => context },
  { weight: 2, lengthPenalty: 0.5, text: ({ about }) => about },
  { weight: 1, lengthPenalty: 0.6, text: ({ code }) => code },
];
/** A test repeats the words of what it tests, and would otherwise come before it. */
const ASIDE_SHARE = 0.6;
/** A function has many states that share its words, and would otherwise be lost among them. */
const STATE_SHARE = 0.7;

const functionIndex = (program: Program): Bm25<Document> => new Bm25(program.index(functionDocuments), FIELDS);
const stateIndex = (program: Program): Bm25<Document> => new Bm25(program.index(stateDocuments), FIELDS);

export function documentsIn(program: Program, searched: Searched): Document[] {
  const makers = { all: [functionDocuments, stateDocuments], functions: [functionDocuments], states: [stateDocuments] };
  return makers[searched].flatMap((make) => program.index(make));
}

/** All that share a term with the text, the best first. */
export function searchByWords(program: Program, text: string, searched: Searched): Hit[] {
  const makers = { all: [functionIndex, stateIndex], functions: [functionIndex], states: [stateIndex] };
  return ranked(makers[searched].flatMap((make) => program.index(make).score(text)));
}

/** Equals keep their order. */
export function ranked(hits: readonly Hit[]): Hit[] {
  const share = ({ kind, isAside }: Document): number =>
    (kind === "state" ? STATE_SHARE : 1) * (isAside ? ASIDE_SHARE : 1);
  return hits
    .map(({ document, score }) => ({ document, score: score * share(document) }))
    .sort((a, b) => b.score - a.score);
}

/** Scores single lines by the terms of a text that they hold, a rare term counting for more. */
export function lineScorer(program: Program, text: string): (line: string) => number {
  const index = program.index(functionIndex);
  const wanted = new Set(termsOf(text));
  return (line) =>
    [...new Set(termsOf(line))].reduce((sum, term) => sum + (wanted.has(term) ? index.rarity(term) : 0), 0);
}
