/** Signals from the words that a report shares with a unit, with its names, and with its class and file. */
import { Bm25, type Term } from "./bm25.ts";
import { type Codebase, TOP_LEVEL, type Unit } from "./codebase.ts";
import { Concordance, isCompound, spellingOf, stemsOf, wordsIn } from "./concordance.ts";
import type { Report } from "./report.ts";
import { placeOf, type Signal, scaled } from "./signal.ts";
import type { Evidence } from "./suspect.ts";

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
    .flatMap(stemsOf),
);
const WORDS_SHOWN = 5;

export const isSource = (unit: Unit): boolean => unit.file.standing !== "test";

export class Vocabulary {
  readonly stems: Concordance;
  readonly spellings: Concordance;
  readonly byStem: Record<"unit" | "owner" | "file", Bm25>;
  readonly bySpelling: Record<"unit" | "file", Bm25>;
  private readonly names: Record<"own" | "owner" | "path", string[][]>;

  constructor(readonly codebase: Codebase) {
    const { units } = codebase;
    const counts = units.some(isSource) ? isSource : undefined;
    this.stems = new Concordance(codebase, stemsOf);
    this.spellings = new Concordance(codebase, (word) => [spellingOf(word)]);
    this.byStem = {
      unit: new Bm25(this.stems, (unit) => unit, counts),
      owner: new Bm25(this.stems, (unit) => unit.owner ?? unit, counts),
      file: new Bm25(this.stems, (unit) => unit.file, counts),
    };
    this.bySpelling = {
      unit: new Bm25(this.spellings, (unit) => unit, counts),
      file: new Bm25(this.spellings, (unit) => unit.file, counts),
    };
    const stemmed = (text: string): string[] => [...new Set(wordsIn(text).flatMap(stemsOf))];
    const paths = codebase.files.map(({ path }) => stemmed(path.replace(/(?:\/__init__)?\.\w+$/, "")));
    this.names = {
      own: units.map((unit) => (unit.name === TOP_LEVEL ? [] : stemmed(unit.ownName))),
      owner: units.map((unit) => stemmed(unit.name.slice(0, -unit.ownName.length))),
      path: units.map(({ file }) => paths[file.index]),
    };
  }

  signals(report: Report) {
    const { byStem, bySpelling } = this;
    const [title, prose, code] = [report.title, report.prose, report.code].map((text) => this.stemTerms(text));
    const body = this.stemTerms(`${report.prose}\n${report.code}`);
    const spoken = `${report.title}\n${report.prose}`;
    const all = `${spoken}\n${report.code}`;
    const identifiers = [report.title, report.prose, report.code].map((text) => this.identifierTerms(text));
    const pairs = this.pairTerms(spoken);
    return {
      titleWords: this.inCode(byStem.unit, this.stems, title),
      proseWords: this.inCode(byStem.unit, this.stems, prose),
      codeWords: this.inCode(byStem.unit, this.stems, code),
      wordPairs: this.inCode(byStem.unit, this.stems, pairs),
      titleIdentifiers: this.inCode(bySpelling.unit, this.spellings, identifiers[0]),
      proseIdentifiers: this.inCode(bySpelling.unit, this.spellings, identifiers[1]),
      codeIdentifiers: this.inCode(bySpelling.unit, this.spellings, identifiers[2]),
      classTitleWords: this.around(byStem.owner, title),
      classWords: this.around(byStem.owner, body),
      fileTitleWords: this.around(byStem.file, title),
      fileWords: this.around(byStem.file, body),
      filePairs: this.around(byStem.file, pairs),
      fileIdentifiers: this.around(bySpelling.file, this.identifierTerms(all)),
      nameInTitle: this.inName("own", title),
      nameInBody: this.inName("own", body),
      classNameInTitle: this.inName("owner", title),
      classNameInBody: this.inName("owner", body),
      pathInTitle: this.inName("path", title),
      pathInBody: this.inName("path", body),
    };
  }

