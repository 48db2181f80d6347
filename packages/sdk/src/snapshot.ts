/** Lowers a surveyed project, and the library files that it reaches. */
import type { Frontend, Program, ProgramFile, SourceFile } from "@dtg/core";
import type { Cache } from "./cache/cache.ts";
import { byFile, compareText } from "./diagnostics.ts";
import { LibraryReader } from "./discover/libraries.ts";
import type { Source } from "./discover/read.ts";
import { frontendFor, looksAround } from "./frontends.ts";
import { lowerAll } from "./lower/lower-all.ts";
import type { Lowered } from "./lower/lower-file.ts";
import type { Settings } from "./options.ts";
import { nothingLeft } from "./plug-ins/faults.ts";
import { isPlugIn } from "./plug-ins/plug-in.ts";
import type { Neighbourhood } from "./surroundings/neighbourhood.ts";
import type { Survey } from "./survey.ts";

export interface Entry {
  readonly source: Source;
  readonly lowered: Lowered;
}

/** By path. */
export type Entries = ReadonlyMap<string, Entry>;

/** Its `sources` and `binaries` include those of libraries. */
export interface Snapshot extends Survey {
  /** A file has the same entry as it had before, unless it was lowered again. */
  readonly entries: Entries;
  /** The code that was found within other files. */
  readonly embedded: readonly Source[];
}

export interface Job {
  readonly settings: Settings;
  readonly cache: Cache;
  readonly signal?: AbortSignal;
  /** What earlier attempts at this build have lowered, by path. */
  readonly lowered?: Map<string, Entry>;
}

export function programFiles(entries: Iterable<Entry>): ProgramFile[] {
  return [...entries]
    .flatMap(({ source, lowered }) => ("unit" in lowered ? [{ unit: lowered.unit, library: source.library }] : []))
    .sort((a, b) => compareText(a.unit.file, b.unit.file));
}

export function programOf({ rootName, entries, notes, binaries }: Snapshot): Program {
  return { rootName, files: programFiles(entries.values()), notes, binaries };
}

function fitsSurroundings({ source, lowered }: Entry, around: Neighbourhood): boolean {
  if (!looksAround(source.frontend)) return true;
  // A failure does not say which files led to it.
  if (!("unit" in lowered)) return false;
  return lowered.fingerprint === around.fingerprint(around.of(source.path, source.frontend), lowered.unit.consulted);
}

/** Files are compared by content, since an edit need not change the size or the time. */
function knownEntry(source: Source, around: Neighbourhood, cache: Cache, previous?: Entry): Entry | undefined {
  const isSame =
    previous?.source.frontend === source.frontend &&
    previous.source.library === source.library &&
    !Buffer.compare(previous.source.bytes, source.bytes);
  if (isSame && fitsSurroundings(previous, around)) return previous;
  const lowered = cache.readUnit(source);
  return lowered && fitsSurroundings({ source, lowered }, around) ? { source, lowered } : undefined;
}

/** Those of the files that some frontend reads. */
export function asSources(files: readonly SourceFile[], frontends: readonly Frontend[]): Source[] {
  return files.flatMap((file) => {
    const frontend = frontendFor(file.path, frontends);
    return frontend ? [{ ...file, frontend }] : [];
  });
}

function embeddedIn(files: readonly ProgramFile[], { bridges, frontends }: Settings): Source[] {
  const embedded = files.flatMap(({ unit, library }) =>
    library ? [] : bridges.flatMap((bridge) => bridge.embedded?.(unit) ?? []),
  );
  return asSources(embedded, frontends);
}

/** Lowers only the files that neither `previous` nor the cache has as they are now, in themselves and in their surroundings. */
export async function takeSnapshot(survey: Survey, job: Job, previous?: Entries): Promise<Snapshot> {
  const { settings, cache, signal } = job;
  const { rootName, around } = survey;
  const entries = new Map<string, Entry>();
  const libraries = new LibraryReader(settings, survey.sources);
  const sources = [...survey.sources];
  const embedded: Source[] = [];
  let [done, total] = [0, 0];
  const onLowered = (source: Source, lowered: Lowered) => {
    const entry = { source, lowered };
    entries.set(source.path, entry);
    job.lowered?.set(source.path, entry);
    if ("unit" in lowered) cache.writeUnit(source, lowered);
    settings.onProgress({ stage: "lower", done: ++done, total });
  };
  for (let wave = survey.sources; wave.length > 0; ) {
    const stale = wave.filter((source) => {
      const entry = knownEntry(source, around, cache, job.lowered?.get(source.path) ?? previous?.get(source.path));
      if (entry) entries.set(source.path, entry);
      return !entry;
    });
    total += stale.length;
    await lowerAll(stale, { around, jobs: settings.jobs, signal, onLowered });
    const importers = programFiles(wave.flatMap(({ path }) => entries.get(path) ?? []));
    const reached = libraries.reachedFrom(importers, { rootName, files: programFiles(entries.values()) });
    const within = embeddedIn(importers, settings);
    sources.push(...reached);
    embedded.push(...within);
    wave = [...reached, ...within];
  }

  const failures = [...entries.values()].flatMap(({ lowered }) => ("failure" in lowered ? [lowered.failure] : []));
  const isLost = ({ source, lowered }: Entry) => "failure" in lowered && isPlugIn(source.frontend);
  if ([...entries.values()].every(isLost))
    throw nothingLeft([...settings.losses.map(({ diagnostic }) => diagnostic), byFile(failures)[0]]);
  const diagnostics = byFile([...survey.diagnostics, ...libraries.diagnostics, ...failures]);
  const binaries = [...survey.binaries, ...libraries.binaries.values()].sort((a, b) => compareText(a.path, b.path));
  return { ...survey, sources, binaries, diagnostics, entries, embedded };
}
