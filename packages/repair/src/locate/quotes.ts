/** Finds what a report quotes from the code: a message that it prints, or one of its lines. */

import { remembered } from "../maps.ts";
import { isTest } from "./codebase.ts";
import { type Concordance, spellingOf, stretchOf, wordsIn } from "./concordance.ts";
import type { Report } from "./report.ts";
import { placeOf, Strongest } from "./signal.ts";
import type { Vocabulary } from "./vocabulary.ts";

const SHORTEST_QUOTE = 3;
/** A quote is looked for from its rarer words only. One made wholly of common words proves nothing. */
const MOST_STARTS = 400;
/** The summed rarity of its words past which a quote gains little. */
const FULL_WORTH = 25;
const RAISES = /\b(?:raise|warn(?:ing)?|error|fail|exception|PyErr_\w+|f?printf?)\b/i;

/** Some words of a line of the report, and the places where the code has them in that order. */
interface Run {
  readonly start: number;
  readonly end: number;
  readonly positions: Set<number>;
}

function runsOf(tokens: readonly string[], code: Concordance): Iterable<Run> {
  const ids = tokens.map((token) => code.idOf(token) ?? -1);
  const runs = new Map<string, Run>();
  // By how far the code is shifted against the line, where its last run ended.
  const ends = new Map<number, number>();
  tokens.forEach((token, at) => {
    const anchors = code.find(token);
    for (const anchor of anchors.length > MOST_STARTS ? [] : anchors) {
      const shift = anchor - at;
      if (at < (ends.get(shift) ?? 0)) continue;
      let [start, end] = [at, at + 1];
      while (start > 0 && code.tokens[shift + start - 1] === ids[start - 1]) start--;
      while (end < ids.length && code.tokens[shift + end] === ids[end]) end++;
      if (end - start < SHORTEST_QUOTE) continue;
      ends.set(shift, end);
      const run = runs.get(`${start} ${end}`) ?? { start, end, positions: new Set() };
      runs.set(`${start} ${end}`, run);
      run.positions.add(shift + start);
    }
  });
  return runs.values();
}

export function quoteSignals({ codebase, bySpelling }: Vocabulary, report: Report) {
  const spellings = bySpelling.concordance;
  const signals = { message: new Strongest(codebase.units), quote: new Strongest(codebase.units) };
  const rarityOf = remembered((token: string) => bySpelling.rarity(spellings.find(token)));
  for (const line of new Set([report.title, report.prose, report.code].flatMap((part) => part.split("\n")))) {
    const tokens = wordsIn(line).map(spellingOf);
    for (const { start, end, positions } of runsOf(tokens, spellings)) {
      const worth = [...new Set(tokens.slice(start, end))].reduce((sum, token) => sum + rarityOf(token), 0);
      const holders = new Set([...positions].map((position) => codebase.units[spellings.units[position]]));
      const rivals = [...holders].filter((unit) => !isTest(unit)).length || 1;
      const value = worth / Math.hypot(worth, FULL_WORTH) / Math.cbrt(rivals);
      for (const position of positions) {
        const unit = codebase.units[spellings.units[position]];
        const at = spellings.lines[position];
        const statement = unit.file.lines.slice(Math.max(0, at - 3), at).join("\n");
        const isMessage = /["']/.test(unit.file.lines[at - 1]) && RAISES.test(statement);
        signals[isMessage ? "message" : "quote"].offer(unit, value, () => [
          {
            kind: "message",
            at: placeOf(unit, at),
            text: `${unit.name} has the report's text '${stretchOf(line, start, end)}'`,
          },
        ]);
      }
    }
  }
  return signals;
}
