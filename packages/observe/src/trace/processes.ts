/** The outline of each log: whose child the process is, and when its tests began and ended. */
import { chunksOf, logsIn, parseRecords } from "./records.ts";

const OUTLINE = /^\["(?:process|runner|plan|exit|stack|begin|end)".*\n/gm;

export interface TestSpan {
  readonly id: string;
  /** In microseconds since 1970. */
  readonly began: number;
  ended?: number;
}

export interface TracedProcess {
  readonly log: string;
  parentLog: string | null;
  isFork: boolean;
  started: number;
  /** The interpreter's arguments. */
  command: readonly string[];
  /** Whether pytest or unittest ran in it. */
  hasRunner: boolean;
  hasExited: boolean;
  /** Whether it has said where it is, as it is asked to when a test hangs. */
  hasAnswered: boolean;
  /** The tests that its runner found. */
  readonly planned: string[];
  readonly tests: TestSpan[];
  /** Where to read on. The last chunk may still grow. */
  read: { chunk: number; characters: number };
}

export type Processes = Map<string, TracedProcess>;

function readOn(folder: string, process: TracedProcess): void {
  let { chunk, characters } = process.read;
  for (const text of chunksOf(folder, process.log, chunk)) {
    for (const record of parseRecords(text.slice(characters).match(OUTLINE)?.join("") ?? "")) {
      if (record[0] === "process") [, process.parentLog, process.isFork, process.started, process.command] = record;
      else if (record[0] === "runner") process.hasRunner = true;
      else if (record[0] === "plan") process.planned.push(record[1]);
      else if (record[0] === "exit") process.hasExited = true;
      else if (record[0] === "stack") process.hasAnswered = true;
      else if (record[0] === "begin") process.tests.push({ id: record[1], began: record[2] });
      else if (record[0] === "end" && process.tests.length > 0)
        process.tests[process.tests.length - 1].ended = record[1];
    }
    process.read = { chunk: chunk++, characters: text.length };
    characters = 0;
  }
}

/** Brings `known` up to date, reading only what is new. */
export function outline(folder: string, known: Processes = new Map()): Processes {
  for (const log of logsIn(folder)) {
    const process = known.get(log) ?? {
      log,
      parentLog: null,
      isFork: false,
      started: 0,
      command: [],
      hasRunner: false,
      hasExited: false,
      hasAnswered: false,
      planned: [],
      tests: [],
      read: { chunk: 0, characters: 0 },
    };
    known.set(log, process);
    if (!process.hasExited) readOn(folder, process);
  }
  return known;
}

/** Nearest first. */
export function ancestorsOf(process: TracedProcess, processes: Processes): TracedProcess[] {
  const parent = processes.get(process.parentLog ?? "");
  return parent ? [parent, ...ancestorsOf(parent, processes)] : [];
}

function testAt({ tests }: TracedProcess, time: number): TestSpan | undefined {
  let [low, high] = [0, tests.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tests[middle].began <= time) low = middle + 1;
    else high = middle;
  }
  const test: TestSpan | undefined = tests[low - 1];
  return time <= (test?.ended ?? time) ? test : undefined;
}

/** The ancestor's test that started this process, or was under way at `time`. Its own tests are only part of that one. */
export function enclosingTest(process: TracedProcess, processes: Processes, time?: number): TestSpan | undefined {
  const parent = processes.get(process.parentLog ?? "");
  return parent && (enclosingTest(parent, processes, time) ?? testAt(parent, time ?? process.started));
}

export interface TestUnderWay {
  readonly id: string;
  /** As `Date.now()` counts. */
  readonly since: number;
  readonly pid: number;
}

/** The run last asked about, so that asking again and again costs little. */
let watched: { readonly folder: string; readonly processes: Processes } | undefined;

/** The tests of pytest or unittest that have begun and not ended. One whose process died stays among them. */
export function testsUnderWay(folder: string): TestUnderWay[] {
  if (watched?.folder !== folder) watched = { folder, processes: new Map() };
  const processes = outline(folder, watched.processes);
  return [...processes.values()].flatMap((process) => {
    const test = process.tests.at(-1);
    if (!test || test.ended !== undefined || process.hasExited || enclosingTest(process, processes)) return [];
    return [{ id: test.id, since: Math.floor(test.began / 1000), pid: Number.parseInt(process.log, 10) }];
  });
}
