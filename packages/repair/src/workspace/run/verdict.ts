/** Compares a candidate's run with the baseline. */
import type { TestResult } from "../types.ts";
import { liesUnder, type Suite } from "./baseline.ts";
import { counted } from "./feedback.ts";
import { endsRun, isFailing, type Results } from "./runner.ts";

export interface Verdict {
  readonly mended: readonly string[];
  readonly stillFailing: readonly TestResult[];
  readonly regressions: readonly TestResult[];
  readonly stillPassing: number;
  /** Tests that passed, and that a crash or a hang in another kept from running. */
  readonly unreached: readonly TestResult[];
  /** Failures of what the baseline did not get to. */
  readonly uncovered: readonly TestResult[];
  /** Those of them that do not count, as the caller named the targets and they lie where the baseline failed too. */
  readonly excused: readonly TestResult[];
}

export function judge(suite: Suite, results: Results): Verdict {
  const { baseline, known, wholeId } = suite;
  const fresh = [...results.tests.values()].filter(({ id }) => !known.has(id));
  const explained = new Set<TestResult>();
  /** A file that could not be collected, or a command that could not start, is mended when the tests within pass. */
  const asGroup = (id: string, members: readonly TestResult[]): TestResult => {
    for (const member of members) explained.add(member);
    const worst = members.find(isFailing) ?? members.find(({ outcome }) => outcome === "passed") ?? members[0];
    return isFailing(worst ?? { outcome: "missing" }) ? worst : { id, outcome: worst?.outcome ?? "missing" };
  };
  const resultOf = (id: string): TestResult => {
    if (id !== wholeId)
      return (
        results.tests.get(id) ??
        asGroup(
          id,
          fresh.filter((test) => liesUnder(test.id, id)),
        )
      );
    return results.hasRunner && fresh.length > 0 && !isFailing(results.whole)
      ? asGroup(id, fresh)
      : { ...results.whole, id };
  };

  const targets = baseline.targets.map(({ id }) => resultOf(id));
  const lost = baseline.passing.map(resultOf).filter(({ outcome }) => outcome !== "passed");
  const isCutShort = [...results.tests.values()].some(endsRun);
  const notRun = new Set(isCutShort ? results.notRun : []);
  const endsBadly = isFailing(results.whole) && !known.has(wholeId) ? [{ ...results.whole, id: wholeId }] : [];
  const uncovered = [...fresh.filter((test) => isFailing(test) && !explained.has(test)), ...endsBadly];
  // Any other test may have passed with no patch, had the command got so far: `pytest a && pytest b`.
  const broken = [...baseline.failing.map(({ id }) => id), ...baseline.flaky].map((id) => id.replace(/\[.*/s, ""));
  const isExpected = ({ id }: TestResult) =>
    suite.notRun.has(id) || broken.some((name) => id === wholeId || name === wholeId || liesUnder(id, name));
  const excused =
    suite.isSelective && baseline.failing.length > 0 && lost.length === 0 ? uncovered.filter(isExpected) : [];
  return {
    mended: baseline.targets.filter((_, index) => targets[index].outcome === "passed").map(({ id }) => id),
    stillFailing: targets.filter(({ outcome }) => outcome !== "passed"),
    regressions: lost.filter(({ id }) => !notRun.has(id)),
    stillPassing: baseline.passing.length - lost.length,
    unreached: lost.filter(({ id }) => notRun.has(id)),
    uncovered: uncovered.filter((test) => !excused.includes(test)),
    excused,
  };
}

export const excuseFor = (excused: readonly TestResult[]): string =>
  `With the patch ${counted(excused.length, "failure")} came to light that could not be tried without it, such as ${excused[0].id}.`;

export const isClean = ({ stillFailing, regressions, unreached, uncovered }: Verdict): boolean =>
  stillFailing.length + regressions.length + unreached.length + uncovered.length === 0;
