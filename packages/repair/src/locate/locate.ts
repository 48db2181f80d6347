import type { SourceGraph } from "./codebase.ts";
import { Locator } from "./locator.ts";
import { explain, sharesOf, weigh } from "./ranking.ts";
import type { Suspect } from "./suspect.ts";
import { DIRECT, LINKED, TESTED } from "./weights.ts";

export interface LocateOptions {
  /** The text of an issue, a traceback or a test's output. */
  readonly report: string;
  /** How many suspects to give; 100 by default. */
  readonly limit?: number;
}

/** Ranks the functions that a report's fix may have to change. Failing tests in the graph's overlay count too. */
export async function locate(graph: SourceGraph, { report, limit = 100 }: LocateOptions): Promise<Suspect[]> {
  const locator = new Locator(graph);
  const { direct, linked, tested } = await locator.gather(report);
  const [signals, weights] = [
    { ...direct, ...linked, ...tested },
    { ...DIRECT, ...LINKED, ...TESTED },
  ];
  const shares = sharesOf(weigh(signals, weights));
  const suspects: Suspect[] = [];
  for (const unit of locator.codebase.units.toSorted((a, b) => shares[b.index] - shares[a.index])) {
    if (suspects.length === limit) break;
    const evidence = explain(unit, signals, weights);
    const { id, location } = unit.record;
    const { line, endLine } = location;
    if (evidence.length > 0)
      suspects.push({
        file: unit.file.path,
        function: unit.name,
        id,
        line,
        endLine,
        score: shares[unit.index],
        evidence,
      });
  }
  return suspects;
}
