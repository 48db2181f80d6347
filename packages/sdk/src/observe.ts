/** Running tests. The runner is loaded only when it is used. */
import { type CallRecord, checkOptionNames, Graph, lackedCalls, type TestRecord } from "@dtg/core";
import type { CommandRun, RunCommandOptions, RunOptions, RunTestsOptions, TestRun } from "@dtg/observe";
import type { ProjectGraph } from "./project-graph.ts";

export interface Observation extends TestRun {
  /** The tests of this run, as the graph now has them. */
  readonly tests: readonly TestRecord[];
  /** The calls of this run that the static graph lacks. They are now on its `runtime` plane. */
  readonly missedCalls: readonly CallRecord[];
}

/** Runs a project's tests under the tracer, with no graph. Failing tests are a result, and no error. */
export async function runTests(options: RunTestsOptions): Promise<TestRun> {
  const { runTraced } = await import("@dtg/observe");
  return runTraced(options);
}

/** Runs any command, such as a build, within the same limits and with no tracer. */
export async function runCommand(options: RunCommandOptions): Promise<CommandRun> {
  const { runUntraced } = await import("@dtg/observe");
  return runUntraced(options);
}

export async function observe(graph: ProjectGraph, options: RunOptions, closing: AbortSignal): Promise<Observation> {
  const { RUN_OPTIONS, runTraced } = await import("@dtg/observe");
  checkOptionNames("observe", options, RUN_OPTIONS);
  const { follow, signal = closing } = options;
  if (typeof follow === "string") {
    // A mistyped name would otherwise cost a whole run.
    await graph.update();
    Graph.snapshotOf(graph).require("follow", follow);
  }
  const ending = signal instanceof AbortSignal ? AbortSignal.any([signal, closing]) : signal;
  const result = await runTraced({ ...options, root: graph.root, signal: ending });
  await graph.update();
  await graph.addRun(result.run);
  const ids = new Set(result.run.tests.map(({ id }) => id));
  const { tables, records } = Graph.snapshotOf(graph);
  const activities = tables.overlay
    ? [tables.overlay.setup, ...tables.overlay.tests.filter(({ id }) => ids.has(id))]
    : [];
  return {
    ...result,
    tests: [...graph.tests()].filter(({ id }) => ids.has(id)),
    missedCalls: lackedCalls(tables, activities).map((link) => records.call(link)),
  };
}
