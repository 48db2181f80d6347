/** Puts the questions of a trace again, to learn which of its evidence the code still bears out. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DtgError } from "@dtg/core";
import { type Answer, pageOf } from "../ask/answer.ts";
import { findCapability, questionOf } from "../ask/ask.ts";
import type { Item } from "../ask/capability.ts";
import { readArguments } from "../ask/parameters.ts";
import { clipped } from "../ask/tokens.ts";
import { Navigator } from "../navigator/navigator.ts";
import { RUN_TEST } from "../navigator/run-test.ts";
import { type Project, programOf } from "../program/program.ts";
import { reanchored } from "./anchors.ts";
import { type OperationOptions, type Operations, openOperations } from "./operations.ts";
import { readTrace, type TraceStep } from "./trace.ts";

const SHOWN_LENGTH = 200;
/** The ways in which answers write a line or a range of lines. */
const LINE_NUMBERS = /(?<=\.\w+:|\b[Ll]ines? |<lambda[:@]?)\d+(?:(?:[-–:]|, | to | and )\d+)*|^ *\d+(?=\|)/gm;

export interface ReplayedStep {
  /** From 1. */
  readonly step: number;
  readonly capability: string;
  readonly arguments: object;
  /** `moved` if only line numbers differ; `skipped` for a run of a test, unless a command is given. */
  readonly status: "holds" | "moved" | "changed" | "skipped";
  /** The first thing that differs. */
  readonly difference?: string;
}

/** Makes no change to the trace, to any state or to annotations. */
export async function replay(project: Project, trace: string, options: OperationOptions = {}): Promise<ReplayedStep[]> {
  const steps = await readTrace(trace);
  const operations = openOperations(project, { ...options, tests: options.tests && { ...options.tests, save: false } });
  // The notes of replayed steps go here, and not among the project's.
  const scratch = await mkdtemp(join(tmpdir(), "dtg-replay-"));
  const annotations = join(scratch, "annotations.jsonl");
  const replayed: ReplayedStep[] = [];
  try {
    for (const [at, step] of steps.entries()) {
      const question = { step: at + 1, capability: step.capability, arguments: step.arguments };
      if (step.capability === RUN_TEST && !options.tests) {
        replayed.push({ ...question, status: "skipped", difference: "no test command was given, so nothing was run" });
        continue;
      }
      const outcome = await answerNow(project, operations, step, annotations).then(
        (now) => compare(step.result, now),
        (error: unknown) => {
          if (!(error instanceof DtgError)) throw error;
          return { status: "changed", difference: `it now fails: ${error.message}` } as const;
        },
      );
      replayed.push({ ...question, ...outcome });
    }
  } finally {
    await operations.close();
    await rm(scratch, { recursive: true, force: true });
  }
  return replayed;
}

async function answerNow(
  project: Project,
  operations: Operations,
  step: TraceStep,
  annotations: string,
): Promise<Answer> {
  const program = programOf(project);
  const state = step.navigator && {
    ...step.navigator,
    ...reanchored(program, { choosing: step.navigator.choosing }, step.anchors),
  };
  const capability = findCapability(step.capability, operations.with(new Navigator(project, state, { annotations })));
  const args = readArguments(capability.name, capability.parameters, reanchored(program, step.arguments, step.anchors));
  const { offset, tokens } = step;
  const cursorAt = (end: number) => program.snapshot.cursors.write(questionOf(capability.name, args), end);
  // The recorded state of a later page is that after the move, and the move's arguments may since have been reanchored.
  const finding = await (offset > 0 && capability.resume
    ? capability.resume(program, readArguments(capability.name, capability.parameters, step.arguments))
    : capability.run(program, args));
  return pageOf(capability.name, finding, { offset, tokens, cursorAt });
}

function compare(before: Answer, now: Answer): Pick<ReplayedStep, "status" | "difference"> {
  const changed = firstDifference(before, now, withoutLines);
  if (changed) return { status: "changed", difference: changed };
  const moved = firstDifference(before, now, (value) => value);
  return moved ? { status: "moved", difference: moved } : { status: "holds" };
}

function withoutLines(value: unknown): unknown {
  const blank = (name: string, part: unknown) => {
    if (/^(lines?|endLine)$/.test(name)) return 0;
    return typeof part === "string" ? part.replace(LINE_NUMBERS, "") : part;
  };
  return value === undefined ? value : JSON.parse(JSON.stringify(value, blank));
}

/** Longer line numbers may push an item off the page, so items are compared as far as both pages go. */
function firstDifference(before: Answer, now: Answer, view: (value: unknown) => unknown): string | undefined {
  const paired = <T>(name: string, old: readonly T[], current: readonly T[]) =>
    old.slice(0, current.length).map((one, at) => [name, one, current[at]] as const);
  // The scope is left out: it may count all the code, which any edit changes.
  const parts = [
    ["verdict", before.verdict, now.verdict],
    ...paired("item", before.items, now.items),
    ["number of items", before.total, now.total],
    ["summary", before.summary, now.summary],
    ...paired("gap", before.gaps, now.gaps),
    ["number of gaps", before.gapCount, now.gapCount],
  ] as const;
  // An agent's notes are no fact of the code, and a test's output has its timings.
  const withoutNotes = (name: string, part: unknown) => (/^agent[A-Z]|^output$/.test(name) ? undefined : part);
  const asStored = (value: unknown) => JSON.parse(JSON.stringify(value ?? null, withoutNotes));
  const found = parts.find(([, old, current]) => !isDeepStrictEqual(view(asStored(old)), view(asStored(current))));
  return found && `${found[0]} was ${shown(found[1])}, is ${shown(found[2])}`;
}

function shown(value: Item | object | string | number | undefined): string {
  const text = typeof value === "object" ? Object.values(value).join(" ") : String(value ?? "absent");
  return typeof value === "number" ? text : `'${clipped(text, SHOWN_LENGTH)}'`;
}
