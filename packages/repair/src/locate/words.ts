/** Signals from the words that a report shares with a unit, with its names, and with its class and file. */

import { remembered } from "../maps.ts";
import { lastSegment, TOP_LEVEL } from "../naming.ts";
import type { Bm25, Term } from "./bm25.ts";
import type { Unit } from "./codebase.ts";
import { wordsIn } from "./concordance.ts";
import type { Report } from "./report.ts";
import { bestOutsideTests, placeOf, type Signal } from "./signal.ts";
import type { Evidence } from "./suspect.ts";
import type { Vocabulary } from "./vocabulary.ts";

const WORDS_SHOWN = 5;
const PASSAGE_LINES = 6;
/** Below 1, since some match says more than the step from a good match to the best. */
const CURVE = 0.6;

const NAMES = {
  name: ({ name, ownName, boundNames }: Unit) =>
    name === TOP_LEVEL ? "" : [ownName, ...boundNames.map(lastSegment)].join(" "),
  class: ({ name, ownName }: Unit) => name.slice(0, -ownName.length),
  path: ({ file }: Unit) => file.path.replace(/(?:\/__init__)?\.\w+$/, ""),
};

export function wordSignals(vocabulary: Vocabulary, report: Report) {
  const { byStem, bySpelling } = vocabulary;
  const { units } = vocabulary.codebase;
  const spoken = `${report.title}\n${report.prose}`;
  const [title, prose, code, body] = [report.title, report.prose, report.code, `${report.prose}\n${report.code}`].map(
    (text) => vocabulary.stemTerms(text),
  );
  const pairs = vocabulary.pairTerms(spoken);
  const identifiers = vocabulary.identifierTerms(`${spoken}\n${report.code}`);
  const inCode = (index: Bm25, terms: readonly Term[], scores = index.score(terms)): Signal => ({
    values: scaled(units, scores),
    isVague: true,
    explain: (unit) => sharedWords(unit, index, terms),
  });
  const around = (index: Bm25, terms: readonly Term[]): Signal => ({ values: scaled(units, index.score(terms)) });
  return {
    titleWords: inCode(byStem.unit, title),
    proseWords: inCode(byStem.unit, prose),
    codeWords: inCode(byStem.unit, code),
    wordPairs: inCode(byStem.unit, pairs),
    identifiers: inCode(bySpelling, vocabulary.identifierTerms(`${report.title}\n${spoken}`)),
    passage: inCode(bySpelling, identifiers, bestPassages(units, bySpelling, identifiers)),
    classWords: around(byStem.owner, body),
    fileTitleWords: around(byStem.file, title),
    fileWords: around(byStem.file, body),
    filePairs: around(byStem.file, pairs),
    nameInTitle: inName(vocabulary, "name", title),
    nameInBody: inName(vocabulary, "name", body),
    classNameInTitle: inName(vocabulary, "class", title),
    pathInTitle: inName(vocabulary, "path", title),
    pathInBody: inName(vocabulary, "path", body),
  };
}

/** As shares of the best score. If even that is less than one rare word is worth, no unit gets to 1. */
function scaled(units: readonly Unit[], scores: Float64Array): Float64Array {
  const top = Math.max(bestOutsideTests(units, scores), Math.log1p(units.length));
  return scores.map((score) => (score / top) ** CURVE);
}

function listed(terms: readonly Term[]): string {
  return [...new Set(terms.map(({ text }) => `'${text}'`))].slice(0, WORDS_SHOWN).join(", ");
}

function sharedWords(unit: Unit, index: Bm25, terms: readonly Term[]): Evidence[] {
  const { units, lines } = index.concordance;
  const shared = terms
    .flatMap((term) => {
      const first = term.positions.find((position) => units[position] === unit.index);
      return first === undefined ? [] : { term, line: lines[first], worth: index.worthOf(term) };
    })
    .sort((a, b) => b.worth - a.worth);
  if (shared.length === 0) return [];
  const text = `${unit.name} shares ${listed(shared.map(({ term }) => term))} with the report`;
  return [{ kind: "words", at: placeOf(unit, shared[0].line), text }];
}

/** By unit, the worth of the terms in its best few lines, however long the rest of it is. Passages overlap by half. */
function bestPassages(units: readonly Unit[], index: Bm25, terms: readonly Term[]): Float64Array {
  const { concordance } = index;
  const sums = new Map<number, number>();
  const best = new Float64Array(units.length);
  for (const term of terms) {
    const passages = new Set<number>();
    for (const position of term.positions) {
      const half = Math.floor((2 * concordance.lines[position]) / PASSAGE_LINES);
      for (const passage of [half, half + 1]) passages.add(passage * units.length + concordance.units[position]);
    }
    const worth = index.worthOf(term);
    for (const passage of passages) {
      const [sum, unit] = [(sums.get(passage) ?? 0) + worth, passage % units.length];
      sums.set(passage, sum);
      best[unit] = Math.max(best[unit], sum);
    }
  }
  return best;
}

/** A name counts by how rare its matching words are, and by how much of it they make up. */
function inName({ codebase, byStem, stemsOf }: Vocabulary, part: keyof typeof NAMES, terms: readonly Term[]): Signal {
  const index = part === "path" ? byStem.file : byStem.unit;
  const termsByStem = new Map(terms.map((term) => [term.tokens[0], term]));
  const match = remembered((name: string) => {
    const stems = [...new Set(wordsIn(name).flatMap(stemsOf))];
    const shared = stems.flatMap((stem) => termsByStem.get(stem) ?? []);
    const worth = shared.reduce((sum, term) => sum + index.worthOf(term), 0);
    return { shared, score: worth && worth * Math.sqrt(shared.length / stems.length) };
  });
  const scores = Float64Array.from(codebase.units, (unit) => match(NAMES[part](unit)).score);
  const explain = (unit: Unit): Evidence[] => {
    const text = `the ${part} of ${unit.name} shares ${listed(match(NAMES[part](unit)).shared)} with the report`;
    return [{ kind: "words", at: placeOf(unit), text }];
  };
  return { values: scaled(codebase.units, scores), isVague: true, explain };
}
