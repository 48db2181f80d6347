/** The option `c`. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { DtgError } from "@dtg/core";
import { checkOptions, type Expectation, isRecord, isText, listOf, locate, type Test } from "./option-tests.ts";
import { COMPILE_COMMANDS } from "./surroundings/compile-commands.ts";
import { type Flags, isDefinition, isMacroName } from "./surroundings/compiler-flags.ts";
import { pathFrom } from "./surroundings/folders.ts";

/** A relative path starts at the current folder or, if nothing is there, at the root. */
export interface COptions {
  /** Searched in order, as after `-I`. An `#include` reads nothing outside these and the root. */
  readonly includeFolders?: readonly string[];
  /** `NAME`, `NAME=text` or `NAME(x)=text`, as after `-D`; or values by name, where `true` is 1 and `false` 0. */
  readonly defines?: readonly string[] | Readonly<Record<string, string | number | boolean>>;
  /** Macros that are known not to be defined, as after `-U`. They win over `defines`. */
  readonly undefines?: readonly string[];
  /** A `compile_commands.json` or its folder. By default, one at the root or in `build/`; with `false`, none. */
  readonly compileCommands?: string | false;
}

/** Paths are absolute, with links resolved. */
export interface CSettings extends Flags {
  readonly compileCommands?: DatabaseSettings | false;
}

interface DatabaseSettings {
  readonly location: string;
  readonly asGiven: string;
  /** Named by the analysed tree and not by the user, so it opens no folder outside the root. */
  readonly isConfined?: boolean;
}

const isValue: Test = (value) => typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
const isValues: Test = (value) => isRecord(value) && !(Symbol.iterator in value) && Object.values(value).every(isValue);

const EXPECTED: Record<keyof COptions, Expectation> = {
  includeFolders: ["a list of folders", listOf(isText)],
  defines: [
    'a list such as ["NDEBUG", "LEVEL=2"], or a record of names and values',
    (value) => listOf(isText)(value) || isValues(value),
  ],
  undefines: ["a list of macro names", listOf(isText)],
  compileCommands: [`the path of a ${COMPILE_COMMANDS}, or false`, (value) => value === false || isText(value)],
};

function definitions(defines: COptions["defines"] = []): string[] {
  if (Array.isArray(defines)) return [...defines];
  return Object.entries(defines).map(
    ([name, value]) => `${name}=${typeof value === "boolean" ? Number(value) : value}`,
  );
}

function locateFrom(root: string, path: string, what: string): ReturnType<typeof locate> {
  const inRoot = resolve(root, path);
  return locate(!existsSync(path) && existsSync(inRoot) ? inRoot : path, what);
}

function locateIncludeFolder(root: string, folder: string): string {
  const { path, stats } = locateFrom(root, folder, "include folder");
  if (!stats.isDirectory()) throw new DtgError("input", `the include folder ${folder} is not a folder`);
  if (!pathFrom(root, path)) throw new DtgError("input", `the include folder ${folder} is not on the root's drive`);
  return path;
}

function locateDatabase(root: string, asGiven: string): CSettings["compileCommands"] {
  const { path, stats } = locateFrom(root, asGiven, "compilation database");
  if (!stats.isDirectory()) return { location: path, asGiven };
  return { location: join(path, COMPILE_COMMANDS), asGiven: join(asGiven, COMPILE_COMMANDS) };
}

export function cSettingsFrom(options: COptions, root: string): CSettings {
  checkOptions(options, EXPECTED, "c.");
  const { includeFolders = [], undefines = [], compileCommands } = options;
  const defines = definitions(options.defines);
  const definition = defines.find((text) => !isDefinition(text));
  if (definition !== undefined) {
    throw new DtgError("usage", `cannot define '${definition}': write NAME, NAME=text or NAME(x)=text, on one line`);
  }
  const name = undefines.find((text) => !isMacroName(text));
  if (name !== undefined) throw new DtgError("usage", `cannot undefine '${name}': it is not the name of a macro`);
  return {
    includeFolders: includeFolders.map((folder) => locateIncludeFolder(root, folder)),
    defines,
    undefines: [...undefines],
    compileCommands: typeof compileCommands === "string" ? locateDatabase(root, compileCommands) : compileCommands,
  };
}
