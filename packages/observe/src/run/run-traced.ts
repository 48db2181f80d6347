/** Runs a command under the tracer, within limits, and says what came of it. */
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DtgError, type Run } from "@dtg/core";
import { runBounded } from "../process/bounded.ts";
import { readRun, tracerEnvironment } from "../trace/index.ts";
import { unknownTest } from "./near-tests.ts";
import { type RunSettings, type RunTestsOptions, settingsOf } from "./options.ts";
import {
  crashProblems,
  type Interruption,
  interruptionProblems,
  type RunProblem,
  strayProblems,
  withCause,
} from "./problems.ts";
import { RunProgress } from "./progress.ts";
import { refusalOf, unloadedName, withoutUnstartedRunner } from "./refusals.ts";

export interface TestRun {
  /** Each test's outcome, failure, lines and calls. */
  readonly run: Run;
  /** The command's exit status; null if a signal ended it. */
  readonly status: number | null;
  /** Standard output and error together. Past `keepOutput`, a line says how much of the middle is left out. */
  readonly output: string;
  /** Empty if the command ran its tests and ended cleanly, whether or not they passed. */
  readonly problems: readonly RunProblem[];
  /** The tests that the runner had found and did not get to. */
  readonly notRun: readonly string[];
  /** Whether pytest or unittest ran. If not, each script is one test. */
  readonly hasRunner: boolean;
}

/** The tracer's own settings, which are not public. */
interface Tuning {
  readonly exhaustive?: boolean;
  readonly maxLogBytes?: number;
}

export async function runTraced(options: RunTestsOptions, tuning: Tuning = {}): Promise<TestRun> {
  const settings = settingsOf(options);
  if (!(await stat(settings.root).catch(() => undefined))?.isDirectory())
    throw new DtgError("input", `there is no folder ${settings.root}`);
  const folder = await mkdtemp(join(tmpdir(), "dtg-run-")).catch((error: Error) => {
    throw new DtgError("output", `cannot make a folder for the tracer's logs: ${error.message}`, { cause: error });
  });
  try {
    return await runIn(folder, settings, tuning);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function runIn(folder: string, settings: RunSettings, tuning: Tuning): Promise<TestRun> {
  const { root, command, cwd, env, values, follow } = settings;
  const progress = new RunProgress(folder);
  let stoppedTests: string[] = [];
  let strayStarters: (string | undefined)[] = [];
  const finished = await runBounded({
    command,
    cwd,
    env: { ...env, ...tracerEnvironment({ root, folder, values, follow, env, ...tuning }) },
    timeoutMs: settings.runTimeout * 1000,
    maxOutputBytes: settings.maxOutput,
    keptOutputBytes: settings.keepOutput,
    signal: settings.signal,
    onOutput: settings.onOutput,
    scratch: folder,
    isOverdue: () => progress.waited() > settings.timeout,
    onStop: async (stop) => {
      stoppedTests = progress.underWay().map(({ id }) => id);
      // At any other stop the tests may be moving on, and would be in another one by the time of the answer.
      if (stop === "overdue") await progress.askWhere();
    },
    onStrays: (pids) => {
      strayStarters = pids.map((pid) => progress.starterOf(pid));
    },
  });
  const { status, signal, stop, output } = finished;
  const recorded = withoutUnstartedRunner(readRun(folder, root, { status, signal }), settings, progress);
  const refusal = stop ? undefined : refusalOf(recorded, finished, settings, progress);
  if (refusal) throw refusal;

  const script = progress.hasRunner ? undefined : recorded.tests.at(-1)?.id;
  const interruption: Interruption | undefined = stop && { stop, tests: script ? [script] : stoppedTests };
  const tests = recorded.tests
    .filter((test) => !unloadedName(test, command))
    .map((test) => (interruption ? withCause(test, interruption, settings) : test));
  const problems: RunProblem[] = [
    ...(interruption ? interruptionProblems(interruption, settings) : []),
    ...crashProblems(tests, stop ? null : signal),
    ...strayProblems(strayStarters.map((id) => id ?? script ?? null)),
    ...recorded.tests
      .flatMap((test) => unloadedName(test, command) ?? [])
      .map((test) => ({ kind: "unknown-test" as const, test, message: unknownTest(test, cwd, true).message })),
  ];
  if (tests.length === 0 && problems.length === 0)
    problems.push({
      kind: "no-tests",
      test: null,
      message: `no test ran, and the command ended with status ${status}`,
    });
  const ran = new Set(tests.map(({ id }) => id));
  const notRun = progress.planned().filter((id) => !ran.has(id));
  return { run: { ...recorded, tests }, status, output, problems, notRun, hasRunner: progress.hasRunner };
}
