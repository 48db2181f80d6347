/** Ties a run to the functions of a graph. */
import { NONE } from "../ir/unit.ts";
import { memo } from "../support/groups.ts";
import { Interner } from "../support/interner.ts";
import { isNative } from "./code-index.ts";
import { movedSite, type OwnTexts } from "./own-text.ts";
import type { RecordedActivity, RecordedCall, RecordedFrame, Recording, Visit } from "./recording.ts";
import type { Activity, ObservedCall, ObservedCode, ObservedValue, Run } from "./run.ts";

/** Of one parameter or result in one test, from however many places it was called. */
const MOST_VALUES = 8;

interface Draft {
  readonly lines: number[];
  readonly parameters: Map<string, ObservedValue[]>;
  readonly results: ObservedValue[];
  readonly calls: RecordedCall[];
}

/** `changed` are the files that are no longer as the run saw them. */
export function recordRun(run: Run, texts: OwnTexts, changed: ReadonlySet<string>): Recording {
  const recorder = new Recorder(texts, changed);
  const tests = run.tests.map((test) => ({
    id: test.id,
    outcome: test.outcome,
    failure: test.failure && {
      message: test.failure.message,
      frames: test.failure.frames.map((frame) => recorder.frame(frame)),
    },
    ...recorder.activity(test),
  }));
  return { tests, setup: recorder.activity(run.setup) };
}

function addValues(known: ObservedValue[], values: readonly ObservedValue[]): ObservedValue[] {
  for (const { type, shape, value } of values) {
    const isNew = !known.some((other) => other.type === type && other.shape === shape && other.value === value);
    if (isNew && known.length < MOST_VALUES)
      known.push({ type, ...(shape !== undefined && { shape }), ...(value !== undefined && { value }) });
  }
  return known;
}

class Recorder {
  private readonly visits = new Interner<Visit>(JSON.stringify);

  constructor(
    private readonly texts: OwnTexts,
    private readonly changed: ReadonlySet<string>,
  ) {}

  activity({ lines, calls, sightings, limits, unwatched }: Activity): RecordedActivity {
    const { texts } = this;
    const drafts = new Map<number, Draft>();
    const draftOf = (row: number): Draft =>
      memo(drafts, row, () => ({ lines: [], parameters: new Map(), results: [], calls: [] }));
    for (const call of calls) this.call(call, draftOf);
    const ran = Object.entries(lines).flatMap(([path, numbers]) =>
      numbers.map((line) => ({ line, owners: this.owners(path, line) })),
    );
    // A line that several functions share says nothing of which ran, but the calls and the other lines do.
    const entered = new Set([...drafts.keys(), ...ran.flatMap(({ owners }) => (owners.length === 1 ? owners : []))]);
    for (const { line, owners } of ran) {
      const running = owners.filter((row) => entered.has(row));
      for (const row of running.length > 0 ? running : owners.slice(0, 1))
        draftOf(row).lines.push(texts.of(row).indexOf(line));
    }
    return {
      visits: [...drafts].sort(([a], [b]) => a - b).map(([row, draft]) => this.visit(row, draft)),
      sightings: sightings.flatMap(({ code, line, role, name, path }) => {
        const row = this.rowOf(code);
        if (row === NONE) return [];
        return { function: texts.of(row).code, line: texts.of(row).indexOf(line), role, name, path };
      }),
      limits,
      unwatched:
        unwatched &&
        [...new Set(unwatched.map((code) => this.rowOf(code)))].flatMap((row) =>
          row === NONE ? [] : texts.of(row).code,
        ),
      lostFiles: Object.keys(lines).filter((path) => this.changed.has(path)),
    };
  }

  frame({ file, line }: RecordedFrame): RecordedFrame {
    const row = this.owners(file, line).at(-1);
    if (row === undefined) return { file, line };
    const text = this.texts.of(row);
    return { file, line, within: { function: text.code, line: text.indexOf(line) } };
  }

  private call(call: ObservedCall, draftOf: (row: number) => Draft): void {
    const { texts } = this;
    const { caller, site, callee, through, results } = call;
    let target: Pick<RecordedCall, "callee" | "arguments">;
    if (isNative(callee)) {
      const { module, owner, name } = callee;
      const given: ObservedValue[][] = [];
      while (Object.hasOwn(call.arguments, given.length)) given.push(addValues([], call.arguments[given.length]));
      target = { callee: { native: { module, owner, name }, digest: texts.digestOfNative(callee) }, arguments: given };
    } else {
      const row = this.rowOf(callee);
      if (row === NONE) return;
      const { parameters, results: given } = draftOf(row);
      for (const [name, values] of Object.entries(call.arguments))
        parameters.set(name, addValues(parameters.get(name) ?? [], values));
      addValues(given, results);
      target = { callee: { function: texts.of(row).code } };
    }
    const from = caller ? this.rowOf(caller) : NONE;
    if (from === NONE) return;
    const within = site && movedSite(site, (line) => texts.of(from).indexOf(line));
    draftOf(from).calls.push({ site: within, ...target, through, results: addValues([], results) });
  }

  private visit(row: number, { lines, parameters, results, calls }: Draft): Visit {
    const text = this.texts.of(row);
    const visit = {
      function: text.code,
      // A function with no lines would count as untraced.
      lines: lines.length > 0 ? lines : [0],
      parameters: Array.from(parameters, ([name, values]) => ({ name, values })),
      results,
      calls,
    };
    return this.visits.items[this.visits.id(visit)];
  }

  private owners(path: string, line: number): number[] {
    return this.changed.has(path) ? [] : this.texts.owners(this.texts.index.fileOf(path), line);
  }

  private rowOf(code: ObservedCode): number {
    return this.changed.has(code.file) ? NONE : this.texts.index.functionOf(code);
  }
}
