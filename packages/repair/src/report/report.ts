/** A repair's evidence, tests and cost, for a person to read. */
import type { Suspect } from "../locate/suspect.ts";
import type { RepairAttempt, RepairBaseline, RepairCost, RepairResult } from "../loop/result.ts";
import { planText } from "../roles/plan.ts";
import { linesOf } from "../roles/quote.ts";
import { counted, firstLine } from "../workspace/run/feedback.ts";
import type { TestResult } from "../workspace/types.ts";

/** The result itself has all of each. */
const SHOWN = { suspects: 3, tests: 5, edges: 8 };

const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);
const part = (heading: string, lines: readonly string[]) => (lines.length > 0 ? [heading, ...indented(lines)] : []);

function first(lines: readonly string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : [...lines];
}

function testLines(tests: readonly TestResult[], label = ""): string[] {
  const lines = tests.map(({ id, outcome, failure }) => `${label}${id}  ${firstLine(failure?.message ?? outcome)}`);
  return first(lines, SHOWN.tests);
}

function suspectLines({ suspects, attempts }: RepairResult): string[] {
  const handed = attempts.at(-1)?.functions[0];
  const isHanded = (suspect: Suspect) => suspect.file === handed?.file && suspect.function === handed.function;
  return suspects.flatMap((suspect, rank) => {
    if (rank >= SHOWN.suspects && !isHanded(suspect)) return [];
    const path = suspect.evidence.map(({ at, text }) => `${at}  ${text}`);
    return [`${rank + 1}. ${suspect.file}:${suspect.line}  ${suspect.function}`, ...indented(indented(path))];
  });
}

function baselineLines({ targets, failing, passing, flaky }: RepairBaseline): string[] {
  const flakes = flaky.length > 0 ? `, ${flaky.length} flaky` : "";
  return [`before: ${failing} failing, ${passing} passing${flakes}`, ...indented(testLines(targets, "to mend: "))];
}

function attemptLines(attempt: RepairAttempt, isLast: boolean): string[] {
  const { number, verdict, summary, functions, edges, plan, problems, tests } = attempt;
  const steps = edges.map(({ from, to, at, isCrossing }) => `${at}  ${from} ${isCrossing ? "══" : "→"} ${to}`);
  return [
    `attempt ${number}, ${verdict}: ${summary}`,
    ...indented([
      `shown: ${functions.map((each) => `${each.function} (${each.file}:${each.line})`).join(", ")}`,
      ...part("data:", isLast ? first(steps, SHOWN.edges) : []),
      ...part("plan:", plan ? linesOf(planText(plan)) : []),
      ...[...new Set(problems)].map((problem) => `reply refused: ${firstLine(problem)}`),
      ...first(tests?.mended.map((id) => `mended: ${id}`) ?? [], SHOWN.tests),
      ...testLines(tests?.stillFailing ?? [], "still failing: "),
      ...testLines(tests?.regressions ?? [], "broken: "),
    ]),
  ];
}

function costLine({ steps, inputTokens, outputTokens, isEstimated, requests, testRuns, seconds }: RepairCost): string {
  const tokens = `${isEstimated ? "about " : ""}${counted(inputTokens + outputTokens, "token")}`;
  const split = `(${inputTokens.toLocaleString("en")} in, ${outputTokens.toLocaleString("en")} out)`;
  const counts = [
    counted(steps, "step"),
    `${tokens} ${split}`,
    counted(requests, "request"),
    counted(testRuns, "test run"),
  ];
  return `cost: ${counts.join(", ")}, ${seconds.toFixed(1)} s`;
}

/** Its last line is the status and the cause. It quotes code and replies, so escape it before it goes to a terminal. */
export function formatRepair(result: RepairResult): string {
  const { status, cause, baseline, attempts, notes, cost, patch, applied } = result;
  const fate = applied ? "applied" : "not applied";
  const size = patch ? [`patch: ${patch.files.join(", ")} (+${patch.added} -${patch.removed}), ${fate}`] : [];
  const paragraphs = [
    baseline ? baselineLines(baseline) : [],
    part("suspects:", suspectLines(result)),
    ...attempts.map((attempt) => attemptLines(attempt, attempt === attempts.at(-1))),
    part("notes:", notes),
    [costLine(cost), ...size, `${status}: ${cause}`],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n");
}
