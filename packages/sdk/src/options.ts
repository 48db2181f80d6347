import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { type Bridge, type Diagnostic, DtgError, type Frontend, type LinkBridge, type ModelSet } from "@dtg/core";
import { plugIn } from "@dtg/ffi-bridge";
import { type COptions, type CSettings, cSettingsFrom } from "./c-options.ts";
import { type CacheSettings, cacheSettingsFrom } from "./cache/settings.ts";
import { BUILT_IN_FRONTENDS, bridgesOf } from "./frontends.ts";
import { type BuildLimits, limitsFrom } from "./limits.ts";
import { checkOptions, type Expectation, isRecord, isText, listOf, locate, type Test } from "./option-tests.ts";
import type { Loss } from "./plug-ins/faults.ts";
import { type Loaded, loadPlugIns } from "./plug-ins/load.ts";
import { guarded, isBridge } from "./user-bridges.ts";

export interface Progress {
  readonly stage: "discover" | "lower" | "link" | "graph";
  /** Files in `discover` and `lower`, where `total` grows as imports reach libraries. The other stages go from 0 to 1. */
  readonly done: number;
  readonly total: number;
}

export interface BuildOptions {
  /** A folder, or one file. */
  readonly root: string;
  /** If given, only the files that match. Patterns are written as in a `.gitignore` at the root. */
  readonly include?: readonly string[];
  /** Files and folders to leave out, in the same form. */
  readonly exclude?: readonly string[];
  /** Further source folders, such as a `site-packages`. Only the modules that imports reach are read. */
  readonly libraries?: readonly string[];
  /** Follows no symbolic link that leads out of the root. Libraries and include folders that you name are still read. */
  readonly confine?: boolean;
  /** Languages besides the built-in ones. */
  readonly frontends?: readonly Frontend[];
  /** Ways from Python into other code, besides the built-in ones. */
  readonly bridges?: readonly Bridge[];
  /** Descriptions of code that has no source, besides the built-in ones. */
  readonly models?: readonly ModelSet[];
  /** Include folders and macros for the C preprocessor. */
  readonly c?: COptions;
  /** Bounds on the build. */
  readonly limits?: BuildLimits;
  /** A configuration file, over which these options go. By default, a `dtg.config.json` at the root; with `false`, none. */
  readonly config?: string | false;
  /** Lets the configuration run the modules that it names, and read outside the root. */
  readonly trustConfig?: boolean;
  /** The folder in which units and graphs are kept, by default within the user's cache folder; or `false`. */
  readonly cache?: string | false;
  /** Lays stored test runs over the graph: those in a file, or with `true` those stored for this root, if any are. */
  readonly overlay?: boolean | string;
  /** The most threads to use, the calling one included. By default, one for each core. */
  readonly jobs?: number;
  /** Stops the build, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** What `buildDTG` takes. A frontend or a bridge may also be given as the path, `file:` URL or package name of its module. */
export interface BuildRequest extends Omit<BuildOptions, "frontends" | "bridges"> {
  readonly frontends?: readonly (Frontend | string | URL)[];
  readonly bridges?: readonly (Bridge | string | URL)[];
}

/** Options that have been checked and completed. Paths are absolute, with links resolved. */
export interface Settings {
  readonly root: string;
  /** The root as the user wrote it, for messages. */
  readonly rootAsGiven: string;
  readonly rootIsFile: boolean;
  /** Where the graph's paths start: the root, or its folder if it is a file. */
  readonly folder: string;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly libraries: readonly string[];
  /** The libraries in which no link is followed out of the root. */
  readonly confinedLibraries: readonly string[];
  readonly confine: boolean;
  readonly frontends: readonly Frontend[];
  readonly bridges: readonly LinkBridge[];
  /** The plug-ins, and bridges of plug-ins, that are left out for their faults. */
  readonly losses: readonly Loss[];
  readonly models: readonly ModelSet[];
  readonly c: CSettings;
  readonly limits: BuildLimits;
  /** What was left out of the configuration. */
  readonly diagnostics: readonly Diagnostic[];
  readonly cache?: CacheSettings;
  readonly jobs: number;
  readonly onProgress: (progress: Progress) => void;
}

const isFunction: Test = (value) => typeof value === "function";
const isModelSet: Test = (value) => isRecord(value) && isText(value.language);
const isFrontend: Test = (value) => isText(value) || isRecord(value);

const EXPECTED: Record<keyof BuildOptions, Expectation> = {
  root: ["the path of a folder or a file", isText],
  include: ["a list of patterns", listOf(isText)],
  exclude: ["a list of patterns", listOf(isText)],
  libraries: ["a list of folders", listOf(isText)],
  confine: ["true or false", (value) => typeof value === "boolean"],
  frontends: ["a list of frontends, or of the paths or package names of their modules", listOf(isFrontend)],
  bridges: [
    "a list of bridges { name, connect }, each with both wants and read or with neither, or of their modules",
    listOf((value) => isText(value) || value instanceof URL || isBridge(value)),
  ],
  models: ["a list of model sets { language, functions?, types?, aliases? }", listOf(isModelSet)],
  c: ["an object { includeFolders?, defines?, undefines?, compileCommands? }", isRecord],
  limits: ["an object { fileSizeKiB?, objectsPerValue? }", isRecord],
  config: ["the path of a file, or false", (value) => value === false || isText(value)],
  trustConfig: ["true or false", (value) => typeof value === "boolean"],
  cache: ["a folder or false", (value) => value === false || isText(value)],
  overlay: ["true, false or the path of a file", (value) => typeof value === "boolean" || isText(value)],
  jobs: ["a whole number of at least 1", (value) => Number.isInteger(value) && Number(value) >= 1],
  signal: ["an AbortSignal", (value) => value instanceof AbortSignal],
  onProgress: ["a function", isFunction],
};

export function checkShape(options: unknown): void {
  if (!isRecord(options)) throw new DtgError("usage", 'buildDTG takes options, such as { root: "." }');
  checkOptions(options, EXPECTED);
}

function checkLanguages(frontends: readonly Frontend[], models: readonly ModelSet[]): void {
  const names = frontends.map(({ name }) => name);
  const stray = models.find(({ language }) => !names.includes(language));
  if (stray)
    throw new DtgError("usage", `there are models for ${stray.language}, but the languages are ${names.join(", ")}`);
}

function bridgesWith(frontends: readonly Frontend[], given: readonly Bridge[]): LinkBridge[] {
  const bridges = [...bridgesOf(frontends), ...given.map((bridge) => plugIn(guarded(bridge)))];
  const twin = bridges.find(({ name }, index) => bridges.findIndex((other) => other.name === name) < index);
  if (twin) throw new DtgError("usage", `two bridges are named ${twin.name}`);
  return bridges;
}

export function locateLibrary(library: string): string {
  const { path, stats } = locate(library, "library folder");
  if (!stats.isDirectory()) throw new DtgError("input", `the library ${library} is not a folder`);
  return path;
}

type LoadedOptions = Omit<BuildRequest, "bridges"> & Pick<BuildOptions, "bridges">;

export async function settingsFrom(options: LoadedOptions): Promise<Settings> {
  checkShape(options);
  return settingsWith(options, await loadPlugIns(options.frontends ?? []));
}

/** The plug-ins stand for `options.frontends`. */
export function settingsWith(
  options: LoadedOptions,
  { plugIns, losses }: Loaded = { plugIns: [], losses: [] },
): Settings {
  const frontends = [...BUILT_IN_FRONTENDS, ...plugIns];
  const models = [...(options.models ?? [])];
  // They may be for a language that is left out, whose name is not even known if its module threw.
  if (losses.length === 0) checkLanguages(frontends, models);
  const root = locate(options.root, "folder or file");
  const rootIsFile = !root.stats.isDirectory();
  const folder = rootIsFile ? dirname(root.path) : root.path;
  return {
    root: root.path,
    rootAsGiven: options.root,
    rootIsFile,
    folder,
    include: [...(options.include ?? [])],
    exclude: [...(options.exclude ?? [])],
    libraries: [...new Set(options.libraries?.map(locateLibrary))],
    confinedLibraries: [],
    confine: options.confine ?? false,
    frontends,
    bridges: bridgesWith(frontends, options.bridges ?? []),
    losses,
    models,
    c: cSettingsFrom(options.c ?? {}, folder),
    limits: limitsFrom(options.limits ?? {}),
    diagnostics: [],
    cache: cacheSettingsFrom(options.cache),
    jobs: options.jobs ?? availableParallelism(),
    onProgress: options.onProgress ?? (() => {}),
  };
}
