/** Makes one `Run` of the logs of all the processes that a command started. */
import { readdirSync, readFileSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import type { ObservedTest, Run, TestOutcome } from "@dtg/core";
import { ActivityBuilder, observe } from "./activity.ts";
import { Definitions } from "./definitions.ts";
import { isFollowing } from "./environment.ts";
import { isConfined, limitSentence } from "./limits.ts";
import { ancestorsOf, enclosingTest, outline, type Processes, type TracedProcess } from "./processes.ts";
import { chunksOf, type LogRecord, parseRecords } from "./records.ts";

/** How the command ended. */
export interface Ending {
  readonly status?: number | null;
  readonly signal?: string | null;
  /** It was stopped for taking too long. */
  readonly timedOut?: boolean;
}

/** Of a test's phases and subtests, the worst counts, and of equals the first. */
const SEVERITY: Record<TestOutcome, number> = { passed: 0, skipped: 1, failed: 2, error: 2, timeout: 3, crashed: 3 };

type Frame = { file: string; line: number };

class TestBuilder extends ActivityBuilder {
  outcome: TestOutcome = "passed";
  failure: ObservedTest["failure"];
  /** Where it was when it had taken too long. */
  stack: Frame[] = [];

  report(outcome: TestOutcome, message: string, frames: Frame[] = []): void {
    if (SEVERITY[outcome] <= SEVERITY[this.outcome]) return;
    this.outcome = outcome;
    if (outcome !== "skipped") this.failure = { message, frames };
  }

  cutShort({ timedOut, signal }: Ending): void {
    if (timedOut) this.report("timeout", "It was stopped for taking too long.", this.stack);
    else this.report("crashed", `Python ended in the middle of it${signal ? `, by ${signal}` : ""}.`, this.stack);
  }
}

/** Whose work a process does. */
interface Belonging {
  /** The script or test that the whole process is part of. */
  readonly whole: TestBuilder | undefined;
  readonly isScript: boolean;
  /** An ancestor's test at that time. */
  testAt(time: number): TestBuilder | undefined;
}

class RunReader {
  readonly files = new Map<string, string>();
  readonly tests = new Map<string, TestBuilder>();
  readonly setup = new ActivityBuilder();
  /** Files of the root, each with the different copy that ran in its place. */
  readonly differing = new Map<string, string>();
  hasFollowed = false;

  test(id: string): TestBuilder {
    const test = this.tests.get(id) ?? new TestBuilder();
    this.tests.set(id, test);
    return test;
  }

  /** Returns the test that was under way when the log ended. */
  read(records: Iterable<LogRecord[]>, names: Definitions, { whole, isScript, testAt }: Belonging) {
    let test = isScript ? whole : undefined;
    let activity = whole ?? this.setup;
    const frameOf = ([file, line]: [number, number]): Frame => ({ file: names.files[file], line });
    for (const chunk of records) {
      for (const record of chunk) {
        if (record[0] === "begin" && !whole) activity = test = this.test(record[1]);
        else if (record[0] === "end" && !whole) [activity, test] = [this.setup, undefined];
        else if (record[0] === "t") activity = test ?? testAt(record[1]) ?? whole ?? this.setup;
        else if (record[0] === "outcome") test?.report(record[1], record[2], record[3].map(frameOf));
        else if (record[0] === "stack" && test) test.stack = record[1].map(frameOf);
        else this.add(record, names, activity);
      }
    }
    return test;
  }

  private add(record: LogRecord, names: Definitions, activity: ActivityBuilder): void {
    switch (record[0]) {
      case "file":
        names.files[record[1]] = record[2];
        // A file that changed during the run matches no version of itself.
        this.files.set(record[2], (this.files.get(record[2]) ?? record[3]) === record[3] ? record[3] : "0".repeat(64));
        break;
      case "differs":
        this.differing.set(record[1], record[2]);
        break;
      case "code":
        names.addCode(record);
        break;
      case "call":
        names.addCall(record);
        break;
      case "value":
        names.addValue(record);
        break;
      case "limit":
        this.hasFollowed ||= record[1] === "shared";
        activity.limit(limitSentence(record[1], record[2]), isConfined(record[1]));
        break;
      case "u":
        activity.unwatch(names.codes[record[1]].code);
        break;
      case "l":
        activity.line(names.files[record[1]], record[2]);
        break;
      case "c":
        activity.call(names.calls[record[1]]);
        break;
      case "a":
        for (const [position, value] of record[2].entries())
          if (value !== null) activity.argument(names.calls[record[1]], position, names.values[value]);
        break;
      case "r":
        observe(activity.call(names.calls[record[1]]).results, names.values[record[2]]);
        break;
      case "x": {
        const { raised } = activity.call(names.calls[record[1]]);
        const { type } = names.values[record[2]];
        if (!raised.includes(type)) raised.push(type);
        break;
      }
      case "s": {
        const [, code, line, role, name, path] = record;
        this.hasFollowed = true;
        activity.sightings.push({ code: names.codes[code].code, line, role, name, path });
        break;
      }
    }
  }
}

function* recordsOf(folder: string, log: string): Generator<LogRecord[]> {
  for (const chunk of chunksOf(folder, log)) yield parseRecords(chunk);
}

/** The outermost processes under which no runner ran. Where any runner did, they only prepared for it. */
function scriptsAmong(processes: Processes): TracedProcess[] {
  const all = [...processes.values()];
  if (all.some(({ hasRunner }) => hasRunner)) return [];
  return all.filter((process) => process.started > 0 && ancestorsOf(process, processes).length === 0);
}

function scriptId({ command }: TracedProcess, root: string): string {
  const fromRoot = (word: string) =>
    isAbsolute(word) && !relative(root, word).startsWith("..") ? relative(root, word) : word;
  return command.map(fromRoot).join(" ") || "python";
}

/** Why the run as a whole may show less than was hoped. */
function remarks(folder: string, root: string, reader: RunReader, isTraced: boolean): string[] {
  const notes = readdirSync(folder)
    .filter((name) => name.endsWith(".note"))
    .map((name) => readFileSync(join(folder, name), "utf8"));
  if (!isTraced && notes.length === 0)
    notes.push("No Python was traced: the command started none, or one that ignores PYTHONPATH (-E, -I or -S).");
  if (isTraced && reader.files.size === 0) notes.push(`None of the code in ${root} ran.`);
  if (isTraced && isFollowing(folder) && !reader.hasFollowed) notes.push("The value to follow was never seen.");
  const [first, ...others] = reader.differing;
  if (first) {
    const more = others.length > 0 ? ` The same goes for ${others.length} more.` : "";
    notes.push(`${first[1]} ran in place of ${first[0]} and differs from it, so it was not traced.${more}`);
  }
  return notes;
}

export function readRun(folder: string, root: string, ending: Ending = {}): Run {
  const processes = outline(folder);
  const scripts = scriptsAmong(processes);
  const reader = new RunReader();
  const definitions = new Map<string | null, Definitions>();
  const depthOf = (process: TracedProcess) => ancestorsOf(process, processes).length;
  const ordered = [...processes.values()].sort((a, b) => depthOf(a) - depthOf(b) || a.started - b.started);
  const hasForks = new Set(ordered.filter(({ isFork }) => isFork).map(({ parentLog }) => parentLog));

  for (const process of ordered) {
    const outermost = ancestorsOf(process, processes).at(-1) ?? process;
    const id = scripts.includes(outermost) ? scriptId(outermost, root) : enclosingTest(process, processes)?.id;
    const isScript = scripts.includes(process);
    const names = new Definitions(process.isFork ? definitions.get(process.parentLog) : undefined);
    if (hasForks.has(process.log)) definitions.set(process.log, names);
    const whole = id === undefined ? undefined : reader.test(id);
    const testAt = (time: number) => {
      const span = process.hasRunner ? undefined : enclosingTest(process, processes, time);
      return span && reader.test(span.id);
    };
    const open = reader.read(recordsOf(folder, process.log), names, { whole, isScript, testAt });
    if (!isScript || !process.hasExited) open?.cutShort(ending);
    else if (ending.status && ordered.findLast((other) => scripts.includes(other)) === process)
      open?.report("failed", `It exited with status ${ending.status}.`);
  }

  for (const remark of remarks(folder, root, reader, processes.size > 0)) reader.setup.limit(remark, false);
  return {
    files: Object.fromEntries([...reader.files].sort(([a], [b]) => (a < b ? -1 : 1))),
    tests: [...reader.tests].map(([id, test]) => ({
      id,
      outcome: test.outcome,
      ...(test.failure && { failure: test.failure }),
      ...test.finish(),
    })),
    setup: reader.setup.finish(),
  };
}
