/** Suggests tests for an id that names none. It reads the text of test files, and runs nothing. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DtgError, nearest } from "@dtg/core";

/** A suggestion is not worth the walk of a huge tree. */
const MAX_FOLDERS = 2000;
const MAX_SUGGESTIONS = 3;
const TEST_FILE = /^test.*\.py$|_test\.py$/;
const NOT_SOURCE = /^\.|^(node_modules|site-packages|__pycache__)$/;
const DEFINITION = /^([ \t]*)(class|def|async def)\s+([\p{ID_Continue}]+)/gmu;

export const isDotted = (id: string): boolean =>
  /^\p{ID_Continue}+(\.\p{ID_Continue}+)+$/u.test(id) && !id.endsWith(".py");

function orElse<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function testFilesUnder(top: string): string[] {
  const folders = [""];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of orElse(() => readdirSync(join(top, folder), { withFileTypes: true }), [])) {
      if (entry.isFile() && TEST_FILE.test(entry.name)) files.push(folder + entry.name);
      else if (entry.isDirectory() && !NOT_SOURCE.test(entry.name) && folders.length < MAX_FOLDERS)
        folders.push(`${folder}${entry.name}/`);
    }
  }
  return files;
}

export interface Definition {
  /** From the outermost definition around it to its own. */
  readonly names: readonly string[];
  readonly isClass: boolean;
}

export function definitionsIn(file: string): Definition[] {
  let around: { readonly indent: number; readonly name: string }[] = [];
  return [...orElse(() => readFileSync(file, "utf8"), "").matchAll(DEFINITION)].map(([, margin, word, name]) => {
    around = [...around.filter(({ indent }) => indent < margin.length), { indent: margin.length, name }];
    return { names: around.map((one) => one.name), isClass: word === "class" };
  });
}

function idsUnder(cwd: string, dotted: boolean): string[] {
  return testFilesUnder(cwd).flatMap((file) => {
    const [start, separator] = dotted ? [file.slice(0, -".py".length).replaceAll("/", "."), "."] : [file, "::"];
    const tests = definitionsIn(join(cwd, file)).filter(
      ({ names, isClass }) => isClass || names[names.length - 1].startsWith("test"),
    );
    return [start, ...tests.map(({ names }) => [start, ...names].join(separator))];
  });
}

export function unknownTest(id: string, cwd: string, dotted = isDotted(id)): DtgError {
  const wanted = id.replace(/\[.*/s, "");
  const ids = idsUnder(cwd, dotted);
  const separator = dotted ? "." : wanted.endsWith(".py") ? "/" : ":";
  const near = nearest(wanted, ids, separator);
  const [file] = wanted.split("::");
  const beside = ids.filter((other) => other.startsWith(dotted ? wanted.replace(/[^.]*$/, "") : `${file}::`));
  const offered = (some: readonly string[]) => some.slice(0, MAX_SUGGESTIONS).join(" or ");
  const advice =
    near.length > 0
      ? `did you mean ${offered(near)}?`
      : beside.length > 0
        ? `try one such as ${offered(beside)}`
        : "pytest takes FILE::NAME, and unittest MODULE.CLASS.METHOD";
  return new DtgError("no-match", `there is no test '${id}'; ${advice}`);
}
