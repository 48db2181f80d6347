/** The summary of `dtg observe`. */
import type { CallRecord, Observation, RunProblem, SightingRecord, TestOutcome, TestRecord } from "@dtg/sdk";
import { counted, numeral, placeOf, shortened } from "./terminal.ts";

const MOST_SHOWN = 10;
const MOST_SIGHTINGS = 30;
const MESSAGE_LENGTH = 160;

const OUTCOMES: Record<TestOutcome, string> = {
  passed: "passed",
  failed: "failed",
  error: "with an error",
  timeout: "timed out",
  crashed: "crashed",
  skipped: "skipped",
};
const REMEDIES: Partial<Record<RunProblem["kind"], string>> = {
  timeout: "; see --timeout and --run-timeout",
  flood: "; see --max-output",
};

export interface Summary extends Omit<Observation, "run" | "output"> {
  readonly limits: readonly string[];
  /** The file that it was stored in. */
  readonly overlay: string;
}

interface Request {
  readonly directory: string;
  readonly follow?: string;
  readonly output?: string;
}

const isFailing = ({ outcome }: TestRecord): boolean => outcome !== "passed" && outcome !== "skipped";

/** Calls on fixtures are many, and say little about the code under test. */
const isInTest = ({ site }: CallRecord): boolean => /(^|\/)(test[^/]*|conftest|[^/]*_test)\.py$/.test(site.file);

/** For a command that is to be pasted into a shell. */
const quoted = (word: string): string => (/^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function section<T>(title: string, items: readonly T[], show: (item: T) => string | string[], most = MOST_SHOWN) {
  if (items.length === 0) return [];
  const rest = items.length > most ? [`and ${numeral(items.length - most)} more; --json lists them all`] : [];
  return ["", `${title}:`, ...[...items.slice(0, most).flatMap(show), ...rest].map((line) => `  ${line}`)];
}

function headline({ tests, notRun }: Summary): string {
  const counts = Object.entries(OUTCOMES).flatMap(([wanted, words]) => {
    const count = tests.filter(({ outcome }) => outcome === wanted).length;
    return count > 0 ? `${numeral(count)} ${words}` : [];
  });
  if (notRun.length > 0) counts.push(`${numeral(notRun.length)} not run`);
  return counts.length > 0 ? `${counted(tests.length + notRun.length, "test")}: ${counts.join(", ")}` : "no tests";
}

function failureLines({ id, outcome, failure }: TestRecord): string[] {
  const frame = failure?.frames.at(-1);
  const message = shortened(failure?.message.split("\n")[0] || outcome, MESSAGE_LENGTH);
  return [id, `  ${frame ? `${placeOf(frame)}  ` : ""}${message}`];
}

const sightingLine = (sighting: SightingRecord): string =>
  `${placeOf(sighting)}  ${sighting.role}${sighting.role === "argument" ? " to" : ""} ${sighting.name}${sighting.path}`;

/** That of one test, a failing one if any saw the value. */
function trail(tests: readonly TestRecord[], follow: string): string[] {
  const seeing = tests.filter(({ sightings }) => sightings.length > 0);
  const test = seeing.find(isFailing) ?? seeing.at(0);
  if (!test) return ["", `${follow} was followed in no test`];
  const others = seeing.length > 1 ? ` (also seen in ${counted(seeing.length - 1, "other test")})` : "";
  return section(`${follow} in ${test.id}${others}`, test.sightings, sightingLine, MOST_SIGHTINGS);
}

function nextSteps({ tests }: Summary, { directory, output }: Request): string[] {
  const test = tests.find(isFailing) ?? tests.at(0);
  if (!test) return [];
  const where = [...(directory === "." ? [] : ["-C", directory]), ...(output ? ["--overlay", output] : [])];
  const frame = test.failure?.frames.at(-1);
  const commands = [
    ["ask", "test-runs", ...where, `test=${test.id}`],
    ...(frame ? [["trace", placeOf(frame), "--upstream", ...where, "--test", test.id]] : []),
  ];
  return commands.map((words) => `dtg ${words.map(quoted).join(" ")}`);
}

export function describeObservation(summary: Summary, request: Request): string[] {
  const { tests, problems, notRun, missedCalls, limits, overlay } = summary;
  return [
    headline(summary),
    ...section("failing", tests.filter(isFailing), failureLines),
    ...section("problems", problems, ({ kind, message }) => message + (REMEDIES[kind] ?? "")),
    ...section("not run", notRun, (id) => id),
    ...section(
      `${counted(missedCalls.length, "call")} that the static graph lacked`,
      [...missedCalls.filter((call) => !isInTest(call)), ...missedCalls.filter(isInTest)],
      ({ site, caller, callee }) => `${placeOf(site)}  ${caller} -> ${callee}`,
    ),
    ...(request.follow ? trail(tests, request.follow) : []),
    ...section("limits", limits, (limit) => limit),
    "",
    `overlay: ${overlay}`,
    ...section("next", nextSteps(summary, request), (line) => line).slice(1),
  ];
}
