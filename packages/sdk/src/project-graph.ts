import { isDeepStrictEqual } from "node:util";
import { DtgError, Graph, type GraphTables } from "@dtg/core";
import { compareText } from "./diagnostics.ts";
import { type BuildOptions, type Settings, settingsFrom } from "./options.ts";
import { analyseSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";

export interface UpdateOptions {
  readonly signal?: AbortSignal;
}

/** Sorted paths, as the graph gives them. */
export interface UpdateResult {
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
}

function differences({ entries: before }: Snapshot, { entries: after }: Snapshot): UpdateResult {
  const paths = [...new Set([...before.keys(), ...after.keys()])].sort(compareText);
  return {
    added: paths.filter((path) => !before.has(path)),
    changed: paths.filter((path) => before.has(path) && after.has(path) && before.get(path) !== after.get(path)),
    removed: paths.filter((path) => !after.has(path)),
  };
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
    const source = this.#current().entries.get(file)?.source;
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
    const result = differences(before, after);
    const filesDiffer = result.added.length + result.changed.length + result.removed.length > 0;
    if (filesDiffer || !isDeepStrictEqual(before.diagnostics, after.diagnostics)) {
      Graph.replaceTables(this, analyseSnapshot(after, this.#settings, signal));
    }
    this.#snapshot = after;
    return result;
  }
}

/** Builds the graph of a folder or a file. None of its code runs, and nothing is written. */
export async function buildDTG(options: BuildOptions): Promise<ProjectGraph> {
  const settings = settingsFrom(options);
  const snapshot = await takeSnapshot(settings, options.signal);
  return new ProjectGraph(analyseSnapshot(snapshot, settings, options.signal), settings, snapshot);
}
