/** Reads the stacks out of what Python, IPython, pytest, gdb, lldb, valgrind and the sanitisers print. */
import { stripVTControlCharacters } from "node:util";

export interface Frame {
  readonly path: string;
  readonly line: number;
  readonly name?: string;
  /** The line of code that was printed with it. */
  readonly code?: string;
}

/** The innermost frame first. */
export type Stack = readonly Frame[];

const PYTHON = /File "(?<path>[^"]+)", line (?<line>\d+)(?:,? in (?<name>\S+))?/;
const PYTEST = /^(?<path>\S.*?\.pyi?):(?<line>\d+):(?: in (?<name>\S+)| [\w.]*)?$/;
/** With `--tb=line`, all that is printed of a failure. Warnings have the same form, and are no frames. */
const PYTEST_FAILURE = /^(?<path>\S+\.pyi?):(?<line>\d+): (?:(?:[\w.]*(?:Error|Exception)|Failed): |assert )/;
/** IPython heads a frame with its file and function, and marks the line among those below. */
const IPYTHON = /^(?:File )?(?<path>\S.*?\.py)(?::(?<line>\d+),)? in (?:[\w.<>]+\.)?(?<name>[\w<>]+)(?:\(|$)/;
const IPYTHON_MARK = /^-*> +(?<line>\d+) +(?<code>.*)/;
const NATIVE = [
  // gdb and lldb
  /^(?:\* )?(?:frame )?#\d+:? +(?:0x[\da-f]+ (?:in )?)?(?:\S+`)?(?<name>[\w.]+).* at (?<path>.+?):(?<line>\d+)(?::\d+)?(?: \[opt\])?$/,
  // the sanitisers
  /^#\d+ +(?:0x[\da-f]+ in )?(?<name>[\w.]+) (?<path>.+?):(?<line>\d+)(?::\d+)?(?: \(.*\))?$/,
  // valgrind
  /^==\d+== +(?:at|by) 0x[\dA-F]+: (?<name>[\w.]+) \((?<path>.+?):(?<line>\d+)\)$/,
  /^(?<path>\S.*?):(?<line>\d+):\d+: runtime error: /,
];
const STARTS_OUTERMOST_FIRST =
  /Traceback \(most recent call last\)|^The above exception|^During handling of|^_{3,} .+ _{3,}$/;
/** The last is how Python's faulthandler begins. */
const STARTS_INNERMOST_FIRST = /^(?:\* )?(?:frame )?#0\b|^==\d+== +at 0x|\(most recent call first\)/;
/** No frame is longer, and the patterns would be slow on a line of data. */
const LONGEST_LINE = 2000;
/** The marked line comes within this many of its heading. */
const IPYTHON_CONTEXT = 30;

const slashed = (path: string): string => path.replaceAll("\\", "/");

/** In the order printed, which puts a cause before what it led to. */
export function readStacks(text: string): Stack[] {
  const stacks: { frames: Frame[]; isInnermostFirst: boolean }[] = [];
  const lines = linesOf(text);
  for (const [index, line] of lines.entries()) {
    const isInnermostFirst = STARTS_INNERMOST_FIRST.test(line);
    if (isInnermostFirst || STARTS_OUTERMOST_FIRST.test(line)) stacks.push({ frames: [], isInnermostFirst });
    const failure = PYTEST_FAILURE.exec(line)?.groups;
    if (failure) {
      stacks.push({ frames: [{ path: slashed(failure.path), line: Number(failure.line) }], isInnermostFirst: false });
      continue;
    }
    const native = NATIVE.map((pattern) => pattern.exec(line)).find(Boolean);
    const groups = (native ?? PYTHON.exec(line) ?? PYTEST.exec(line))?.groups ?? ipythonFrame(lines, index);
    if (!groups) continue;
    if (stacks.length === 0) stacks.push({ frames: [], isInnermostFirst: Boolean(native) });
    const stack = stacks[stacks.length - 1];
    const next = lines[index + 1] ?? "";
    const hasCode = !stack.isInnermostFirst && groups.name && !PYTHON.test(next) && !PYTEST.test(next);
    const path = slashed(groups.path);
    const code = "code" in groups ? groups.code : hasCode ? next : undefined;
    stack.frames.push({ path, line: Number(groups.line), name: groups.name, code });
  }
  return stacks
    .filter(({ frames }) => frames.length > 0)
    .map(({ frames, isInnermostFirst }) => (isInnermostFirst ? frames : frames.toReversed()));
}

function ipythonFrame(lines: readonly string[], index: number): Record<string, string> | undefined {
  const head = IPYTHON.exec(lines[index])?.groups;
  if (!head) return undefined;
  const below = lines.slice(index + 1, index + IPYTHON_CONTEXT).find((line) => !/^(?:\d+|\(\.\.\.\)|$)/.test(line));
  const mark = IPYTHON_MARK.exec(below ?? "")?.groups;
  return mark ? { ...head, ...mark } : head.line ? { ...head, code: "" } : undefined;
}

/** Without colours and the margins of pytest and of exception groups, and with the frames that gdb wraps joined again. */
function linesOf(text: string): string[] {
  const lines: string[] = [];
  for (const raw of stripVTControlCharacters(text).split(/\r\n?|\n/)) {
    const line = raw
      .slice(0, LONGEST_LINE)
      .replace(/^(?:E\s+|INTERNALERROR>\s*|[\s|]+)/, "")
      .trimEnd();
    const last = lines.at(-1) ?? "";
    const isWrapped =
      /^#\d+ /.test(last) && last.length < LONGEST_LINE && !/:\d+$/.test(last) && /^\s+[^\s#]/.test(raw);
    if (isWrapped) lines[lines.length - 1] = `${last} ${line}`;
    else lines.push(line);
  }
  return lines;
}
