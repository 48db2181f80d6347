/** Finds a project's configuration. What reads one is imported only if there is one. */
import { lstatSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Diagnostic, DtgError, ModelSet } from "@dtg/core";
import type { CSettings } from "../c-options.ts";
import { fileDiagnostic } from "../diagnostics.ts";
import type { BuildLimits } from "../limits.ts";
import { locate } from "../option-tests.ts";
import type { BuildRequest } from "../options.ts";
import { leadsOutOf } from "../surroundings/folders.ts";

export const CONFIG_NAME = "dtg.config.json";
export const UNTRUSTED = "untrusted-config";
export const HOW_TO_TRUST = "if you trust this file, pass --trust-config (trustConfig in the library)";

/** What a configuration adds to a build, less what it may not. Paths are absolute, with links resolved. */
export interface Config {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly libraries: readonly string[];
  readonly c: CSettings;
  readonly models: readonly ModelSet[];
  readonly limits: BuildLimits;
  /** The `file:` URLs of modules. */
  readonly frontends: readonly string[];
  readonly bridges: readonly string[];
  /** Whether it names frontends that are not loaded. */
  readonly lacksFrontends: boolean;
  /** What was left out. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface ConfigReading {
  readonly config: Config;
  /** By location: the file, and its model files. */
  readonly texts: ReadonlyMap<string, string>;
  /** An error at the place where one of the model sets names its language. */
  languageError?(set: ModelSet, problem: string): DtgError | undefined;
}

/** Where a configuration is, or would be. */
export interface ConfigPlace {
  readonly location: string;
  /** For messages. */
  readonly name: string;
  readonly isNamed: boolean;
  readonly isTrusted: boolean;
  /** The folder that an untrusted file is kept to. */
  readonly root: string;
}

const NO_CONFIG: Config = {
  include: [],
  exclude: [],
  libraries: [],
  c: { includeFolders: [], defines: [], undefines: [] },
  models: [],
  limits: {},
  frontends: [],
  bridges: [],
  lacksFrontends: false,
  diagnostics: [],
};

export function configPlace({ root, config, trustConfig = false }: BuildRequest): ConfigPlace | undefined {
  if (config === false) return undefined;
  const { path, stats } = locate(root, "folder or file");
  const [folder, asGiven] = stats.isDirectory() ? [path, root] : [dirname(path), dirname(root)];
  const shared = { root: folder, isNamed: config !== undefined, isTrusted: trustConfig };
  if (config === undefined) return { ...shared, location: join(folder, CONFIG_NAME), name: join(asGiven, CONFIG_NAME) };
  locate(config, "configuration file");
  return { ...shared, location: join(locate(dirname(resolve(config)), "folder").path, basename(config)), name: config };
}

/** A broken link is there, and reading says what is wrong with it. Discovery reports a folder that cannot be read. */
function isThere(location: string): boolean {
  try {
    return lstatSync(location, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export async function readConfig(place: ConfigPlace | undefined): Promise<ConfigReading> {
  if (!place || (!place.isNamed && !isThere(place.location))) return { config: NO_CONFIG, texts: new Map() };
  if (!place.isNamed && !place.isTrusted && leadsOutOf(place.root, place.location)) {
    const warning = fileDiagnostic(
      "warning",
      UNTRUSTED,
      CONFIG_NAME,
      `links out of the root and was not read; ${HOW_TO_TRUST}`,
    );
    return { config: { ...NO_CONFIG, diagnostics: [warning] }, texts: new Map() };
  }
  const { ConfigReader } = await import("./reader.ts");
  return new ConfigReader(place).read();
}
