/** Turns the `test` and `onlyFailing` of a query into the part of the graph that it may use. */
import type { GraphTables } from "../graph/tables.ts";
import type { Location } from "../ir/unit.ts";
import { Exercise, type Exercised } from "../overlay/exercised.ts";
import type { TestOutcome } from "../overlay/run.ts";
import type { OverlayTables, TestRow } from "../overlay/tables.ts";
import type { SearchOptions } from "../query/results.ts";
import { DtgError } from "./errors.ts";
import { nearest } from "./near-matches.ts";
import { flag, textList } from "./options.ts";
import type { Gap, TestLimits } from "./records.ts";

export const TEST_LIMITS = ["test", "onlyFailing"] as const;

/** Each costs a byte for every state and edge. Paging and a search with `onlyFailing` ask for the same few again. */
const MASKS_KEPT = 4;
const GAPS_LISTED = 10;
const IDS_OFFERED = 5;

const FAILURES: readonly TestOutcome[] = ["failed", "error", "timeout", "crashed"];
export const isFailing = ({ outcome }: Pick<TestRow, "outcome">): boolean => FAILURES.includes(outcome);
export const isPassing = ({ outcome }: Pick<TestRow, "outcome">): boolean => outcome === "passed";

export interface Chosen {
  /** Those that the query keeps to. */
  readonly tests: readonly TestRow[];
  /** With `onlyFailing`, those that they are set against. */
  readonly passing?: readonly TestRow[];
}

export class TestChoice {
  private exercise?: Exercise;
  private readonly masks = new Map<string, Exercised>();

  constructor(private readonly tables: GraphTables) {}

  /** Gives nothing if there is no limit. */
  choose({ test, onlyFailing }: TestLimits): Chosen | undefined {
    const ids = test === undefined ? undefined : textList("test", test, "a test's id or a list of them");
    if (!flag("onlyFailing", onlyFailing ?? false)) return ids && { tests: this.named(ids) };
    const all = this.overlay().tests;
    const tests = (ids ? this.named(ids) : all).filter(isFailing);
    if (tests.length === 0)
      throw new DtgError(
        "no-match",
        `none of the ${ids ? "chosen" : "recorded"} tests failed, so nothing sets them apart`,
      );
    return { tests, passing: all.filter(isPassing) };
  }

  /** With what ran in no test, since that makes the state of modules. With no tests, nothing counts. */
  exercisedBy(tests: readonly TestRow[]): Exercised {
    this.exercise ??= new Exercise(this.tables);
    const key = JSON.stringify(tests.map(({ id }) => id));
    const mask = this.masks.get(key) ?? this.exercise.of(tests.length > 0 ? [this.overlay().setup, ...tests] : []);
    this.masks.delete(key);
    this.masks.set(key, mask);
    for (const oldest of [...this.masks.keys()].slice(0, -MASKS_KEPT)) this.masks.delete(oldest);
    return mask;
  }

  /** A lineage goes through all that the tests exercised, and lists what the passing ones did not. */
  masksOf(chosen: Chosen | undefined): Pick<SearchOptions, "exercised" | "unlisted"> {
    if (!chosen) return {};
    const { tests, passing } = chosen;
    return { exercised: this.exercisedBy(tests), unlisted: passing && this.exercisedBy(passing).edges };
  }

  /**
   * Why the tests may have done more than their records say. A record has no place, so these lie at `location`. A limit
   * that is confined to some functions counts only if the query `reaches` one of them.
   */
  gapsOf(tests: readonly TestRow[], location: Location, reaches: (row: number) => boolean): Gap[] {
    const gap = (reason: string, message: string): Gap => ({ reason, location: { ...location }, message });
    const gaps = tests.flatMap(({ id, stale, outcome, limits, unwatched }) => {
      const cuts = [
        ...(outcome === "timeout" || outcome === "crashed" ? ["The test did not come to its end."] : []),
        ...((unwatched?.some(reaches) ?? true) ? limits : []),
      ];
      return [
        ...(stale ? [gap("stale-test", `${id} ran code that has changed since; run it again`)] : []),
        ...(cuts.length > 0 ? [gap("partial-record", `the record of ${id} is not whole. ${cuts.join(" ")}`)] : []),
      ];
    });
    return gaps.slice(0, GAPS_LISTED);
  }

  overlay(): OverlayTables {
    const { overlay } = this.tables;
    if (overlay) return overlay;
    throw new DtgError("usage", "the graph has no overlay of test runs: record one with dtg observe");
  }

  private named(ids: readonly string[]): TestRow[] {
    const { tests } = this.overlay();
    const byId = new Map(tests.map((test) => [test.id, test]));
    return [...new Set(ids)].map((id) => {
      const test = byId.get(id);
      if (test) return test;
      const known = [...byId.keys()];
      const near = new Set([...known.filter((other) => other.includes(id)), ...nearest(id, known, ":")]);
      const advice = near.size > 0 ? `; did you mean ${[...near].slice(0, IDS_OFFERED).join(", ")}?` : "";
      throw new DtgError("no-match", `no recorded test has the id '${id}'${advice}`);
    });
  }
}
