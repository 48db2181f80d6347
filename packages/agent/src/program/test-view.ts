/** The part of the graph that a question keeps to, when it names tests. With none named, it is the whole. */
import type { Exercised, Selection, TestRow } from "@dtg/core";
import type { Finding } from "../ask/capability.ts";
import { counted } from "./places.ts";
import type { Program } from "./program.ts";
import { testsNamed } from "./runs.ts";

export const TEST_LIMITS = {
  test: { type: "text", about: "keep to what this recorded test, file or class exercised" },
  onlyFailing: { type: "boolean", about: "keep to what failing tests exercised, and mark what no passing one did" },
} as const;

export class TestView {
  readonly exercised?: Exercised;
  private readonly tests?: readonly TestRow[];
  private readonly passing?: Exercised;

  constructor(
    private readonly program: Program,
    { test, onlyFailing }: { readonly test?: string; readonly onlyFailing?: boolean },
  ) {
    const choice = program.snapshot.tests;
    const ids = test === undefined ? undefined : testsNamed(program, test).map(({ id }) => id);
    const { tests, passing } = choice.choose({ test: ids, onlyFailing }) ?? {};
    this.tests = tests;
    this.exercised = tests && choice.exercisedBy(tests);
    this.passing = passing && choice.exercisedBy(passing);
  }

  get admits(): ((edge: number) => boolean) | undefined {
    const { exercised } = this;
    return exercised && ((edge) => exercised.edges[edge] === 1);
  }

  /** For a step that no passing test took. */
  mark(edges: readonly number[]): { onlyFailing?: true } {
    const { passing } = this;
    return passing && edges.some((edge) => !passing.edges[edge]) ? { onlyFailing: true } : {};
  }

  /** Says that it speaks of those runs alone. Where their records are not whole, they prove no absence. */
  qualify(finding: Finding, start: readonly Selection[]): Finding {
    const { tests } = this;
    if (!tests) return finding;
    const isSettled = finding.verdict === "found" || start.length === 0;
    const doubts = isSettled ? [] : this.program.snapshot.testGaps(tests, start);
    const who = tests.length === 1 ? tests[0].id : counted(tests.length, this.passing ? "failing test" : "test");
    return {
      ...finding,
      ...(finding.verdict === "none" && doubts.length > 0 && { verdict: "unknown" }),
      scope: `only what ${who} exercised: ${finding.scope}`,
      gaps: [...(finding.gaps ?? []), ...doubts],
    };
  }
}
