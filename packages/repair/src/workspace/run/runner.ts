/** Runs the build and the tests in the copy, and gives an outcome for each test. */
import { stripVTControlCharacters } from "node:util";
import { type CommandRun, DtgError, type Run, runCommand, runTests, type TestRun } from "@dtg/sdk";
import type { Relocation } from "../copy/relocation.ts";
import type { TestResult, WorkspaceOptions } from "../types.ts";
import type { CommandLine } from "./command.ts";
import type { Environment } from "./environment.ts";

/** As for `runTests`. A command that starts no Python is one test, and has as long. */
const TEST_SECONDS = 60;

export interface Results {
  /** Those of pytest or unittest. */
  readonly tests: ReadonlyMap<string, TestResult>;
  /** How the command ended, apart from any test's failure. */
  readonly whole: Omit<TestResult, "id">;
  readonly hasRunner: boolean;
  readonly status: number | null;
  /** The tests that were found and not reached. */
  readonly notRun: readonly string[];
  readonly run?: Run;
  /** Why `runTests` saw no test, if it refused. */
  readonly refusal?: DtgError;
  readonly output: string;
}

export const isFailing = ({ outcome }: Pick<TestResult, "outcome">): boolean =>
  outcome !== "passed" && outcome !== "skipped" && outcome !== "missing";

export const endsRun = ({ outcome }: Pick<TestResult, "outcome">): boolean =>
  outcome === "crashed" || outcome === "timeout";

const failed = (outcome: TestResult["outcome"], message: string) => ({ outcome, failure: { message, frames: [] } });

function endingOf({ status, signal, stopped }: CommandRun): Results["whole"] {
  if (stopped === "timeout") return failed("timeout", "It was stopped for taking too long.");
  if (stopped) return failed("error", "It was stopped for printing too much.");
  if (signal) return failed("crashed", `It was ended by ${signal}.`);
  return status === 0 ? { outcome: "passed" } : failed("failed", `It exited with status ${status}.`);
}

function wholeOf({ run, status, problems, hasRunner }: TestRun): Results["whole"] {
  const failing = run.tests.findLast(isFailing);
  // A script may fail and be forgiven by the shell; but one that skips Python's shutdown has not run to its end.
  if (!hasRunner && failing && (status !== 0 || failing.outcome === "crashed")) return failing;
  const problem = problems.find(({ kind, test }) => test === null && ["timeout", "flood", "crash"].includes(kind));
  if (problem) return failed(problem.kind === "timeout" ? "timeout" : "crashed", problem.message);
  return failing
    ? { outcome: "passed" }
    : endingOf({ status, signal: status === null ? "a signal" : null, output: "" });
}

export class Runner {
  constructor(
    private readonly relocation: Relocation,
    private readonly env: Environment,
    private readonly options: Pick<WorkspaceOptions, "timeout" | "onTestRun">,
  ) {}

  async build(command: CommandLine, signal: AbortSignal): Promise<Results> {
    return this.#untraced(command, undefined, signal);
  }

  async untraced(command: CommandLine, signal: AbortSignal): Promise<Results> {
    this.options.onTestRun?.();
    return this.#untraced(command, this.options.timeout ?? TEST_SECONDS, signal);
  }

  /** `leftOut` are tests for pytest to pass over. */
  async traced(command: CommandLine, leftOut: readonly string[], signal: AbortSignal): Promise<Results> {
    const { timeout, onTestRun } = this.options;
    onTestRun?.();
    const env = { ...this.env, DTG_LEFT_OUT: JSON.stringify(leftOut) };
    let output = "";
    const onOutput = (text: string) => {
      output += text;
    };
    try {
      const result = await runTests({
        root: this.relocation.copy,
        command: command.words,
        env,
        timeout,
        signal,
        onOutput,
      });
      signal.throwIfAborted();
      const { hasRunner, status, notRun } = result;
      const tests = result.run.tests.map((test) => ({ ...test, ...this.#readable(test) }));
      const run = { ...result.run, tests };
      return {
        tests: new Map(hasRunner ? tests.map((test) => [test.id, { id: test.id, ...this.#readable(test) }]) : []),
        whole: this.#readable(wholeOf(result)),
        hasRunner,
        status,
        notRun,
        run,
        output: this.#plain(result.output),
      };
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof DtgError) || error.code === "usage" || error.code === "output") throw error;
      const refusal = new DtgError(error.code, this.#plain(error.message), { cause: error });
      const whole = failed("error", refusal.message);
      return {
        tests: new Map(),
        whole,
        hasRunner: false,
        status: null,
        notRun: [],
        refusal,
        output: this.#plain(output),
      };
    }
  }

  async #untraced({ words }: CommandLine, runTimeout: number | undefined, signal: AbortSignal): Promise<Results> {
    const none = { tests: new Map(), hasRunner: false, notRun: [] };
    try {
      const ended = await runCommand({ root: this.relocation.copy, command: words, env: this.env, runTimeout, signal });
      signal.throwIfAborted();
      return { ...none, whole: endingOf(ended), status: ended.status, output: this.#plain(ended.output) };
    } catch (error) {
      if (signal.aborted || !(error instanceof DtgError) || error.code !== "input") throw error;
      const refusal = new DtgError("input", this.#plain(error.message), { cause: error });
      return { ...none, whole: failed("error", refusal.message), status: null, refusal, output: "" };
    }
  }

  #plain(text: string): string {
    return this.relocation.toRelative(stripVTControlCharacters(text));
  }

  #readable<Outcome>({ outcome, failure }: { outcome: Outcome; failure?: TestResult["failure"] }) {
    return { outcome, ...(failure && { failure: { ...failure, message: this.#plain(failure.message) } }) };
  }
}
