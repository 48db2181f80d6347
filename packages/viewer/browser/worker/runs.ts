/** The overlay: its tests by name, and what the chosen ones did. */
import { type Chosen, isFailing, type ObservedValue, type TestRecord, testRecord, type VisitRow } from "@dtg/core";
import { type Choice, type Failure, type Matches, MOST_MATCHES, type TestsOverview } from "../protocol.ts";
import type { Project } from "./project.ts";

const FAILURES_SUGGESTED = 6;

export class Runs {
  /** Those that fail come first. */
  private readonly tests: readonly TestRecord[];
  private readonly failing: readonly TestRecord[];

  constructor(private readonly project: Project) {
    const { tables, ids } = project;
    const all = tables.overlay?.tests.map((test) => testRecord(tables, ids, test)) ?? [];
    this.failing = all.filter(isFailing);
    this.tests = [...this.failing, ...all.filter((test) => !isFailing(test))];
  }

  /** Nothing if no test is chosen. It throws as a query does if there is no such test. */
  chosen({ test, onlyFailing }: Choice): Chosen | undefined {
    return this.project.tests.choose({ test: test || undefined, onlyFailing });
  }

  overview(): TestsOverview | null {
    if (!this.project.tables.overlay) return null;
    const failures = this.failing.slice(0, FAILURES_SUGGESTED).map((test) => this.failure(test));
    return { count: this.tests.length, failing: this.failing.length, failures };
  }

  /** The tests whose ids hold each word, and first the one whose id it is. */
  search(text: string): Matches {
    const words = text.toLowerCase().split(/\s+/);
    const found = this.tests
      .filter(({ id }) => words.every((word) => id.toLowerCase().includes(word)))
      .sort((a, b) => Number(b.id === text) - Number(a.id === text));
    const matches = found.slice(0, MOST_MATCHES).map(({ id, outcome, stale }) => {
      return { selector: id, name: id, detail: stale ? "its code has changed" : "", language: null, outcome };
    });
    return { matches, total: found.length, advice: found.length > 0 ? null : "No test has those words in its id." };
  }

  named(id: string): TestRecord | null {
    return this.tests.find((test) => test.id === id) ?? null;
  }

  /** The lines of a file that the chosen tests ran. */
  lines(choice: Choice, path: string): number[] {
    const { functions, files } = this.project.tables;
    const visits = this.visits(choice).filter((visit) => files[functions[visit.function].file].path === path);
    return [...new Set(visits.flatMap(({ lines }) => lines))];
  }

  /** What the chosen tests saw each of those states hold. */
  observed(choice: Choice, states: ReadonlySet<number>): Map<number, ObservedValue[]> {
    const observations = this.project.tables.overlay?.observations ?? [];
    const seen = new Map([...states].map((node): [number, ObservedValue[]] => [node, []]));
    for (const row of new Set(this.visits(choice).flatMap((visit) => visit.observations))) {
      const { node, ...value } = observations[row];
      seen.get(node)?.push(value);
    }
    return seen;
  }

  private visits(choice: Choice): VisitRow[] {
    const { visits } = this.project.tests.overlay();
    const tests = this.chosen(choice)?.tests ?? [];
    return [...new Set(tests.flatMap((test) => test.visits))].map((row) => visits[row]);
  }

  /** It starts at the innermost frame that has states. */
  private failure({ id, outcome, failure }: TestRecord): Failure {
    const lines = failure?.frames.map(({ file, line }) => `${file}:${line}`) ?? [];
    return { id, outcome, start: lines.findLast((selector) => this.project.nodesNamed(selector).length > 0) ?? "" };
  }
}
