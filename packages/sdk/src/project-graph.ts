import { DtgError, Graph, type Unit } from "@dtg/core";
import { Cache } from "./cache/cache.ts";
import { compareText } from "./diagnostics.ts";
import { type BuildOptions, type Settings, settingsFrom } from "./options.ts";
import { changedIn, type Revision, revise } from "./revision.ts";
import { programFiles } from "./snapshot.ts";
import { FolderWatch, foldersOf } from "./watch.ts";

export interface UpdateOptions {
  readonly signal?: AbortSignal;
}

/** Sorted paths, as the graph gives them. A file is changed only if its own text is. */
export interface UpdateResult {
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
}

export interface WatchOptions extends UpdateOptions {
  /** Told of an update that failed, after which watching goes on. Without it, the failure is thrown. */
  readonly onError?: (error: DtgError) => void;
}

function differences({ files: before }: Revision, { files: after }: Revision): UpdateResult {
  return {
    added: [...after.keys()].filter((path) => !before.has(path)).sort(compareText),
    changed: changedIn(before, after).sort(compareText),
    removed: [...before.keys()].filter((path) => !after.has(path)).sort(compareText),
  };
}

/** A graph that knows the files it came from. */
export class ProjectGraph extends Graph {
  readonly #settings: Settings;
  readonly #closing = new AbortController();
  #revision?: Revision;
  #lastUpdate: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(settings: Settings, revision: Revision) {
    super(revision.tables);
    this.#settings = settings;
    this.#revision = revision;
  }

  /**
   * Those that it was linked from. A graph that came from the cache may have lost them.
   * @internal
   */
  static unitsOf(graph: ProjectGraph): Unit[] {
    return programFiles(graph.#current().entries()?.values() ?? []).map(({ unit }) => unit);
  }

  /** The folder from which the paths of its files start. */
  get root(): string {
    return this.#settings.folder;
  }

  /** Where its cache is, if it has one. */
  get cacheFolder(): string | undefined {
    return this.#settings.cache?.folder;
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

  /** Updates the graph whenever its files change, and gives each update that altered it. Ends with the signal or `close`. */
  async *watch({ signal, onError }: WatchOptions = {}): AsyncGenerator<UpdateResult, void> {
    const ending = this.#untilClosed(signal);
    const folders = new FolderWatch();
    try {
      for (let before = this.#current(); !ending.aborted; ) {
        folders.follow(foldersOf(this.#current(), this.#settings));
        await folders.change(ending);
        await this.update({ signal: ending }).catch((error: unknown) => {
          if (ending.aborted) return;
          if (!onError || !(error instanceof DtgError)) throw error;
          onError(error);
        });
        if (ending.aborted || this.#current().tables === before.tables) continue;
        const result = differences(before, this.#current());
        before = this.#current();
        yield result;
      }
    } finally {
      folders.close();
    }
  }

  override async close(): Promise<void> {
    this.#closing.abort(new DtgError("closed", "the graph has been closed"));
    await this.#lastUpdate;
    this.#revision = undefined;
    await super.close();
  }

  #current(): Revision {
    if (!this.#revision) throw this.#closing.signal.reason;
    return this.#revision;
  }

  #untilClosed(signal?: AbortSignal): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
  }

  async #refresh(signal?: AbortSignal): Promise<UpdateResult> {
    const settings = this.#settings;
    const before = this.#current();
    const after = await revise({ settings, cache: new Cache(settings), signal: this.#untilClosed(signal) }, before);
    if (after.tables !== before.tables) Graph.replaceTables(this, after.tables);
    this.#revision = after;
    return differences(before, after);
  }
}

/** Builds the graph of a folder or a file. None of its code runs, and nothing is written but the cache. */
export async function buildDTG(options: BuildOptions): Promise<ProjectGraph> {
  const settings = settingsFrom(options);
  return new ProjectGraph(settings, await revise({ settings, cache: new Cache(settings), signal: options.signal }));
}
