/** Finds what a report quotes from the code: a message that it prints, or one of its lines. */
import { spellingOf, wordsIn } from "./concordance.ts";
import type { Report } from "./report.ts";
import { placeOf, Strongest } from "./signal.ts";
import type { Vocabulary } from "./words.ts";

const SHORTEST_QUOTE = 3;
/** A quote is looked for from its rarer words only. One made wholly of common words proves nothing. */
const MOST_STARTS = 400;
/** The summed rarity of its words at which a quote counts half. */
const HALF_WORTH = 20;
const RAISES = /\b(?:raise|warn(?:ing)?|error|fail|exception|PyErr_\w+|f?printf?)\b/i;

export function quoteSignals({ codebase, spellings, bySpelling }: Vocabulary, report: Report) {
  const signals = { message: new Strongest(codebase.units), quote: new Strongest(codebase.units) };
  const rarities = new Map<string, number>();
  const rarityOf = (token: string): number => {
    const rarity = rarities.get(token) ?? bySpelling.unit.rarity(spellings.find(token));
    rarities.set(token, rarity);
    return rarity;
  };
  for (const line of new Set([report.title, report.prose, report.code].flatMap((part) => part.split("\n")))) {
    const words = wordsIn(line);
    const tokens = words.map(spellingOf);
    const ids = tokens.map((token) => spellings.idOf(token) ?? -1);
    const matches = new Map<string, { start: number; end: number; positions: Set<number> }>();
    tokens.forEach((token, at) => {
      const anchors = spellings.find(token);
      for (const anchor of anchors.length > MOST_STARTS ? [] : anchors) {
        const shift = anchor - at;
        let [start, end] = [at, at + 1];
        while (start > 0 && spellings.tokens[shift + start - 1] === ids[start - 1]) start--;
        while (end < ids.length && spellings.tokens[shift + end] === ids[end]) end++;
        if (end - start < SHORTEST_QUOTE) continue;
        const match = matches.get(`${start} ${end}`) ?? { start, end, positions: new Set() };
        matches.set(`${start} ${end}`, match);
        match.positions.add(shift + start);
      }
    });
    for (const { start, end, positions } of matches.values()) {
      const worth = [...new Set(tokens.slice(start, end))].reduce((sum, token) => sum + rarityOf(token), 0);
      const holders = new Set([...positions].map((position) => codebase.units[spellings.units[position]]));
      const rivals = [...holders].filter(({ file }) => file.standing !== "test").length || 1;
      const value = worth ** 2 / (worth ** 2 + HALF_WORTH ** 2) / Math.sqrt(rivals);
      for (const position of positions) {
        const unit = codebase.units[spellings.units[position]];
        const at = spellings.lines[position];
        const statement = unit.file.lines.slice(Math.max(0, at - 3), at).join("\n");
        const isMessage = /["']/.test(unit.file.lines[at - 1]) && RAISES.test(statement);
        const text = `${unit.name} has the report's text '${words.slice(start, end).join(" ")}'`;
        signals[isMessage ? "message" : "quote"].offer(unit, value, () => [
          { kind: "message", at: placeOf(unit, at), text },
        ]);
      }
    }
  }
  return signals;
}