  stemTerms(text: string): Term[] {
    const phrases = wordsIn(text).flatMap((word) => stemsOf(word).map((stem) => ({ text: word, tokens: [stem] })));
    return termsIn(
      this.stems,
      phrases.filter(({ tokens: [stem] }) => isTelling(stem)),
    );
  }

  identifierTerms(text: string): Term[] {
    const phrases = wordsIn(text)
      .filter(isCompound)
      .map((word) => ({ text: word, tokens: [spellingOf(word)] }));
    return termsIn(this.spellings, phrases);
  }

  /** By these, "other parameters" meets `parse_other_parameters`. */
  private pairTerms(text: string): Term[] {
    const stems = wordsIn(text).flatMap((word) => stemsOf(word).map((stem) => ({ word, stem })));
    const phrases = stems.slice(1).map((second, at) => ({
      text: [...new Set([stems[at].word, second.word])].join(" "),
      tokens: [stems[at].stem, second.stem],
    }));
    return termsIn(
      this.stems,
      phrases.filter(({ tokens }) => tokens.some(isTelling)),
    );
  }

  private inCode(index: Bm25, concordance: Concordance, terms: readonly Term[]): Signal {
    const explain = (unit: Unit): Evidence[] => {
      const shared = terms
        .map((term) => ({ term, own: term.positions.filter((position) => concordance.units[position] === unit.index) }))
        .filter(({ own }) => own.length > 0)
        .map((one) => ({ ...one, worth: one.term.weight * index.rarity(one.term.positions) }))
        .sort((a, b) => b.worth - a.worth);
      if (shared.length === 0) return [];
      const text = `${unit.name} shares ${listed(shared.map(({ term }) => term))} with the report`;
      return [{ kind: "words", at: placeOf(unit, concordance.lines[shared[0].own[0]]), text }];
    };
    return { values: scaled(this.codebase.units, index.score(terms)), explain };
  }

  private around(index: Bm25, terms: readonly Term[]): Signal {
    return { values: scaled(this.codebase.units, index.score(terms)) };
  }

  /** A name counts by how rare its matching words are, and by how much of it they make up. */
  private inName(part: keyof Vocabulary["names"], terms: readonly Term[]): Signal {
    const { units } = this.codebase;
    const index = this.byStem[part === "path" ? "file" : "unit"];
    const worths = new Map(terms.map((term) => [term.tokens[0], term.weight * index.rarity(term.positions)]));
    const values = Float64Array.from(this.names[part], (stems) => {
      const shared = stems.filter((stem) => worths.has(stem));
      const worth = shared.reduce((sum, stem) => sum + (worths.get(stem) ?? 0), 0);
      return worth && worth * Math.sqrt(shared.length / stems.length);
    });
    const explain = (unit: Unit): Evidence[] => {
      const shared = terms.filter(({ tokens }) => this.names[part][unit.index].includes(tokens[0]));
      const text = `the ${part === "path" ? "path" : "name"} of ${unit.name} shares ${listed(shared)} with the report`;
      return [{ kind: "words", at: placeOf(unit), text }];
    };
    return { values: scaled(units, values), explain };
  }
}

const isTelling = (stem: string): boolean => stem.length > 1 && !CHATTER.has(stem) && !/^\d{1,2}$/.test(stem);

const listed = (terms: readonly Term[]): string =>
  [...new Set(terms.map(({ text }) => `'${text}'`))].slice(0, WORDS_SHOWN).join(", ");

/** A word that the report repeats counts for more, but less with each time. */
function termsIn(concordance: Concordance, phrases: readonly Pick<Term, "text" | "tokens">[]): Term[] {
  const counts = new Map<string, { phrase: (typeof phrases)[number]; count: number }>();
  for (const phrase of phrases) {
    const key = phrase.tokens.join(" ");
    const entry = counts.get(key) ?? { phrase, count: 0 };
    entry.count++;
    counts.set(key, entry);
  }
  return [...counts.values()]
    .map(({ phrase, count }) => ({
      ...phrase,
      weight: (3 * count) / (count + 2),
      positions: concordance.find(...phrase.tokens),
    }))
    .filter(({ positions }) => positions.length > 0);
}
