/** Runs the tests before any edit, and settles what a patch will be held to. */
import { DtgError, type Run } from "@dtg/sdk";
import type { WorkingCopy } from "../copy/working-copy.ts";
import type { Baseline, TestResult } from "../types.ts";
import type { CommandLine } from "./command.ts";
import { bounded, compilerErrors, counted, endOf, listed } from "./feedback.ts";
import { endsRun, isFailing, type Results, type Runner } from "./runner.ts";
import { isUntraceable, refuseUnusable } from "./usable.ts";

/** Each test that ends the whole run costs another run without it. */
const MAX_LEFT_OUT = 5;
/** A suite that takes longer is not run twice just to find flaky tests. */
const MAX_RECHECKED_MS = 30_000;
const MAX_SUGGESTIONS = 3;

export interface Suite {
  readonly baseline: Baseline;
  readonly command: CommandLine;
  readonly isTraced: boolean;
  readonly hasRunner: boolean;
  /** The id under which the command as a whole counts as a test. */
  readonly wholeId: string;
  /** Of every test that ran or was reported. */
  readonly known: ReadonlySet<string>;
  /** Those that a crash or a hang kept from running. */
  readonly notRun: ReadonlySet<string>;
  /** Whether the caller chose the targets, and so expects other tests to fail. */
  readonly isSelective: boolean;
  /** Tests that crash or hang, and are no targets. */
  readonly leftOut: readonly string[];
  /** What the tests write to even with no patch. */
  readonly written: ReadonlySet<string>;
  /** The project's extension modules that they load. */
  readonly extensions: readonly string[];
}

/** Whether `id` is the test `name`, one of its cases, or in that class, file, module or folder. */
export function liesUnder(id: string, name: string): boolean {
  const prefix = name.replace(/^\.\/|\/$/g, "");
  return id.startsWith(prefix) && /^(?:$|::|[./[])/.test(id.slice(prefix.length));
}

/** Goes on past the tests that end a run, by leaving them out of the next. */
async function runAll(first: Results, again: (leftOut: readonly string[]) => Promise<Results>): Promise<Results> {
  let results = first;
  for (let round = 0; round < MAX_LEFT_OUT && results.notRun.length > 0; round++) {
    // Only pytest can be told to.
    const enders = [...results.tests.values()].filter((test) => endsRun(test) && test.id.includes("::"));
    if (enders.length <= round) break;
    const next = await again(enders.map(({ id }) => id));
    if (!next.run || !results.run) break;
    const tests = [...new Map([...results.run.tests, ...next.run.tests].map((test) => [test.id, test])).values()];
    const run: Run = { files: { ...results.run.files, ...next.run.files }, tests, setup: next.run.setup };
    results = { ...next, tests: new Map([...results.tests, ...next.tests]), run, output: first.output };
  }
  return results;
}

function targetsAmong(all: readonly TestResult[], names: readonly string[]): TestResult[] {
  const failing = all.filter(isFailing);
  // A test that cannot be collected is reported as its file.
  const isMeant = ({ id }: TestResult, name: string) => liesUnder(id, name) || liesUnder(name, id);
  for (const name of names) {
    if (failing.some((test) => isMeant(test, name))) continue;
    const why = all.some((test) => isMeant(test, name)) ? "does not fail" : "is not among the tests that ran";
    const some = failing.slice(0, MAX_SUGGESTIONS).map(({ id }) => id);
    throw new DtgError(
      "input",
      `the target ${name} ${why}${some.length > 0 ? `; failing are ${some.join(", ")}` : ""}`,
    );
  }
  return failing.filter((test) => names.some((name) => isMeant(test, name)));
}

function notesOn({ hasRunner, notRun, run, whole }: Results, flaky: readonly string[]): string[] {
  return [
    ...(hasRunner
      ? []
      : ["Neither pytest nor unittest was seen, so the command is one test, judged by its exit status."]),
    ...(whole.outcome === "timeout"
      ? ["The command ran out of time with no patch. If it is only slow, raise the timeout, or give its build apart."]
      : []),
    ...(notRun.length > 0
      ? [`The run ended before ${counted(notRun.length, "test")}, so it is unknown whether they passed.`]
      : []),
    ...(flaky.length > 0
      ? [`${counted(flaky.length, "test")} did not end the same way twice with no patch, such as ${flaky[0]}.`]
      : []),
    ...(run?.setup.limits.filter((limit) => limit.includes("ran in place of")) ?? []),
  ];
}

export async function runBaseline(
  { copy, runner }: { readonly copy: WorkingCopy; readonly runner: Runner },
  command: CommandLine,
  names: readonly string[] | undefined,
  signal: AbortSignal,
): Promise<Suite> {
  const written = new Set<string>();
  let isTraced = true;
  const again = async (leftOut: readonly string[] = []) => {
    await copy.reset();
    const results = await (isTraced ? runner.traced(command, leftOut, signal) : runner.untraced(command, signal));
    for (const path of copy.checkpoint.changes()) written.add(path);
    return results;
  };
  const started = performance.now();
  let results = await again();
  const isQuick = performance.now() - started < MAX_RECHECKED_MS;
  if (isUntraceable(results, command)) {
    isTraced = false;
    results = results.refusal ? await again() : { ...results, run: undefined };
  }
  refuseUnusable(results);
  results = await runAll(results, again);

  const script = results.hasRunner ? undefined : results.run?.tests.findLast(isFailing);
  const wholeId = script?.id ?? command.text;
  const outcomesOf = ({ tests, whole, hasRunner }: Results): TestResult[] =>
    hasRunner && !isFailing(whole) ? [...tests.values()] : [...tests.values(), { ...whole, id: wholeId }];
  const first = outcomesOf(results);
  const enders = [...results.tests.values()].filter(endsRun).map(({ id }) => id);
  const isRechecked = isQuick && first.some((test) => isFailing(test) && !endsRun(test));
  const second = isRechecked ? await again(enders) : results;
  const repeats = new Map(outcomesOf(second).map((test) => [test.id, isFailing(test)]));
  const isComplete = second.hasRunner && second.notRun.length === 0;
  // An id may hold a time or an address, and so never come again.
  const isFlaky = (test: TestResult) =>
    repeats.has(test.id) ? repeats.get(test.id) !== isFailing(test) : isComplete && !endsRun(test);
  const flaky = first.filter(isFlaky).map(({ id }) => id);
  const steady = first.filter(({ id }) => !flaky.includes(id));
  const unsteady = names?.find((name) => flaky.includes(name));
  if (unsteady) throw new DtgError("input", `the target ${unsteady} both passes and fails with no patch`);

  const failing = steady.filter(isFailing);
  const targets = names ? targetsAmong(steady, names) : failing;
  const { output, hasRunner, run } = results;
  const passing = steady.filter(({ outcome }) => outcome === "passed").map(({ id }) => id);
  const idle =
    targets.length + passing.length === 0 ? ["No test passes or is to be mended, so the tests judge nothing."] : [];
  return {
    baseline: {
      run,
      targets,
      failing,
      passing,
      flaky,
      feedback:
        targets.length > 0 ? bounded(listed("These tests fail", targets), compilerErrors(output), endOf(output)) : "",
      notes: [...notesOn(results, flaky), ...idle],
    },
    command,
    isTraced,
    hasRunner,
    wholeId,
    known: new Set(first.map(({ id }) => id)),
    notRun: new Set(results.notRun),
    isSelective: names !== undefined,
    leftOut: enders.filter((id) => !targets.some((target) => target.id === id)),
    written,
    extensions: copy.loadedExtensions(),
  };
}
