/** Gets a project's graph by the cheapest way: from the cache, by moving the one before, or by linking. */
import { isDeepStrictEqual } from "node:util";
import { type GraphTables, relocate, restoreTables, storeTables, type Unit } from "@dtg/core";
import { Cache, type StoredGraph } from "./cache/cache.ts";
import type { Source } from "./discover/read.ts";
import { looksAround } from "./frontends.ts";
import { link } from "./link.ts";
import type { LoweredUnit } from "./lower/lower-file.ts";
import { isolatingFaults } from "./plug-ins/isolate.ts";
import {
  asSources,
  type Entries,
  type Entry,
  type Job,
  programFiles,
  type Snapshot,
  takeSnapshot,
} from "./snapshot.ts";
import { type Survey, surveyProject } from "./survey.ts";

/** A graph, with what it was made from. */
export interface Revision {
  readonly tables: GraphTables;
  readonly survey: Survey;
  /** By path: the sources, and the other files that they include. */
  readonly files: ReadonlyMap<string, Source>;
  /** Every path that lowering tried to read. */
  readonly consulted: readonly string[];
  /** Those of a stored graph are read only for an update, and the cache may have lost some by then. */
  entries(): Entries | undefined;
  /** That of one source, without reading the others. */
  unitOf(path: string): Unit | undefined;
}

/** Every revision starts with all the plug-ins, since an edit may have removed what one of them failed on. */
export function revise(job: Job, previous?: Revision): Promise<Revision> {
  const lowered = new Map<string, Entry>();
  return isolatingFaults(job.settings, (settings) => {
    const cache = settings === job.settings ? job.cache : new Cache(settings);
    return attempt({ ...job, settings, cache, lowered }, previous);
  });
}

async function attempt(job: Job, previous?: Revision): Promise<Revision> {
  const { settings, cache, signal } = job;
  signal?.throwIfAborted();
  const survey = surveyProject(settings);
  // Which library files belong to the graph is known only from the units.
  const looksUpFirst = !previous && settings.libraries.length === 0;
  const stored = looksUpFirst ? cache.readGraph(survey) : undefined;
  if (stored) return opened(stored, survey, job);
  try {
    const before = previous?.entries();
    const snapshot = await takeSnapshot(survey, job, before);
    const contents = contentsOf(snapshot);
    const moved = previous && before && withoutLinking(previous, before, snapshot, contents.files);
    if (previous && moved === previous.tables) return { ...contents, tables: moved };
    const known = moved || looksUpFirst ? undefined : cache.readGraph(snapshot);
    if (known) return { ...contents, tables: restoreTables(known.tables) };
    const revision = { ...contents, tables: moved ?? (await link(snapshot, job)) };
    // A frontend may have failed for want of memory, and do better next time.
    const hasFailed = [...snapshot.entries.values()].some(({ lowered }) => "failure" in lowered);
    if (!hasFailed) cache.writeGraph(snapshot, () => toStore(revision, snapshot));
    return revision;
  } finally {
    cache.trim();
  }
}

export type Contents = ReadonlyMap<string, Pick<Source, "bytes">>;

/** The paths that both have, with different bytes. */
export function changedIn(before: Contents, after: Contents): string[] {
  return [...after]
    .filter(([path, { bytes }]) => Buffer.compare(before.get(path)?.bytes ?? bytes, bytes) !== 0)
    .map(([path]) => path);
}

const unitsOf = (entries: Entries): Unit[] => programFiles(entries.values()).map(({ unit }) => unit);

function withoutLinking(
  previous: Revision,
  entries: Entries,
  snapshot: Snapshot,
  files: Revision["files"],
): GraphTables | undefined {
  const { tables, survey } = previous;
  const facts = ({ notes, binaries, diagnostics }: Survey) => [notes, binaries, diagnostics];
  if (!isDeepStrictEqual(facts(survey), facts(snapshot))) return undefined;
  const [before, after] = [unitsOf(entries), unitsOf(snapshot.entries)];
  const isUnchanged = before.length === after.length && before.every((unit, at) => unit === after[at]);
  return isUnchanged ? tables : relocate(tables, before, after, new Set(changedIn(previous.files, files)));
}

function contentsOf(snapshot: Snapshot): Omit<Revision, "tables"> {
  const { entries, around } = snapshot;
  const files = new Map([...snapshot.sources, ...snapshot.embedded].map((source) => [source.path, source]));
  const consulted = new Set<string>();
  for (const { source, lowered } of entries.values()) {
    if (!("unit" in lowered)) continue;
    const { included = [], origins } = lowered.unit;
    for (const path of lowered.unit.consulted ?? []) consulted.add(path);
    for (const path of [...included, ...(origins?.files ?? [])]) {
      const bytes = files.has(path) ? undefined : around.reader.read(path);
      if (bytes) files.set(path, { path, bytes, frontend: source.frontend });
    }
  }
  const unitOf = (path: string): Unit | undefined => {
    const lowered = entries.get(path)?.lowered;
    return lowered && "unit" in lowered ? lowered.unit : undefined;
  };
  return { survey: snapshot, files, consulted: [...consulted], entries: () => entries, unitOf };
}

function toStore({ tables, files, consulted }: Revision, snapshot: Snapshot): StoredGraph {
  const { entries, around, embedded } = snapshot;
  return {
    tables: storeTables(tables),
    fingerprints: new Map(
      [...entries].map(([path, { lowered }]) => [path, "unit" in lowered ? lowered.fingerprint : ""]),
    ),
    consulted,
    consultedFingerprint: around.reader.fingerprint(consulted),
    included: [...files].flatMap(([path, { frontend }]) => (entries.has(path) ? [] : [[path, frontend.name] as const])),
    embedded: embedded.map(({ path, bytes }) => ({ path, bytes })),
  };
}

function opened(stored: StoredGraph, survey: Survey, { settings: { frontends }, cache }: Job): Revision {
  const embedded = asSources(stored.embedded, frontends);
  const included = stored.included.flatMap(([path, language]) => {
    const [bytes, frontend] = [survey.around.reader.read(path), frontends.find(({ name }) => name === language)];
    return bytes && frontend ? [{ path, bytes, frontend }] : [];
  });
  const sources = [...survey.sources, ...embedded];
  const { fingerprints } = stored;
  const read = (source: Source): LoweredUnit | undefined => {
    const lowered = cache.readUnit(source);
    return looksAround(source.frontend) && lowered?.fingerprint !== fingerprints.get(source.path) ? undefined : lowered;
  };
  const entries = (): Entries | undefined => {
    const found = new Map<string, Entry>();
    for (const source of sources) {
      const lowered = read(source);
      if (!lowered) return undefined;
      found.set(source.path, { source, lowered });
    }
    return found;
  };
  const files = new Map([...sources, ...included].map((source) => [source.path, source]));
  const unitOf = (path: string): Unit | undefined => {
    const source = files.get(path);
    return source && read(source)?.unit;
  };
  return { tables: restoreTables(stored.tables), survey, files, consulted: stored.consulted, entries, unitOf };
}
