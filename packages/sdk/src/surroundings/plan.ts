/** Settles the flags of each file, and the folders that may be read. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { addTo, type Diagnostic, DtgError, memo } from "@dtg/core";
import { fileDiagnostic } from "../diagnostics.ts";
import type { Source } from "../discover/read.ts";
import type { Settings } from "../options.ts";
import { COMPILE_COMMANDS, type CompileCommand, readCompileCommands } from "./compile-commands.ts";
import { type Flags, NO_FLAGS, overlay } from "./compiler-flags.ts";
import { holds, leadsOutOf, pathFrom } from "./folders.ts";
import type { Reach } from "./include-reader.ts";

const USUAL_DATABASES = [COMPILE_COMMANDS, `build/${COMPILE_COMMANDS}`];

/** Plain data, from which each thread makes the same surroundings. */
export interface Plan {
  readonly reach: Reach;
  /** The sorted sources of each frontend, by its name. */
  readonly paths: ReadonlyMap<string, readonly string[]>;
  /** Those of the C files. Equal flags are one object, and stay so on their way to a worker. */
  readonly flags: ReadonlyMap<string, Flags>;
  readonly headers: Readonly<Record<string, string>>;
}

interface Database {
  readonly commands: readonly CompileCommand[];
  /** How diagnostics name it. */
  readonly path: string;
  readonly problem?: string;
}

function findDatabase({ folder, confine, c: { compileCommands } }: Settings): Database | undefined {
  if (compileCommands === false) return undefined;
  if (compileCommands) {
    const { location, asGiven } = compileCommands;
    const commands = readCompileCommands(location);
    if (typeof commands === "string") throw new DtgError("input", `${asGiven} ${commands}`);
    return { commands, path: pathFrom(folder, location) ?? COMPILE_COMMANDS };
  }
  const path = USUAL_DATABASES.find(
    (path) => existsSync(join(folder, path)) && !(confine && leadsOutOf(folder, join(folder, path))),
  );
  if (path === undefined) return undefined;
  const commands = readCompileCommands(join(folder, path));
  return typeof commands === "string" ? { commands: [], path, problem: `${commands}; not used` } : { commands, path };
}

function realLocation(location: string): string | null {
  try {
    return realpathSync(location);
  } catch {
    return null;
  }
}

/** The first command for each file, by its path from the root, with the folders that exist and may be read. */
function commandsByPath(commands: readonly CompileCommand[], { folder: root, c }: Settings): Map<string, Flags> {
  const realFolders = new Map<string, string | null>();
  const real = (folder: string) => memo(realFolders, folder, () => realLocation(folder));
  // A database that was merely found is part of the analysed tree, which must not widen its own reach.
  const isUsers = c.compileCommands && !c.compileCommands.isConfined;
  const isOpen = (folder: string) => isUsers || [root, ...c.includeFolders].some((open) => holds(open, folder));
  const byPath = new Map<string, Flags>();
  for (const { file, includeFolders, defines, undefines } of commands) {
    const path = pathFrom(root, holds(root, file) ? file : join(real(dirname(file)) ?? dirname(file), basename(file)));
    if (path === undefined || byPath.has(path)) continue;
    const folders = includeFolders.flatMap((folder) => real(folder) ?? []).filter(isOpen);
    byPath.set(path, { includeFolders: folders, defines, undefines });
  }
  return byPath;
}

/** `sources` are sorted by path. */
export function planSurroundings(
  settings: Settings,
  sources: readonly Source[],
): { readonly plan: Plan; readonly diagnostics: readonly Diagnostic[] } {
  const { folder: root, c } = settings;
  const paths = new Map<string, string[]>();
  for (const { path, frontend } of sources) addTo(paths, frontend.name, path);
  const files = paths.get("c") ?? [];
  const database = files.length > 0 || c.compileCommands ? findDatabase(settings) : undefined;
  const commands = commandsByPath(database?.commands ?? [], settings);

  // No command compiles a header, and any of them may include it.
  const everyFolder = [...new Set([...commands.values()].flatMap(({ includeFolders }) => includeFolders))];
  const distinct = new Map<string, Flags>();
  const finish = (own: Flags): Flags => {
    const { includeFolders, ...macros } = overlay(own, c);
    const flags = { includeFolders: includeFolders.flatMap((folder) => pathFrom(root, folder) ?? []), ...macros };
    return memo(distinct, JSON.stringify(flags), () => flags);
  };
  const unlisted = finish({ ...NO_FLAGS, includeFolders: everyFolder });
  const flags = new Map<string, Flags>();
  for (const path of files) {
    const own = commands.get(path);
    flags.set(path, own ? finish(own) : unlisted);
  }

  const diagnostics: Diagnostic[] = [];
  if (database?.problem) {
    diagnostics.push(fileDiagnostic("warning", "bad-compile-commands", database.path, database.problem));
  } else if (database && files.some((path) => path.endsWith(".c")) && !files.some((path) => commands.has(path))) {
    const message = "has no command for any of these sources; it may have been made in another folder";
    diagnostics.push(fileDiagnostic("warning", "unused-compile-commands", database.path, message));
  }
  const folders = [...new Set([...c.includeFolders, ...everyFolder])].filter((folder) => !holds(root, folder));
  return {
    plan: {
      reach: { root, folders },
      paths,
      flags,
      headers: Object.assign({}, ...settings.bridges.map(({ headers }) => headers)),
    },
    diagnostics,
  };
}
