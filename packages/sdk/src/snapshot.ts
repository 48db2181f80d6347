import { analyse, type Diagnostic, type GraphTables, type Program, type ProgramFile } from "@dtg/core";
import { compareText } from "./diagnostics.ts";
import { discover } from "./discover/discover.ts";
import { LibraryReader } from "./discover/libraries.ts";
import type { Source } from "./discover/read.ts";
import { lowerAll } from "./lower/lower-all.ts";
import type { Lowered } from "./lower/lower-file.ts";
import type { Settings } from "./options.ts";

interface Entry {
  readonly source: Source;
  readonly lowered: Lowered;
}

/** The project's files and the library files that they reach, read and lowered at one time. */
export interface Snapshot {
  readonly rootName: string;
  /** By path. A file that has not changed has the same entry as in the snapshot before. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** What was skipped. */
  readonly diagnostics: readonly Diagnostic[];
}

function programFiles(entries: Iterable<Entry>): ProgramFile[] {
  return [...entries]
    .flatMap(({ source, lowered }) => ("unit" in lowered ? [{ unit: lowered.unit, library: source.library }] : []))
    .sort((a, b) => compareText(a.unit.file, b.unit.file));
}

export function programOf({ rootName, entries }: Pick<Snapshot, "rootName" | "entries">): Program {
  return { rootName, files: programFiles(entries.values()) };
}

/** Files are compared by content, since an edit need not change the size or the time. */
function unchangedEntry(source: Source, previous?: Snapshot): Entry | undefined {
  const entry = previous?.entries.get(source.path);
  if (!entry || entry.source.library !== source.library) return undefined;
  return Buffer.compare(entry.source.bytes, source.bytes) === 0 ? entry : undefined;
}

/** Lowers only the files that differ from those of `previous`. */
export async function takeSnapshot(settings: Settings, signal?: AbortSignal, previous?: Snapshot): Promise<Snapshot> {
  const { jobs, onProgress } = settings;
  signal?.throwIfAborted();
  const { rootName, sources, diagnostics } = discover(settings);
  onProgress({ stage: "discover", done: sources.length, total: sources.length });

  const entries = new Map<string, Entry>();
  const libraries = new LibraryReader(settings.libraries, settings.frontends, sources);
  let done = 0;
  let total = 0;
  const onLowered = () => onProgress({ stage: "lower", done: ++done, total });
  for (let wave = sources; wave.length > 0; ) {
    const stale: Source[] = [];
    for (const source of wave) {
      const entry = unchangedEntry(source, previous);
      if (entry) entries.set(source.path, entry);
      else stale.push(source);
    }
    total += stale.length;
    for (const [source, lowered] of await lowerAll(stale, { jobs, signal, onLowered })) {
      entries.set(source.path, { source, lowered });
    }
    const importers = programFiles(wave.flatMap(({ path }) => entries.get(path) ?? []));
    wave = libraries.reachedFrom(importers, programOf({ rootName, entries }));
  }

  const failures = [...entries.values()].flatMap(({ lowered }) => ("failure" in lowered ? [lowered.failure] : []));
  const skipped = [...diagnostics, ...libraries.diagnostics, ...failures];
  return { rootName, entries, diagnostics: skipped.sort((a, b) => compareText(a.location.file, b.location.file)) };
}

export function analyseSnapshot(snapshot: Snapshot, settings: Settings, signal?: AbortSignal): GraphTables {
  const { frontends, models, onProgress } = settings;
  const onStage = (stage: "link" | "graph") => {
    if (stage === "graph") onProgress({ stage: "link", done: 1, total: 1 });
    onProgress({ stage, done: 0, total: 1 });
    signal?.throwIfAborted();
  };
  const tables = analyse({
    program: programOf(snapshot),
    frontends,
    models,
    diagnostics: snapshot.diagnostics,
    onStage,
  });
  onProgress({ stage: "graph", done: 1, total: 1 });
  return tables;
}
