/** Lays the user's options over the project's configuration. */
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { type Bridge, DtgError, type ModelSet } from "@dtg/core";
import { firstLine } from "../diagnostics.ts";
import { type BuildRequest, checkShape, type Settings, settingsFrom } from "../options.ts";
import { defaultExportOf, locateModule } from "../plug-ins/modules.ts";
import { overlay } from "../surroundings/compiler-flags.ts";
import { isBridge } from "../user-bridges.ts";
import { type ConfigPlace, type ConfigReading, configPlace, readConfig } from "./config.ts";

/** The settings of a build, with what is needed to make them again when the configuration is edited. */
export interface Setup {
  readonly settings: Settings;
  readonly options: BuildRequest;
  readonly place?: ConfigPlace;
  readonly reading: ConfigReading;
}

export async function setUp(options: BuildRequest): Promise<Setup> {
  checkShape(options);
  const place = configPlace(options);
  const reading = await readConfig(place);
  return { options: { ...options }, place, reading, settings: await settle(options, reading) };
}

/** Reads the configuration again. The settings stay the same object unless what it says has changed. */
export async function refreshed(setup: Setup): Promise<Setup> {
  const reading = await readConfig(setup.place);
  if (isDeepStrictEqual(reading.config, setup.reading.config)) return { ...setup, reading };
  const { root, rootAsGiven, cache } = setup.settings;
  const settings = await settle({ ...setup.options, root }, reading);
  return { ...setup, reading, settings: { ...settings, rootAsGiven, cache } };
}

/** Those in which a change could alter the configuration. */
export function configFolders({ place, reading }: Setup): string[] {
  return [...(place ? [place.location] : []), ...reading.texts.keys()].map((location) => dirname(location));
}

async function settle(options: BuildRequest, reading: ConfigReading): Promise<Settings> {
  const { config } = reading;
  const own = await settingsFrom({
    ...options,
    frontends: [...(options.frontends ?? []), ...config.frontends],
    bridges: await bridgesWith(options.bridges, config.bridges),
  });
  const libraries = config.libraries.filter((library) => !own.libraries.includes(library));
  return {
    ...own,
    // Added to the file's, the user's patterns could only widen the choice.
    include: own.include.length > 0 ? own.include : config.include,
    exclude: [...config.exclude, ...own.exclude],
    libraries: [...new Set([...own.libraries, ...libraries])],
    confinedLibraries: options.trustConfig ? [] : libraries,
    models: [...modelsFor(own, reading), ...own.models],
    c: { ...overlay(config.c, own.c), compileCommands: own.c.compileCommands ?? config.c.compileCommands },
    limits: { ...config.limits, ...own.limits },
    diagnostics: config.diagnostics,
  };
}

/** A module that is named twice counts once. */
async function bridgesWith(named: BuildRequest["bridges"] = [], modules: readonly string[]): Promise<Bridge[]> {
  const bridges: Bridge[] = [];
  for (const one of [...named, ...modules]) {
    const isModule = typeof one === "string" || one instanceof URL;
    const bridge = isModule ? await loadBridge(String(one)) : one;
    if (!isModule || !bridges.includes(bridge)) bridges.push(bridge);
  }
  return bridges;
}

async function loadBridge(specifier: string): Promise<Bridge> {
  const module = locateModule(specifier, ".", "bridge");
  try {
    const bridge = await defaultExportOf(module);
    if (isBridge(bridge)) return bridge as Bridge;
    throw new Error("its default export is not { name, connect }, with both wants and read or with neither");
  } catch (cause) {
    throw new DtgError("input", `cannot load the bridge ${fileURLToPath(module)}: ${firstLine(cause)}`, { cause });
  }
}

/** Models for an unknown language are a mistake, unless they may be for a frontend that was not loaded. */
function modelsFor({ frontends, losses }: Settings, { config, languageError }: ConfigReading): ModelSet[] {
  const names = frontends.map(({ name }) => name);
  const stray = config.models.find(({ language }) => !names.includes(language));
  if (stray && !config.lacksFrontends && losses.length === 0) {
    const problem = `there is no language ${stray.language}; the languages are ${names.join(", ")}`;
    throw languageError?.(stray, problem) ?? new DtgError("input", problem);
  }
  return config.models.filter(({ language }) => names.includes(language));
}
