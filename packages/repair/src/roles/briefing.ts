/** What the maintenance agent is told: the report, the fault subgraph and the earlier attempts, and nothing else. */
import type { FaultEdge, FaultFunction, FaultSubgraph } from "../control/handover.ts";
import { abridged, linesOf, oneLine, quoted, section } from "./quote.ts";

/** In characters. Together they come to about 16,000 tokens, which leaves a model of 32,000 room to reply. */
const ROOM = { report: 10_000, failures: 5000, tests: 5000, code: 24_000, edges: 4000, lessons: 12_000 };

/** What an earlier attempt taught. */
export interface Lesson {
  readonly plan?: string;
  /** Its diff, if it got so far. */
  readonly patch?: string;
  /** Why it was rejected. */
  readonly verdict: string;
}

export interface Briefing {
  readonly report: string;
  /** How the tests fail with no patch; empty if none does. */
  readonly failures: string;
  readonly subgraph: FaultSubgraph;
  readonly lessons: readonly Lesson[];
  /** What the maintenance agent said each time that it sent the search on. */
  readonly referrals: readonly string[];
}

/** As many from the start as fit, and always the first. */
function fitting(parts: readonly string[], room: number): string[] {
  let left = room;
  return parts.filter((part, at) => {
    left -= part.length;
    return left >= 0 || at === 0;
  });
}

function listing({ file, function: name, line, endLine, code, notes }: FaultFunction, room: number): string {
  const numbered = code.map((part) =>
    linesOf(part.text)
      .map((text, at) => `${String(part.line + at).padStart(String(endLine).length)} | ${text}`)
      .join("\n"),
  );
  return [
    `### ${oneLine(`${file} ${name}`)} (lines ${line}-${endLine})`,
    ...notes.map((note) => `- ${oneLine(note)}`),
    quoted(abridged(numbered.join("\n…\n"), room)),
  ].join("\n");
}

function listings(functions: readonly FaultFunction[], room: number): string[] {
  return fitting(
    functions.map((each) => listing(each, room)),
    room,
  );
}

function step({ from, to, at, text, isCrossing }: FaultEdge): string {
  return oneLine(`${from} -> ${to} at ${at}${isCrossing ? ", crossing between languages" : ""}: ${text}`);
}

function lesson({ plan, patch, verdict }: Lesson, number: number, room: number): string {
  const part = (label: string, text?: string) => (text ? [label, quoted(abridged(text, room / 2))] : []);
  const tried = patch ? part("The patch:", patch) : part("The plan:", plan);
  return [`### Attempt ${number}`, ...tried, ...part("Why it was rejected:", verdict)].join("\n");
}

/** `share` scales the room that each part has. */
export function briefingText({ report, failures, subgraph, lessons, referrals }: Briefing, share: number): string {
  const room = (part: keyof typeof ROOM) => ROOM[part] * share;
  const block = (text: string, length: number) => (text.trim() ? [quoted(abridged(text.trim(), length))] : []);
  return [
    ...section("The report", block(report, room("report"))),
    ...section("How the tests fail now", block(failures, room("failures"))),
    ...section("The failing tests, which may not be changed", listings(subgraph.tests, room("tests"))),
    ...section("The suspected code, likeliest first", listings(subgraph.functions, room("code"))),
    ...section("How data moves through it", block(subgraph.edges.map(step).join("\n"), room("edges"))),
    ...section("What you said of code that you were shown earlier", block(referrals.join("\n"), room("edges"))),
    ...section(
      "Earlier attempts, all undone: the code above is without them",
      lessons.map((each, at) => lesson(each, at + 1, room("lessons") / lessons.length)),
    ),
  ].join("\n\n");
}
