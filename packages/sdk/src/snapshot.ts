import { analyse, type Diagnostic, type GraphTables, type Program, type ProgramFile } from "@dtg/core";
import { compareText } from "./diagnostics.ts";
import { discover } from "./discover/discover.ts";
import { LibraryReader } from "./discover/libraries.ts";
import type { Source } from "./discover/read.ts";
import { frontendFor, looksAround } from "./frontends.ts";
import { lowerAll } from "./lower/lower-all.ts";
import type { Lowered } from "./lower/lower-file.ts";
import type { Settings } from "./options.ts";
import { Neighbourhood } from "./surroundings/neighbourhood.ts";
import { planSurroundings } from "./surroundings/plan.ts";

interface Entry {
  readonly source: Source;
  readonly lowered: Lowered;
}

/** The project's files and the library files that they reach, read and lowered at one time. */
export interface Snapshot extends Omit<Program, "files"> {
  /** By path. A file has the same entry as in the snapshot before, unless it was lowered again. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** By path: the sources of the entries, and the other files that they include. */
  readonly files: ReadonlyMap<string, Source>;
  /** What was skipped. */
  readonly diagnostics: readonly Diagnostic[];
}

function programFiles(entries: Iterable<Entry>): ProgramFile[] {
  return [...entries]
    .flatMap(({ source, lowered }) => ("unit" in lowered ? [{ unit: lowered.unit, library: source.library }] : []))
    .sort((a, b) => compareText(a.unit.file, b.unit.file));
}

export function programOf({ rootName, entries, notes, binaries }: Omit<Snapshot, "files" | "diagnostics">): Program {
  return { rootName, files: programFiles(entries.values()), notes, binaries };
}

/** Files are compared by content, since an edit need not change the size or the time. */
function unchangedEntry(source: Source, around: Neighbourhood, previous?: Snapshot): Entry | undefined {
  const entry = previous?.entries.get(source.path);
  if (!entry || entry.source.library !== source.library) return undefined;
  if (Buffer.compare(entry.source.bytes, source.bytes) !== 0) return undefined;
  if (!looksAround(source.frontend)) return entry;
  // A failure does not say which files led to it.
  if (!("unit" in entry.lowered)) return undefined;
  const { unit, fingerprint } = entry.lowered;
  return fingerprint === around.fingerprint(around.of(source.path, source.frontend), unit.consulted)
    ? entry
    : undefined;
}

function filesOf(entries: ReadonlyMap<string, Entry>, { reader }: Neighbourhood): Map<string, Source> {
  const files = new Map([...entries].map(([path, { source }]) => [path, source]));
  for (const { source, lowered } of entries.values()) {
    if (!("unit" in lowered)) continue;
    const { included = [], origins } = lowered.unit;
    for (const path of [...included, ...(origins?.files ?? [])]) {
      const bytes = files.has(path) ? undefined : reader.read(path);
      if (bytes) files.set(path, { path, bytes, frontend: source.frontend });
    }
  }
  return files;
}

function embeddedIn(files: readonly ProgramFile[], { bridges, frontends }: Settings): Source[] {
  return files
    .flatMap(({ unit, library }) => (library ? [] : bridges.flatMap((bridge) => bridge.embedded?.(unit) ?? [])))
    .flatMap((file) => {
      const frontend = frontendFor(file.path, frontends);
      return frontend ? [{ ...file, frontend }] : [];
    });
}

/** Lowers only the files that differ from those of `previous`, in themselves or in their surroundings. */
export async function takeSnapshot(settings: Settings, signal?: AbortSignal, previous?: Snapshot): Promise<Snapshot> {
  const { jobs, onProgress } = settings;
  signal?.throwIfAborted();
  const { rootName, sources, notes, binaries, diagnostics } = discover(settings);
  onProgress({ stage: "discover", done: sources.length, total: sources.length });

  const { plan, diagnostics: planning } = planSurroundings(settings, sources);
  const around = new Neighbourhood(plan, sources);
  const entries = new Map<string, Entry>();
  const libraries = new LibraryReader(settings.libraries, settings.frontends, sources);
  let done = 0;
  let total = 0;
  const onLowered = () => onProgress({ stage: "lower", done: ++done, total });
  for (let wave = sources; wave.length > 0; ) {
    const stale: Source[] = [];
    for (const source of wave) {
      const entry = unchangedEntry(source, around, previous);
      if (entry) entries.set(source.path, entry);
      else stale.push(source);
    }
    total += stale.length;
    for (const [source, lowered] of await lowerAll(stale, { around, jobs, signal, onLowered })) {
      entries.set(source.path, { source, lowered });
    }
    const importers = programFiles(wave.flatMap(({ path }) => entries.get(path) ?? []));
    wave = [...libraries.reachedFrom(importers, programOf({ rootName, entries })), ...embeddedIn(importers, settings)];
  }

  const failures = [...entries.values()].flatMap(({ lowered }) => ("failure" in lowered ? [lowered.failure] : []));
  const skipped = [...diagnostics, ...planning, ...libraries.diagnostics, ...failures];
  skipped.sort((a, b) => compareText(a.location.file, b.location.file));
  const compiled = [...binaries, ...libraries.binaries.values()].sort((a, b) => compareText(a.path, b.path));
  return { rootName, entries, notes, binaries: compiled, files: filesOf(entries, around), diagnostics: skipped };
}

export function analyseSnapshot(snapshot: Snapshot, settings: Settings, signal?: AbortSignal): GraphTables {
  const { frontends, bridges, models, onProgress } = settings;
  const onStage = (stage: "link" | "graph") => {
    if (stage === "graph") onProgress({ stage: "link", done: 1, total: 1 });
    onProgress({ stage, done: 0, total: 1 });
    signal?.throwIfAborted();
  };
  const tables = analyse({
    program: programOf(snapshot),
    frontends,
    bridges,
    models,
    diagnostics: snapshot.diagnostics,
    onStage,
  });
  onProgress({ stage: "graph", done: 1, total: 1 });
  return tables;
}
