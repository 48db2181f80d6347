/** What an overlay's tests say against code, for `locate` and the context agent alike. */
import type { ProjectGraph, TestCounts, TestOutcome, TestRecord } from "@dtg/sdk";

const FAILURES: readonly TestOutcome[] = ["failed", "error", "timeout", "crashed"];

/** Without those that ran code which has changed since. */
export const failingTestsOf = (runs: Pick<ProjectGraph, "tests">): TestRecord[] =>
  [...runs.tests()].filter(({ outcome, stale }) => FAILURES.includes(outcome) && !stale);

/** The Ochiai coefficient (Abreu, Zoeteweij and van Gemund 2007) of code that those of all the tests ran. */
export const ochiai = ({ failing, passing }: TestCounts, all: TestCounts): number =>
  failing === 0 ? 0 : failing / Math.sqrt(all.failing * (failing + passing));
