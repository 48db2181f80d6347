/** What the graph's overlay says of the tests before any patch. */
import type { Coverage, CoveredFunction, FunctionRecord, ProjectGraph, TestCounts, TestRecord } from "@dtg/sdk";
import { isTopLevel, type Line, lastSegment, localName } from "../naming.ts";
import { failingTestsOf, ochiai } from "../spectrum.ts";
import { isTestFile } from "../standing.ts";
import type { Atlas } from "./atlas.ts";
import type { Spectrum } from "./terrain.ts";

const TRACED_LANGUAGE = "python";

export type Runs = Pick<ProjectGraph, "tests" | "coverage">;

type Covered = Pick<CoveredFunction, "failing" | "passing" | "lines">;

export interface FailingTest {
  readonly record: FunctionRecord;
  readonly failure?: string;
}

/** pytest writes `file::Class::name[case]`, and unittest `module.Class.name`. */
function isNamedBy(record: FunctionRecord, testId: string): boolean {
  const [, id] = /^([^[(]*?)\s*(?:[[(]|$)/.exec(testId) ?? [];
  const [file, ...names] = id.split("::");
  if (names.length === 0) return `.${record.name}`.endsWith(`.${id}`) || id.endsWith(`.${record.name}`);
  return localName(record) === names.join(".") && `/${record.location.file}`.endsWith(`/${file}`);
}

export class Baseline {
  readonly #atlas: Atlas;
  readonly #failing: readonly TestRecord[];
  readonly #totals: TestCounts = { failing: 0, passing: 0 };
  readonly #covered = new Map<string, Covered>();
  readonly #frames = new Map<string, number>();

  constructor(runs: Runs, atlas: Atlas) {
    this.#atlas = atlas;
    this.#failing = failingTestsOf(runs);
    if (this.#failing.length === 0) return;
    const { functions, calls, failing, passing } = runs.coverage();
    // A test that crashed, or failed while it was being loaded, may have left no lines.
    if (!functions.some((one) => one.failing > 0)) return;
    this.#totals = { failing, passing };
    for (const part of functions) if (atlas.has(part.id)) this.#cover(atlas.get(part.id), part);
    for (const call of calls) if (call.failing > 0) this.#coverBehind(call);
    for (const { failure } of this.#failing)
      for (const [depth, frame] of (failure?.frames ?? []).toReversed().entries()) {
        const id = atlas.at(frame)?.id;
        if (id) this.#frames.set(id, Math.min(depth, this.#frames.get(id) ?? depth));
      }
  }

  /** Those of the overlay or, if it has none, those that the report names. */
  failingTests(report: string): FailingTest[] {
    const tests = this.#atlas.functions().filter(({ location }) => isTestFile(location.file));
    if (this.#failing.length === 0) {
      const words = new Set(report.match(/\btest_\w+/g));
      return tests.filter(({ name }) => words.has(lastSegment(name))).map((record) => ({ record }));
    }
    const found = new Map<string, FailingTest>();
    for (const { id, outcome, failure } of this.#failing) {
      // An inherited test has the name of another class, so only its frames show where it is.
      const framed = failure?.frames.find(({ file }) => isTestFile(file));
      const record = tests.find((one) => isNamedBy(one, id)) ?? (framed && this.#atlas.at(framed));
      if (record && !found.has(record.id))
        found.set(record.id, { record, failure: `${id}: ${failure?.message ?? outcome}` });
    }
    return [...found.values()];
  }

  spectrum({ id, language }: FunctionRecord): Spectrum | undefined {
    if (this.#totals.failing === 0 || (language !== TRACED_LANGUAGE && !this.#covered.has(id))) return undefined;
    const counts = this.#covered.get(id) ?? { failing: 0, passing: 0 };
    return {
      failing: counts.failing / this.#totals.failing,
      passing: counts.passing / Math.max(1, this.#totals.passing),
      suspicion: ochiai(counts, this.#totals),
      frame: this.#frames.get(id),
    };
  }

  /** Top-level code runs at import, which no test's record shows. */
  mayHaveRun(record: FunctionRecord): boolean {
    return isTopLevel(record) || this.spectrum(record)?.failing !== 0;
  }

  /** A record has no line of a function's heading. */
  mayHaveRunLine(at: Line): boolean {
    const record = this.#atlas.at(at);
    const ran = record ? [...this.failingLines(record.id).keys()] : [];
    return ran.includes(at.line) || ran.every((line) => at.line < line);
  }

  /** The lines that failing tests ran, each with its coefficient. */
  failingLines(id: string): Map<number, number> {
    const lines = this.#covered.get(id)?.lines ?? [];
    return new Map(
      lines.filter(({ failing }) => failing > 0).map((counts) => [counts.line, ochiai(counts, this.#totals)]),
    );
  }

  /** The lines at which failing tests' tracebacks pass through the function. */
  frameLines(id: string): number[] {
    const frames = this.#failing.flatMap(({ failure }) => failure?.frames ?? []);
    return [...new Set(frames.filter((frame) => this.#atlas.at(frame)?.id === id).map(({ line }) => line))];
  }

  #cover({ id }: FunctionRecord, part: Covered): void {
    const { failing = 0, passing = 0, lines = [] } = this.#covered.get(id) ?? {};
    this.#covered.set(id, {
      failing: Math.max(failing, part.failing),
      passing: Math.max(passing, part.passing),
      lines: [...lines, ...part.lines],
    });
  }

  /** Compiled code is not traced, so all that a call into it can lead to takes that call's counts. */
  #coverBehind({ site, callee, failing, passing }: Coverage["calls"][number]): void {
    const compiledCallees = (id = "") => this.#atlas.callees(id).filter(({ language }) => language !== TRACED_LANGUAGE);
    const reached = new Set(compiledCallees(this.#atlas.at(site)?.id).filter(({ name }) => name === callee));
    for (const record of reached) {
      this.#cover(record, { failing, passing, lines: [] });
      for (const next of compiledCallees(record.id)) reached.add(next);
    }
  }
}
