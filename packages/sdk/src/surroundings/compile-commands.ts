/** Reads a JSON compilation database. */
import { dirname, resolve } from "node:path";
import { readSource } from "../discover/read.ts";
import { isRecord } from "../option-tests.ts";
import { type Flags, flagsIn, splitCommand } from "./compiler-flags.ts";

export const COMPILE_COMMANDS = "compile_commands.json";

/** A kernel's is far larger than any source. Much more would not fit in a string. */
const MAX_DATABASE_MIB = 256;

/** Paths are absolute, with links as written. */
export interface CompileCommand extends Flags {
  readonly file: string;
}

/** The commands, or what is wrong with the file, in words that follow its name. */
export function readCompileCommands(location: string): CompileCommand[] | string {
  const bytes = readSource(location, COMPILE_COMMANDS, MAX_DATABASE_MIB * 1024);
  if (!(bytes instanceof Uint8Array)) return bytes.message;
  let entries: unknown;
  try {
    entries = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return "is not valid JSON";
  }
  if (!Array.isArray(entries)) return "is not a list of commands";
  const commands: CompileCommand[] = [];
  for (const [index, entry] of entries.entries()) {
    const command = commandOf(entry, dirname(location));
    if (typeof command === "string") return `is malformed: entry ${index + 1} ${command}`;
    commands.push(command);
  }
  return commands;
}

function commandOf(entry: unknown, home: string): CompileCommand | string {
  if (!isRecord(entry)) return "is not an object";
  const { file, directory = ".", command } = entry;
  if (typeof file !== "string") return 'has no "file"';
  if (typeof directory !== "string") return 'has a "directory" that is not a string';
  if (entry.arguments === undefined && typeof command !== "string") return 'has neither "arguments" nor "command"';
  const words = entry.arguments ?? splitCommand(String(command));
  if (words === undefined) return 'has a "command" with an unclosed quote';
  if (!Array.isArray(words) || !words.every((word) => typeof word === "string")) {
    return 'has "arguments" that are not a list of strings';
  }
  const flags = flagsIn(words);
  const absolute = (path: string) => resolve(home, directory, path);
  return { ...flags, file: absolute(file), includeFolders: flags.includeFolders.map(absolute) };
}
