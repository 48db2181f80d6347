/** Builds and tests a candidate that is in the copy. */
import type { WorkingCopy } from "./copy/working-copy.ts";
import type { TestFiles } from "./guards/test-files.ts";
import type { Change } from "./patch/changes.ts";
import { patchOf } from "./patch/diff.ts";
import { isCompiled } from "./paths.ts";
import type { Suite } from "./run/baseline.ts";
import type { CommandLine } from "./run/command.ts";
import { changedAssertion, doesNotCompile, Witness } from "./run/doubts.ts";
import { bounded, compilerErrors, counted, endOf, firstLine, listed } from "./run/feedback.ts";
import { isFailing, type Results, type Runner } from "./run/runner.ts";
import { excuseFor, isClean, judge, type Verdict } from "./run/verdict.ts";
import type { Judged } from "./types.ts";

export interface Bench {
  readonly copy: WorkingCopy;
  readonly runner: Runner;
  readonly build: CommandLine | undefined;
  /** Whether the compiler reports no error with no patch. Some builds probe it with code that may fail. */
  readonly buildsCleanly: boolean;
  readonly suite: Suite | undefined;
  readonly testFiles: TestFiles;
}

interface Finding {
  readonly verdict: Verdict;
  /** What fails the candidate whatever the verdict. */
  readonly fault?: string;
  /** The tests were not started. */
  readonly isUntested?: boolean;
  readonly notes: readonly string[];
  readonly output: string;
}

const untested = (suite: Suite | undefined): Verdict => ({
  mended: [],
  stillFailing: suite?.baseline.targets.map(({ id }) => ({ id, outcome: "missing" })) ?? [],
  regressions: [],
  stillPassing: 0,
  unreached: [],
  uncovered: [],
  excused: [],
});

function runSuite({ runner }: Bench, { command, isTraced, leftOut }: Suite, signal: AbortSignal): Promise<Results> {
  return isTraced ? runner.traced(command, leftOut, signal) : runner.untraced(command, signal);
}

async function examine(bench: Bench, changes: readonly Change[], signal: AbortSignal): Promise<Finding> {
  const { copy, runner, build, suite, testFiles } = bench;
  const files = changes.map(({ file }) => file);
  copy.outdateIncluders(files);
  const witness = new Witness(copy, files);
  const built = build && (await runner.build(build, signal));
  if (built && (isFailing(built.whole) || doesNotCompile(built.output, files, bench.buildsCleanly))) {
    const fault = `The build failed. ${built.whole.failure?.message ?? "It went on past the compiler's errors."}`;
    return { verdict: untested(suite), fault, isUntested: true, notes: [], output: built.output };
  }
  if (!suite) return { verdict: untested(suite), isUntested: true, notes: [], output: "" };
  if (built) witness.excuseBuild();
  const results = await runSuite(bench, suite, signal);
  const { output, run, hasRunner, whole } = results;
  if (suite.hasRunner && !hasRunner) {
    const fault = `The command ended before any test ran. ${whole.failure?.message ?? ""}`.trim();
    return { verdict: untested(suite), fault, notes: [], output };
  }
  const verdict = judge(suite, results);
  // A build may leave nothing in the tree. It has happened all the same if an edit of C alone mends a test.
  const isEvidentlyBuilt = compilerErrors(output) !== "" || (verdict.mended.length > 0 && files.every(isCompiled));
  const fault =
    witness.rewriting(testFiles, suite.written) ??
    (doesNotCompile(output, files, false) ? "The edited code does not compile." : undefined) ??
    (isEvidentlyBuilt ? undefined : witness.unbuilt()) ??
    (isClean(verdict) ? witness.bypassed(suite.extensions) : undefined);
  const notes = [
    verdict.mended.length === 0
      ? run && witness.unloaded(run.files)
      : changedAssertion(suite.baseline.targets, changes),
    verdict.excused.length > 0 ? excuseFor(verdict.excused) : undefined,
  ];
  return { verdict, fault, notes: notes.flatMap((note) => note ?? []), output };
}

/** When only regressions stand in the way, they may be chance. A second run that is clean throughout settles it. */
async function examineTwice(bench: Bench, changes: readonly Change[], signal: AbortSignal): Promise<Finding> {
  const first = await examine(bench, changes, signal);
  const { stillFailing, regressions } = first.verdict;
  const mayBeChance =
    regressions.length > 0 && regressions.every(({ outcome }) => outcome === "failed" || outcome === "error");
  if (first.fault || stillFailing.length > 0 || !mayBeChance) return first;
  await bench.copy.reset(changes);
  const second = await examine(bench, changes, signal);
  if (second.fault || !isClean(second.verdict)) return first;
  const note = `${counted(regressions.length, "test")} failed with the patch and passed on a second run, such as ${regressions[0].id}.`;
  return { ...second, notes: [...second.notes, note] };
}

function summaryOf({ mended, stillFailing, regressions, stillPassing, unreached, uncovered }: Verdict): string {
  const targets = mended.length + stillFailing.length;
  const parts = [
    ...(targets > 0 ? [`${mended.length} of ${counted(targets, "failing test")} mended`] : []),
    counted(regressions.length, "regression"),
    `${stillPassing} still passing`,
    ...(unreached.length > 0 ? [`${unreached.length} not reached`] : []),
    ...(uncovered.length > 0 ? [counted(uncovered.length, "new failure")] : []),
  ];
  return `${parts.join(", ")}.`;
}

export async function runTrial(bench: Bench, changes: readonly Change[], signal: AbortSignal): Promise<Judged> {
  const { verdict, fault, isUntested, notes, output } = await examineTwice(bench, changes, signal);
  const { mended, stillFailing, regressions, stillPassing, uncovered } = verdict;
  const passed = !fault && isClean(verdict);
  const patch = patchOf(changes);
  const targets = mended.length + stillFailing.length;
  const feedback = [
    fault ?? "",
    ...notes,
    compilerErrors(output),
    listed("These tests still do not pass", isUntested ? [] : stillFailing),
    listed("These failures are new", uncovered),
    listed("These tests passed before the patch", regressions),
    endOf(output),
  ];
  return {
    kind: isUntested ? "parsed" : "tested",
    passed,
    patch,
    outcome: {
      isFixed: passed && bench.suite !== undefined,
      mendedShare: fault ? 0 : targets === 0 ? Number(passed && bench.suite !== undefined) : mended.length / targets,
      regressions: regressions.length,
      patchLines: patch.added + patch.removed,
      edited: patch.edited,
    },
    mended: fault ? [] : mended,
    stillFailing,
    regressions,
    stillPassing,
    summary: firstLine(fault ?? (bench.suite ? summaryOf(verdict) : "It parses. No tests were run.")),
    feedback: passed ? "" : bounded(...feedback),
    notes,
  };
}
