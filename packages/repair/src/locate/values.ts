/** The variables, fields and options that a report names. */
import { stateLine, statesOf, type Value } from "./lineage.ts";
import type { Report } from "./report.ts";
import type { Vocabulary } from "./words.ts";

/** Each takes two searches. */
const MOST_VALUES = 8;
/** A name that more units use is no one value. */
const MOST_HOLDERS = 25;
const TITLE_WEIGHT = 2;
const CODE_WEIGHT = 0.5;

export function namedValues(vocabulary: Vocabulary, report: Report): Value[] {
  const { codebase, bySpelling } = vocabulary;
  const worths = new Map<string, number>();
  for (const [text, weight] of [
    [report.title, TITLE_WEIGHT],
    [report.prose, 1],
    [report.code, CODE_WEIGHT],
  ] as const)
    for (const term of vocabulary.identifierTerms(text)) {
      const name = term.text.replaceAll("-", "_");
      worths.set(name, (worths.get(name) ?? 0) + weight * term.weight * bySpelling.unit.rarity(term.positions));
    }
  const ranked = [...worths].sort((a, b) => b[1] - a[1]);
  const values: Value[] = [];
  for (const [name, worth] of ranked) {
    if (values.length === MOST_VALUES) break;
    const states = statesOf(codebase, name).filter(
      (state) => codebase.unitAt(stateLine(state))?.file.standing === "source",
    );
    const holders = new Set(states.map(({ metadata }) => metadata.function));
    if (holders.size === 0 || holders.size > MOST_HOLDERS) continue;
    values.push({
      states,
      worth: worth / ranked[0][1],
      start: (state) => {
        const { file, line } = stateLine(state);
        return [{ kind: "name", at: `${file}:${line}`, text: `the report's '${name}' names ${state.name}` }];
      },
    });
  }
  return values;
}
