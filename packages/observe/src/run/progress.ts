/** How far a run has got, by the logs of its processes. */
import { setTimeout as sleep } from "node:timers/promises";
import { isAlive, signalAll, startOf, variableOf } from "../process/family.ts";
import { enclosingTest, outline, type Processes, type TracedProcess } from "../trace/processes.ts";

/** A process that hangs in C never answers. */
const ANSWER_MS = 2000;
const ANSWER_CHECK_MS = 10;

const pidOf = ({ log }: TracedProcess): number => Number.parseInt(log, 10);

export class RunProgress {
  readonly #processes: Processes = new Map();
  readonly #started = Date.now();

  constructor(private readonly folder: string) {}

  get ranPython(): boolean {
    return this.#read().length > 0;
  }

  /** Whether pytest or unittest ran, and not only scripts. */
  get hasRunner(): boolean {
    return this.#read().some(({ hasRunner }) => hasRunner);
  }

  /** The tests that a runner meant to run. */
  planned(): string[] {
    return [...new Set(this.#runners().flatMap(({ planned }) => planned))];
  }

  /** The oldest first. Times are as `Date.now()` counts. */
  underWay(): { readonly id: string; readonly since: number }[] {
    const open = this.#runners().flatMap((process) => {
      const test = process.tests.at(-1);
      const isOpen = test && test.ended === undefined && isAlive(pidOf(process));
      return isOpen ? [{ id: test.id, since: test.began / 1000 }] : [];
    });
    return open.sort((a, b) => a.since - b.since);
  }

  /** In seconds: how long the oldest test has run, or else how long none has. */
  waited(): number {
    const lasts = this.#runners().flatMap(({ tests }) => tests.slice(-1));
    const lastEvent = Math.max(this.#started, ...lasts.map(({ began, ended = began }) => ended / 1000));
    return (Date.now() - (this.underWay()[0]?.since ?? lastEvent)) / 1000;
  }

  /** Has the runners, or else the scripts, write their stacks to their logs. */
  async askWhere(): Promise<void> {
    if (process.platform === "win32") return;
    const candidates = this.hasRunner ? this.#runners() : this.#read().filter(({ parentLog }) => parentLog === null);
    const asked = candidates.filter((one) => !one.hasExited && isAlive(pidOf(one)));
    signalAll(asked.map(pidOf), "SIGURG");
    const isAwaited = (one: TracedProcess) => asked.includes(one) && !one.hasAnswered;
    const deadline = performance.now() + ANSWER_MS;
    while (this.#read().some(isAwaited) && performance.now() < deadline) await sleep(ANSWER_CHECK_MS);
  }

  /** The test that started a living process, if that can be told. */
  starterOf(pid: number): string | undefined {
    const process = this.#read().find((one) => pidOf(one) === pid);
    const told = variableOf(pid, "PYTEST_CURRENT_TEST")?.replace(/ \(\w+\)$/, "");
    const named = told && this.planned().find((id) => id.endsWith(told) || told.endsWith(id));
    const forked = process?.isFork && enclosingTest(process, this.#processes)?.id;
    return named || forked || this.#soleTestAtStartOf(pid);
  }

  #soleTestAtStartOf(pid: number): string | undefined {
    const start = startOf(pid);
    const tests = this.#runners()
      .flatMap((runner) => runner.tests)
      .filter(({ began, ended = Infinity }) => start && began / 1000 <= start.latest && start.earliest <= ended / 1000);
    return tests.length === 1 ? tests[0].id : undefined;
  }

  #read(): TracedProcess[] {
    return [...outline(this.folder, this.#processes).values()];
  }

  #runners(): TracedProcess[] {
    return this.#read().filter((process) => process.hasRunner && !enclosingTest(process, this.#processes));
  }
}
