/** Finds marked programs. Every text file is searched, so that a mark cannot hide in one that a build would skip. */
import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { DtgError, type Frontend } from "@dtg/core";
import { compareText, errorCode } from "../diagnostics.ts";
import { readSource } from "../discover/read.ts";
import { frontendFor } from "../frontends.ts";
import { isRecord, isText, listOf, locate } from "../option-tests.ts";
import { settingsWith } from "../options.ts";
import { type Mark, type Marking, marksIn } from "./marks.ts";

export interface Case {
  /** That of its folder or file. */
  readonly name: string;
  /** The absolute path of its folder or file. */
  readonly root: string;
  /** The text of each file that a frontend reads, by its path from the root. */
  readonly files: Readonly<Record<string, string>>;
  readonly marks: readonly Mark[];
}

export interface FindOptions {
  readonly frontends?: readonly Frontend[];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith(".") && name !== "node_modules" && name !== "__pycache__")
      .sort(compareText);
  } catch (error) {
    throw new DtgError("input", `cannot list the folder ${folder} (${errorCode(error)})`);
  }
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** `above` holds the real paths of the enclosing folders, to which a link may lead back. */
function filesUnder(location: string, path: string, above: readonly string[] = []): [path: string, location: string][] {
  if (!isFolder(location)) return [[path || basename(location), location]];
  const real = locate(location, "folder").path;
  if (above.includes(real)) return [];
  return namesIn(location).flatMap((name) =>
    filesUnder(join(location, name), path ? `${path}/${name}` : name, [...above, real]),
  );
}

export function readCase(root: string, frontends: readonly Frontend[]): Pick<Case, "files"> & Marking {
  const files: [path: string, text: string][] = [];
  const marks: Mark[] = [];
  const misspelt: string[] = [];
  for (const [path, location] of filesUnder(root, "")) {
    const bytes = readSource(location, path);
    if (!(bytes instanceof Uint8Array)) continue;
    const frontend = frontendFor(path, frontends);
    const text = frontend ? frontend.decode(bytes) : new TextDecoder().decode(bytes);
    const marking = marksIn(path, text);
    marks.push(...marking.marks);
    // Prose may speak of marks, or show a shell's prompt.
    if (!frontend) continue;
    files.push([path, text]);
    misspelt.push(...marking.misspelt);
  }
  return { files: Object.fromEntries(files), marks, misspelt };
}

/** Each folder in `folder`, and each file there that is a source or has a mark. Throws if there is none. */
export function findCases(folder: string, options: FindOptions = {}): Case[] {
  if (!listOf((one) => isRecord(one) && listOf(isText)(one.suffixes))(options.frontends ?? []))
    throw new DtgError("usage", "findCases loads no module, so its option frontends must be a list of frontends");
  const frontends = [...settingsWith({ root: folder, cache: false }).frontends, ...(options.frontends ?? [])];
  const cases = namesIn(folder).flatMap((name) => {
    const root = resolve(folder, name);
    const { files, marks } = readCase(root, frontends);
    return isFolder(root) || frontendFor(name, frontends) || marks.length > 0 ? [{ name, root, files, marks }] : [];
  });
  if (cases.length === 0) throw new DtgError("input", `there is no case in ${folder}`);
  return cases;
}
