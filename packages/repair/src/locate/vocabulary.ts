/** The words of a codebase, indexed, and the terms that a text has in common with it. */

import { addTo } from "../maps.ts";
import { Bm25, type Term } from "./bm25.ts";
import type { Codebase } from "./codebase.ts";
import { Concordance, isCompound, spellingOf, wordingOf, wordsIn } from "./concordance.ts";
import { markedStems, stemmerFor } from "./stems.ts";

/** What any report may say. Code seldom does, so these would pass for rare and telling. */
const CHATTER = new Set(
  `able above actual actually additional again all already although always am another any anything appear behavior behaviour
  believe below best better both bug cannot cause change clear consider correct correctly currently describe description
  didn doesn don done due each either else etc even everything example expect far feature fine fix following get give go good
  great happen he hello help here hi however idea incorrect instead isn issue just know let like ll look make many may maybe
  might minimal more most much must need nice nothing notice now one only other out output over patch perhaps please possible
  probably problem propose quite rather re really reproduce result same say see seem she show simple since solution
  something step still such suggest support sure thank thing think though try unexpected up us ve version very want way well
  whether without won work wrong yet`
    .split(/\s+/)
    .flatMap(markedStems),
);

type Phrase = Pick<Term, "text" | "tokens">;

const isTelling = (stem: string): boolean => stem.length > 1 && !CHATTER.has(stem) && !/^\d{1,2}$/.test(stem);

export class Vocabulary {
  readonly byStem: Readonly<Record<"unit" | "owner" | "file", Bm25>>;
  readonly bySpelling: Bm25;
  readonly stemsOf: (word: string) => string[];

  constructor(readonly codebase: Codebase) {
    const { units } = codebase;
    const wording = wordingOf(codebase);
    this.stemsOf = stemmerFor(wording.distinct);
    const stems = new Concordance(wording, this.stemsOf);
    this.byStem = {
      unit: new Bm25(stems, units, (unit) => unit),
      owner: new Bm25(stems, units, (unit) => unit.owner ?? unit),
      file: new Bm25(stems, units, (unit) => unit.file),
    };
    this.bySpelling = new Bm25(new Concordance(wording, (word) => [spellingOf(word)]), units, (unit) => unit);
  }

  stemTerms(text: string): Term[] {
    const stems = this.stemsIn(text).filter(({ stem }) => isTelling(stem));
    return termsIn(
      this.byStem.unit,
      stems.map(({ word, stem }) => ({ text: word, tokens: [stem] })),
    );
  }

  /** By these, "other parameters" meets `parse_other_parameters`. */
  pairTerms(text: string): Term[] {
    const stems = this.stemsIn(text);
    const pairs = stems.slice(1).map((second, at) => ({
      text: [...new Set([stems[at].word, second.word])].join(" "),
      tokens: [stems[at].stem, second.stem],
    }));
    return termsIn(
      this.byStem.unit,
      pairs.filter(({ tokens }) => tokens.some(isTelling)),
    );
  }

  identifierTerms(text: string): Term[] {
    const identifiers = wordsIn(text).filter(isCompound);
    return termsIn(
      this.bySpelling,
      identifiers.map((word) => ({ text: word, tokens: [spellingOf(word)] })),
    );
  }

  private stemsIn(text: string): { word: string; stem: string }[] {
    return wordsIn(text).flatMap((word) => this.stemsOf(word).map((stem) => ({ word, stem })));
  }
}

/** A word that the text repeats counts for more, up to three times. */
function termsIn({ concordance }: Bm25, phrases: readonly Phrase[]): Term[] {
  const repeats = new Map<string, Phrase[]>();
  for (const phrase of phrases) addTo(repeats, phrase.tokens.join(" "), phrase);
  return [...repeats.values()]
    .map(({ 0: phrase, length }) => ({
      ...phrase,
      weight: (3 * length) / (length + 2),
      positions: concordance.find(...phrase.tokens),
    }))
    .filter(({ positions }) => positions.length > 0);
}
