/** Words for a model on what a run showed. All of it is bounded, since it goes into a prompt. */
import type { TestResult } from "../types.ts";

/** About two thousand tokens. */
const MAX_FEEDBACK = 8000;
const MAX_OUTPUT = 3000;
const MAX_MESSAGE = 600;
const MAX_LINE = 300;
/** Further failures mostly repeat these. */
const MAX_TESTS = 4;
const MAX_FRAMES = 5;
const MAX_COMPILER_ERRORS = 4;
/** The message, the line of source and the mark beneath it. */
const LINES_PER_ERROR = 3;
const COMPILER_ERROR =
  /^\S.*:\d+(?::\d+)?: (?:fatal )?error\b|: error [A-Z]+\d+|undefined reference to|undefined symbol/;
const CAUSE = /\b(?:error|\w+Error)\b.*:|cannot find|not found|No such file|No rule to make|Permission denied/i;
const WARNING = /warning\b/i;
const MAX_CAUSES = 3;

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const cut = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

export const bounded = (...parts: readonly string[]): string => cut(parts.filter(Boolean).join("\n\n"), MAX_FEEDBACK);

export const firstLine = (text: string): string => cut(text.split("\n")[0], MAX_LINE);

function describe({ id, outcome, failure }: TestResult): string {
  if (outcome === "missing") return `- ${firstLine(id)} did not run.`;
  if (outcome === "skipped") return `- ${firstLine(id)} is now skipped or expected to fail, which is no pass.`;
  const frames = failure?.frames.slice(-MAX_FRAMES).map(({ file, line }) => `${file}:${line}`) ?? [];
  const message = cut(failure?.message ?? outcome, MAX_MESSAGE).replaceAll("\n", "\n    ");
  return `- ${firstLine(id)}: ${message}${frames.length > 0 ? `\n    at ${frames.join(" > ")}` : ""}`;
}

export function listed(heading: string, tests: readonly TestResult[]): string {
  if (tests.length === 0) return "";
  const more = tests.length > MAX_TESTS ? [`- and ${tests.length - MAX_TESTS} more`] : [];
  return [`${heading}:`, ...tests.slice(0, MAX_TESTS).map(describe), ...more].join("\n");
}

/** Empty if there are none. They come early in a build's output, where its end would not show them. */
export function compilerErrors(output: string): string {
  const lines = output.split(/\r?\n/);
  const starts = lines
    .flatMap((line, index) => (COMPILER_ERROR.test(line) ? [index] : []))
    .slice(0, MAX_COMPILER_ERRORS);
  const shown = lines.filter((_, index) => starts.some((start) => start <= index && index < start + LINES_PER_ERROR));
  return shown.length > 0 ? `The compiler says:\n${shown.map(firstLine).join("\n")}` : "";
}

export function endOf(output: string): string {
  const text = output.trim().split(/\r?\n/).map(firstLine).join("\n");
  const end = text.length > MAX_OUTPUT ? text.slice(-MAX_OUTPUT).replace(/^.*\n/, "") : text;
  return end && `The output ends:\n${end}`;
}

/** One line, of those in an output that best say why it failed. Its last is mostly a build tool's summary. */
export function failureLine(output: string): string {
  const lines = output.split(/\r?\n/).flatMap((line) => line.trim() || []);
  const causes = lines.filter((line) => (COMPILER_ERROR.test(line) || CAUSE.test(line)) && !WARNING.test(line));
  const shown = causes.length > 0 ? [...new Set(causes)].slice(0, MAX_CAUSES) : lines.slice(-MAX_CAUSES);
  return shown.map(firstLine).join("; ");
}
