/** Reads a configuration. It is part of the analysed tree, so unless trusted it runs no code and reads only the root. */
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { compileModel, type Diagnostic, type ModelSet } from "@dtg/core";
import { type COptions, type CSettings, cSettingsFrom } from "../c-options.ts";
import { locate } from "../option-tests.ts";
import { locateLibrary } from "../options.ts";
import { locateModule } from "../plug-ins/modules.ts";
import { holds, leadsOutOf, pathFrom } from "../surroundings/folders.ts";
import { CONFIG_NAME, type ConfigPlace, type ConfigReading, HOW_TO_TRUST, UNTRUSTED } from "./config.ts";
import { JsonFile, type Key, keyText } from "./json-file.ts";
import { configIn, modelsIn } from "./schema.ts";

export class ConfigReader {
  private readonly file: JsonFile;
  private readonly folder: string;
  private readonly texts = new Map<string, string>();
  private readonly origins = new Map<ModelSet, { readonly file: JsonFile; readonly key: Key }>();
  private readonly diagnostics: Diagnostic[] = [];

  constructor(private readonly place: ConfigPlace) {
    this.folder = dirname(place.location);
    this.file = this.open(place.location, place.name);
  }

  read(): ConfigReading {
    const written = configIn(this.file);
    const { include = [], exclude = [], libraries = [], c = {}, models = [], limits = {} } = written;
    const { frontends = [], bridges = [] } = written;
    const config = {
      include,
      exclude,
      limits,
      frontends: this.modules("frontend", frontends),
      bridges: this.modules("bridge", bridges),
      lacksFrontends: frontends.length > 0 && !this.place.isTrusted,
      libraries: libraries.flatMap((path, at) => this.follow(["libraries", at], path, locateLibrary) ?? []),
      c: this.cSettings(c),
      models: models.flatMap((entry, at) => this.models(["models", at], entry)),
      diagnostics: this.diagnostics,
    };
    const languageError = (set: ModelSet, problem: string) => {
      const origin = this.origins.get(set);
      return origin?.file.error([...origin.key, "language"], problem);
    };
    return { config, texts: this.texts, languageError };
  }

  private open(location: string, name: string): JsonFile {
    const file = new JsonFile(location, name);
    this.texts.set(location, file.text);
    return file;
  }

  private withhold(key: Key, what: string): void {
    const { line, column } = this.file.positionOf(key);
    const file = pathFrom(this.place.root, this.place.location) ?? CONFIG_NAME;
    this.diagnostics.push({
      severity: "warning",
      reason: UNTRUSTED,
      message: `${keyText(key)}: ${what}; ${HOW_TO_TRUST}`,
      location: { file, line, column, endLine: line, endColumn: column },
    });
  }

  private modules(kind: "frontend" | "bridge", specifiers: readonly string[]): string[] {
    const key = `${kind}s`;
    if (this.place.isTrusted)
      return specifiers.map((one, at) => this.file.checking([key, at], () => locateModule(one, this.folder, kind)));
    if (specifiers.length > 0) this.withhold([key], `did not load ${specifiers.join(", ")}`);
    return [];
  }

  private mayRead(key: Key, written: string, location: string): boolean {
    const { root, isTrusted } = this.place;
    if (isTrusted || (holds(root, location) && !leadsOutOf(root, location))) return true;
    this.withhold(key, `did not read ${written}, which leads out of the root`);
    return false;
  }

  /** Gives `use` the place that a path names, if that may be read. One file serves Windows and other systems alike. */
  private follow<T>(key: Key, path: string, use: (location: string) => T): T | undefined {
    const location = resolve(this.folder, path.replaceAll("\\", "/"));
    return this.mayRead(key, path, location) ? this.file.checking(key, () => use(location)) : undefined;
  }

  private cSettings({ includeFolders = [], defines, undefines, compileCommands }: COptions): CSettings {
    const settle = (options: COptions) => cSettingsFrom(options, this.place.root);
    const folderAt = (folder: string) => settle({ includeFolders: [folder] }).includeFolders;
    return {
      includeFolders: includeFolders.flatMap(
        (path, at) => this.follow(["c", "includeFolders", at], path, folderAt) ?? [],
      ),
      defines: this.file.checking(["c", "defines"], () => settle({ defines }).defines),
      undefines: this.file.checking(["c", "undefines"], () => settle({ undefines }).undefines),
      compileCommands: typeof compileCommands === "string" ? this.database(compileCommands) : compileCommands,
    };
  }

  private database(path: string): CSettings["compileCommands"] {
    const key = ["c", "compileCommands"];
    const { root, isTrusted } = this.place;
    const found = this.follow(key, path, (compileCommands) => cSettingsFrom({ compileCommands }, root).compileCommands);
    // The path may be that of a folder, in which the database is a link.
    return found && this.mayRead(key, path, found.location) ? { ...found, isConfined: !isTrusted } : undefined;
  }

  private models(key: Key, entry: string | ModelSet): ModelSet[] {
    if (typeof entry !== "string") return [this.modelSet(this.file, key, entry)];
    const location = this.follow(key, entry, (path) => locate(path, "model file").path);
    if (location === undefined) return [];
    const name = isAbsolute(entry) ? entry : join(dirname(this.place.name), relative(this.folder, location));
    const file = this.open(location, name);
    const sets = modelsIn(file);
    return Array.isArray(sets)
      ? sets.map((set, at) => this.modelSet(file, [at], set))
      : [this.modelSet(file, [], sets)];
  }

  /** Linking compiles the flows too, but cannot say where a bad one is written. */
  private modelSet(file: JsonFile, key: Key, set: ModelSet): ModelSet {
    for (const [at, model] of (set.functions ?? []).entries())
      file.checking([...key, "functions", at], () => compileModel(model));
    this.origins.set(set, { file, key });
    return set;
  }
}
