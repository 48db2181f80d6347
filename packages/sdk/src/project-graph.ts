import { isDeepStrictEqual } from "node:util";
import { DtgError, Graph, type GraphTables } from "@dtg/core";
import { compareText } from "./diagnostics.ts";
import { type BuildOptions, type Settings, settingsFrom } from "./options.ts";
import { analyseSnapshot, programOf, type Snapshot, takeSnapshot } from "./snapshot.ts";

export interface UpdateOptions {
  readonly signal?: AbortSignal;
}

/** Sorted paths, as the graph gives them. A file is changed only if its own text is. */
export interface UpdateResult {
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
}

function differences({ files: before }: Snapshot, { files: after }: Snapshot): UpdateResult {
  const paths = [...new Set([...before.keys(), ...after.keys()])].sort(compareText);
  const isChanged = (path: string) => {
    const [old, now] = [before.get(path), after.get(path)];
    return old !== undefined && now !== undefined && Buffer.compare(old.bytes, now.bytes) !== 0;
  };
  return {
    added: paths.filter((path) => !before.has(path)),
    changed: paths.filter(isChanged),
    removed: paths.filter((path) => !after.has(path)),
  };
}

function haveSameUnits(before: Snapshot, after: Snapshot): boolean {
  const [old, now] = [programOf(before).files, programOf(after).files];
  return old.length === now.length && old.every(({ unit }, index) => unit === now[index].unit);
}

/** A graph that knows the files it came from. */
export class ProjectGraph extends Graph {
  readonly #settings: Settings;
  readonly #closing = new AbortController();
  #snapshot?: Snapshot;
  #lastUpdate: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(tables: GraphTables, settings: Settings, snapshot: Snapshot) {
    super(tables);
    this.#settings = settings;
    this.#snapshot = snapshot;
  }

  /** The text of one of the graph's files, as it was when the graph was built or last updated. */
  sourceText(file: string): string | undefined {
    const source = this.#current().files.get(file);
    return source?.frontend.decode(source.bytes);
  }

  /** Brings the graph up to date with the files. Updates run in turn; one that fails leaves the graph as it was. */
  update({ signal }: UpdateOptions = {}): Promise<UpdateResult> {
    const update = this.#lastUpdate.then(() => this.#refresh(signal));
    this.#lastUpdate = update.catch(() => {});
    return update;
  }

  override async close(): Promise<void> {
    this.#closing.abort(new DtgError("closed", "the graph has been closed"));
    await this.#lastUpdate;
    this.#snapshot = undefined;
    await super.close();
  }

  #current(): Snapshot {
    if (!this.#snapshot) throw this.#closing.signal.reason;
    return this.#snapshot;
  }

  async #refresh(callerSignal?: AbortSignal): Promise<UpdateResult> {
    const signal = callerSignal ? AbortSignal.any([callerSignal, this.#closing.signal]) : this.#closing.signal;
    const before = this.#current();
    const after = await takeSnapshot(this.#settings, signal, before);
    const facts = ({ notes, binaries, diagnostics }: Snapshot) => [notes, binaries, diagnostics];
    if (!haveSameUnits(before, after) || !isDeepStrictEqual(facts(before), facts(after))) {
      Graph.replaceTables(this, analyseSnapshot(after, this.#settings, signal));
    }
    this.#snapshot = after;
    return differences(before, after);
  }
}

/** Builds the graph of a folder or a file. None of its code runs, and nothing is written. */
export async function buildDTG(options: BuildOptions): Promise<ProjectGraph> {
  const settings = settingsFrom(options);
  const snapshot = await takeSnapshot(settings, options.signal);
  return new ProjectGraph(analyseSnapshot(snapshot, settings, options.signal), settings, snapshot);
}
