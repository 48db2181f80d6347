/** The values that a report points to, from which lineage is followed. */

import { TOP_LEVEL } from "../naming.ts";
import type { Codebase, Unit } from "./codebase.ts";
import { stateLine, statesOf, type Value } from "./lineage.ts";
import type { Report } from "./report.ts";
import type { Signal } from "./signal.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Each takes two searches. */
const MOST_VALUES = 8;
/** A name that more functions use is no one value. */
const MOST_HOLDERS = 25;
const PART_WEIGHTS = { title: 2, prose: 1, code: 0.5 };
/** For each signal. Each takes a search. */
const MOST_LINES = 2;
const LEAST_MATCH = 0.45;

/** The variables, fields and options that it names, the rarest first. */
export function namedValues(vocabulary: Vocabulary, report: Report): Value[] {
  const { codebase, bySpelling } = vocabulary;
  const worths = new Map<string, number>();
  for (const part of ["title", "prose", "code"] as const)
    for (const term of vocabulary.identifierTerms(report[part])) {
      const name = term.text.replaceAll("-", "_");
      worths.set(name, (worths.get(name) ?? 0) + PART_WEIGHTS[part] * bySpelling.worthOf(term));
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

/** The states on the lines that some signals match best. */
export function matchedValues(codebase: Codebase, signals: readonly Signal[], among = codebase.units): Value[] {
  return signals.flatMap((signal) => {
    const worthOf = ({ index }: Unit): number => signal.values[index];
    const best = among
      .filter((unit) => unit.file.standing === "source" && worthOf(unit) > LEAST_MATCH)
      .sort((a, b) => worthOf(b) - worthOf(a));
    return best.slice(0, MOST_LINES).flatMap((unit) => {
      const path = signal.explain?.(unit) ?? [];
      const states = path.slice(0, 1).flatMap(({ at }) => statesOf(codebase, at));
      return states.length > 0 ? { states, worth: worthOf(unit), start: () => path } : [];
    });
  });
}

/** Those at the top level of files: tables, patterns and messages, which lead to the functions that use them. */
export function matchedConstants(codebase: Codebase, signals: readonly Signal[]): Value[] {
  return matchedValues(
    codebase,
    signals,
    codebase.units.filter(({ name }) => name === TOP_LEVEL),
  );
}
