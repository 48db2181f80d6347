import { DtgError, type ProjectGraph } from "@dtg/sdk";
import { type Check, COMMAND, COUNT, check, GRAPH, isRecord, required, SIGNAL, TEXT } from "../option-checks.ts";
import { tellingRun } from "../workspace/telling-run.ts";
import type { Command } from "../workspace/types.ts";
import { openWorkspace } from "../workspace/workspace.ts";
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
  /** Runs in a copy of the root. Its failing tests count, in place of those in the graph's overlay. */
  readonly test?: Command;
  /** Runs there before the tests. */
  readonly build?: Command;
  readonly signal?: AbortSignal;
}

const OPTIONS: Record<keyof LocateOptions, Check> = {
  report: required(TEXT),
  limit: COUNT,
  test: COMMAND,
  build: COMMAND,
  signal: SIGNAL,
};

/** Ranks the functions that a report's fix may have to change. */
export async function locate(graph: ProjectGraph, options: LocateOptions): Promise<Suspect[]> {
  check("locate", { graph }, { graph: required(GRAPH) });
  if (!isRecord(options)) throw new DtgError("usage", "locate takes a graph and an object { report }");
  check("locate", options, OPTIONS);
  const { report, limit, test, build, signal } = options;
  if (build !== undefined && test === undefined) throw new DtgError("usage", "a build command needs a test command");
  const tested = test === undefined ? undefined : await withFailures(graph, options);
  try {
    signal?.throwIfAborted();
    const locator = new Locator(tested ?? graph);
    return suspectsBy(locator, await locator.gather(report), limit);
  } finally {
    await tested?.close();
  }
}

async function withFailures(graph: ProjectGraph, { test, build, signal }: LocateOptions): Promise<ProjectGraph> {
  await graph.update({ signal });
  const workspace = await openWorkspace({ root: graph.root, test, build, signal });
  await workspace.close();
  const run = tellingRun(workspace.baseline);
  if (workspace.baseline.targets.length === 0)
    throw new DtgError("input", "no test fails, so the run says nothing of the fault: leave out the test command");
  if (!run)
    throw new DtgError("input", "the test command runs no Python, so what it runs cannot be traced: leave it out");
  return graph.withOnlyRun(run);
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
