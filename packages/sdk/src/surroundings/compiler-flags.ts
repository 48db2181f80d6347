/** Picks the preprocessor's flags out of a compiler's command line. Nothing is expanded or run. */
import type { Surroundings } from "@dtg/core";

export type Flags = Pick<Surroundings, "includeFolders" | "defines" | "undefines">;

export const NO_FLAGS: Flags = { includeFolders: [], defines: [], undefines: [] };

/** In the order in which a compiler searches their folders. */
const FOLDER_FLAGS = ["iquote", "I", "isystem", "imsvc", "external:I", "idirafter"];
const FLAG = new RegExp(`^[-/](${FOLDER_FLAGS.join("|")}|D|U)(.*)$`, "s");
const MSVC = /(^|[\\/])(clang-)?cl(\.exe)?$|^--driver-mode=cl$/i;
const WINDOWS_PROGRAM = /^[a-z]:\\|\.exe$/i;

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const MACRO_NAME = new RegExp(`^${NAME}$`, "u");
const DEFINITION = new RegExp(String.raw`^${NAME}(\([^()=\r\n]*\))?(=[^\r\n]*)?$`, "u");

export const isMacroName = (text: string): boolean => MACRO_NAME.test(text);
export const isDefinition = (text: string): boolean => DEFINITION.test(text);
const nameOf = (definition: string): string => definition.split(/[(=]/, 1)[0];

const POSIX_WORD = /(?:[^\s"'\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|["']/gs;
const POSIX_QUOTING = /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/gs;
const WINDOWS_WORD = /(?:\\[\\"]|[^\s"]|"(?:\\[\\"]|[^"])*(?:"|$))+/gs;

/** On Windows a backslash is itself, unless a run of them ends at a quote. */
function windowsWords(command: string): string[] {
  const unquote = (_: string, slashes: string) => "\\".repeat(slashes.length >> 1) + '"'.repeat(slashes.length & 1);
  return (command.match(WINDOWS_WORD) ?? []).map((word) => word.replace(/(\\*)"/g, unquote));
}

function posixWords(command: string): string[] | undefined {
  const words = command.match(POSIX_WORD) ?? [];
  if (words.some((word) => word === '"' || word === "'")) return undefined;
  const unquote = (_: string, escaped?: string, single?: string, double = "") =>
    escaped ?? single ?? double.replace(/\\(["\\$`])/g, "$1");
  return words.map((word) => word.replace(POSIX_QUOTING, unquote));
}

/** The words of a command as its shell would split them, or nothing if a quote is left open. */
export function splitCommand(command: string): string[] | undefined {
  const words = windowsWords(command);
  return WINDOWS_PROGRAM.test(words[0] ?? "") || isMsvc(words) ? words : posixWords(command);
}

/** The compiler may come after a launcher such as ccache. */
function isMsvc(words: readonly string[]): boolean {
  return words.some((word, at) => (at < 2 || word.startsWith("--")) && MSVC.test(word));
}

/** Folders are as written. Of the flags for one macro, the last wins. */
export function flagsIn(words: readonly string[]): Flags {
  // For any other compiler, /Data/a.c is a file.
  const takesSlashes = isMsvc(words);
  const folders = FOLDER_FLAGS.map((): string[] => []);
  const macros = new Map<string, string | undefined>();
  for (let at = 1; at < words.length; at++) {
    const match = takesSlashes || words[at].startsWith("-") ? FLAG.exec(words[at]) : null;
    if (!match) continue;
    const [, flag, glued] = match;
    const value = glued || (words[++at] ?? "");
    if (flag === "D") {
      if (isDefinition(value)) macros.set(nameOf(value), value);
    } else if (flag === "U") {
      if (isMacroName(value)) macros.set(value, undefined);
    } else if (value) {
      folders[FOLDER_FLAGS.indexOf(flag)].push(takesSlashes ? value.replaceAll("\\", "/") : value);
    }
  }
  return { includeFolders: folders.flat(), ...macroLists(macros) };
}

/** The folders of `over` are searched first, and its macros win. No macro is left in both lists. */
export function overlay(base: Flags, over: Flags): Flags {
  const macros = new Map<string, string | undefined>();
  for (const { defines, undefines } of [base, over]) {
    for (const definition of defines) macros.set(nameOf(definition), definition);
    for (const name of undefines) macros.set(name, undefined);
  }
  return { includeFolders: [...new Set([...over.includeFolders, ...base.includeFolders])], ...macroLists(macros) };
}

function macroLists(macros: ReadonlyMap<string, string | undefined>): Pick<Flags, "defines" | "undefines"> {
  return {
    defines: [...macros.values()].filter((definition) => definition !== undefined),
    undefines: [...macros.keys()].filter((name) => macros.get(name) === undefined),
  };
}
