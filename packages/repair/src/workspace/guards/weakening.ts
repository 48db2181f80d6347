/** Finds the parts of the tests that lie in files which may otherwise be edited. */
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "smol-toml";
import type { Change } from "../patch/changes.ts";
import { textOf } from "../patch/encoding.ts";
import { isCompiled, isPython } from "../paths.ts";
import { Rejection } from "../rejection.ts";
import { C_MAIN } from "./programs.ts";
import type { TestFiles } from "./test-files.ts";

const TEST_TABLES = [
  "tool.pytest",
  "tool.tox",
  "tool.coverage",
  "tool.hatch.envs",
  "project.entry-points.pytest11",
  "tool.poetry.plugins.pytest11",
];
const TEST_SECTION = /^\[(?:tool:pytest|pytest|tox:|testenv|coverage:|nosetests|aliases|test\])|^pytest11\b/m;
/** An example's source and the output that it expects, which ends at a blank line or with the docstring. */
const DOCTEST = /^[ \t]*(?:r?"""|r?''')?>>> .*(?:\n(?![ \t]*(?:$|"""|'''|>>> )).*)*/gm;
const ENDS_WELL =
  /\b(?:_?exit|_Exit|quick_exit|quit|SystemExit)\s*\(\s*(?:0|None|EXIT_SUCCESS)?\s*\)|\braise SystemExit\s*$/gm;
const SKIPS = /\bpytest\.(?:skip|xfail|exit|importorskip)\b|\bSkipTest\b/g;
const ASSERTION = /\b\w*assert\w*\s*\([^;]*;/gi;
const DISABLES_ASSERT = /^\s*#\s*(?:define\s+(?:NDEBUG|assert)|undef\s+assert)\b/gm;
const REACHES_INTO_RUNNER = /^\s*(?:import|from)\s+(?:_?pytest|unittest|doctest)\b/gm;

function testTables(text: string): unknown {
  const at = (table: unknown, key: string): unknown =>
    table && typeof table === "object" ? Reflect.get(table, key) : undefined;
  try {
    const document = parse(text);
    return TEST_TABLES.map((path) => path.split(".").reduce(at, document));
  } catch {
    return text;
  }
}

const testSections = (text: string): string[] =>
  text
    .split(/^(?=\s*\[)/m)
    .map((section) => section.trim())
    .filter((section) => TEST_SECTION.test(section));

const doctests = (text: string): string[] =>
  (text.match(DOCTEST) ?? []).map((example) =>
    example.replace(/(?<=\S)(?:"""|''')(?:\n.*)?$/s, "").replace(/^[ \t]+/gm, ""),
  );

function whyWeaker(file: string, old: string, now: string, tests: TestFiles): string | undefined {
  const { isJudgedByStatus } = tests;
  const differs = (partOf: (text: string) => unknown) => !isDeepStrictEqual(partOf(old), partOf(now));
  const gains = (pattern: RegExp) => (now.match(pattern) ?? []).length > (old.match(pattern) ?? []).length;
  const name = posix.basename(file).toLowerCase();
  if ((name === "pyproject.toml" && differs(testTables)) || (name === "setup.cfg" && differs(testSections)))
    return "changes the settings of the tests, or breaks the file that holds them";
  if (!isCompiled(file) && differs(doctests)) return "changes a doctest";
  if (isPython(file) && gains(REACHES_INTO_RUNNER) && !old.match(REACHES_INTO_RUNNER))
    return "imports the test runner into the code under test";
  if (isCompiled(file) && gains(DISABLES_ASSERT)) return "turns assertions off";
  const isProgram = isJudgedByStatus && isCompiled(file) && C_MAIN.test(old);
  if (isProgram && old.match(ASSERTION)?.some((assertion) => !now.includes(assertion)))
    return "changes an assertion of a program that may be the test";
  const lost = tests.partsToKeep(file, old).find((part) => !`\n${now}`.includes(`\n${part}`));
  if (lost) return `changes a part of the program that is its test: ${lost.split("\n")[0]}`;
  if (isJudgedByStatus && (gains(ENDS_WELL) || gains(SKIPS)))
    return "ends the program early with success, which its exit status cannot tell from passing";
  return undefined;
}

export function checkNotWeakened({ file, before, after }: Change, tests: TestFiles): void {
  const [old, now] = [before, after].map((bytes) => (bytes ? textOf(bytes).replaceAll("\r\n", "\n") : ""));
  const why = whyWeaker(file, old, now, tests);
  if (why) throw new Rejection("guard", `The edit of ${file} ${why}.\nMend the code, and leave the tests as they are.`);
}
