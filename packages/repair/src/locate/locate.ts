import type { ProjectGraph } from "@dtg/sdk";
import { Locator } from "./locator.ts";
import { explain, ranked, type Signals, sharesOf, weigh } from "./ranking.ts";
import type { Suspect } from "./suspect.ts";
import { WEIGHTS } from "./weights.ts";

const DEFAULT_LIMIT = 100;

export interface LocateOptions {
  /** The text of an issue, a traceback or a test's output. */
  readonly report: string;
  /** How many suspects to give; 100 by default. */
  readonly limit?: number;
}

/** Ranks the functions that a report's fix may have to change. Failing tests in the graph's overlay count too. */
export async function locate(
  graph: ProjectGraph,
  { report, limit = DEFAULT_LIMIT }: LocateOptions,
): Promise<Suspect[]> {
  const locator = new Locator(graph);
  return suspectsBy(locator, await locator.gather(report), limit);
}

export function suspectsBy(
  { codebase }: Locator,
  signals: Signals<keyof typeof WEIGHTS>,
  limit = DEFAULT_LIMIT,
): Suspect[] {
  const scores = weigh(signals, WEIGHTS);
  const shares = sharesOf(scores);
  const suspects: Suspect[] = [];
  for (const unit of ranked(codebase.units, scores)) {
    if (suspects.length === limit) break;
    const evidence = explain(unit, signals, WEIGHTS);
    if (evidence.length === 0) continue;
    const { id, location } = unit.record;
    const { line, endLine } = location;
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
