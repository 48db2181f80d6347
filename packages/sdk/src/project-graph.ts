import { DtgError, Graph, type GraphTables, type Run, type Unit } from "@dtg/core";
import type { RunOptions } from "@dtg/observe";
import { Cache } from "./cache/cache.ts";
import { configFolders, refreshed, type Setup, setUp } from "./config/setup.ts";
import { compareText } from "./diagnostics.ts";
import { type Observation, observe } from "./observe.ts";
import { isText } from "./option-tests.ts";
import type { BuildRequest } from "./options.ts";
import { defaultOverlayFile } from "./overlay/file.ts";
import { type Overlay, openOverlay, overlaidTables, saveOverlay, withRun } from "./overlay/overlay.ts";
import { type Contents, changedIn, type Revision, revise } from "./revision.ts";
import { programFiles } from "./snapshot.ts";
import { pathFrom } from "./surroundings/folders.ts";
import { FolderWatch, foldersOf } from "./watch.ts";

export interface UpdateOptions {
  readonly signal?: AbortSignal;
}

/** Sorted paths, as the graph gives them. A file is changed only if its own text is. Those of the configuration count. */
export interface UpdateResult {
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
}

export interface WatchOptions extends UpdateOptions {
  /** Told of an update that failed, after which watching goes on. Without it, the failure is thrown. */
  readonly onError?: (error: DtgError) => void;
}

function contentsOf({ files }: Revision, { settings, reading }: Setup): Contents {
  const configFiles = [...reading.texts].map(
    ([location, text]) => [pathFrom(settings.folder, location) ?? location, { bytes: Buffer.from(text) }] as const,
  );
  return new Map<string, { readonly bytes: Uint8Array }>([...files, ...configFiles]);
}

function differences(before: Contents, after: Contents): UpdateResult {
  return {
    added: [...after.keys()].filter((path) => !before.has(path)).sort(compareText),
    changed: changedIn(before, after).sort(compareText),
    removed: [...before.keys()].filter((path) => !after.has(path)).sort(compareText),
  };
}

/** A graph that knows the files it came from. */
export class ProjectGraph extends Graph {
  #setup: Setup;
  readonly #closing = new AbortController();
  #revision?: Revision;
  #overlay: Overlay;
  #lastUpdate: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(setup: Setup, revision: Revision, overlay: Overlay, tables: GraphTables) {
    super(tables);
    this.#overlay = overlay;
    this.#setup = setup;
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
    return this.#setup.settings.folder;
  }

  /** Where its cache is, if it has one. */
  get cacheFolder(): string | undefined {
    return this.#setup.settings.cache?.folder;
  }

  /** The file that its overlay was read from or first saved to, if there is one. */
  get overlayFile(): string | undefined {
    return this.#overlay.file;
  }

  /** The text of one of the graph's files, as it was when the graph was built or last updated. */
  sourceText(file: string): string | undefined {
    const source = this.#current().files.get(file);
    return source?.frontend.decode(source.bytes);
  }

  /** Brings the graph up to date with the files. Updates run in turn; one that fails leaves the graph as it was. */
  update({ signal }: UpdateOptions = {}): Promise<UpdateResult> {
    return this.#inTurn(() => this.#refresh(signal));
  }

  /** Runs tests under the tracer, updates the graph and lays the run over it. It stores nothing: `saveOverlay` does. */
  observe(options: RunOptions): Promise<Observation> {
    return observe(this, options, this.#closing.signal);
  }

  /** Lays a traced run over the graph. Each of its tests replaces any earlier one with the same id. Nothing is written. */
  addRun(run: Run): Promise<void> {
    return this.#inTurn(async () => {
      const overlay = await withRun(this.#overlay, run, this.#current(), this.#setup.settings);
      Graph.replaceTables(this, await overlaidTables(overlay, this.#current()));
      this.#overlay = overlay;
    });
  }

  /** A second graph of the same files, with that run as its only overlay, or with none. This one stays as it is. */
  withOnlyRun(run?: Run): Promise<ProjectGraph> {
    return this.#inTurn(async () => {
      const revision = this.#current();
      const overlay = run === undefined ? {} : await withRun({}, run, revision, this.#setup.settings);
      return new ProjectGraph(this.#setup, revision, overlay, await overlaidTables(overlay, revision));
    });
  }

  /**
   * Merges the overlay into a file, by test id, and gives that file's path. By default it is `overlayFile`, or else the
   * one that `overlay: true` reads.
   */
  saveOverlay(file?: string): Promise<string> {
    return this.#inTurn(async () => {
      this.#current();
      if (file !== undefined && !isText(file)) throw new DtgError("usage", "saveOverlay takes the path of a file");
      const { settings } = this.#setup;
      const target = file ?? this.#overlay.file ?? defaultOverlayFile(settings);
      this.#overlay = await saveOverlay(this.#overlay, target, settings);
      return target;
    });
  }

  /** Updates the graph whenever its files change, and gives each update that altered it. Ends with the signal or `close`. */
  async *watch({ signal, onError }: WatchOptions = {}): AsyncGenerator<UpdateResult, void> {
    const ending = this.#untilClosed(signal);
    const folders = new FolderWatch();
    try {
      for (let before = this.#state(); !ending.aborted; ) {
        folders.follow(new Set([...foldersOf(this.#current(), this.#setup.settings), ...configFolders(this.#setup)]));
        await folders.change(ending);
        await this.update({ signal: ending }).catch((error: unknown) => {
          if (ending.aborted) return;
          if (!onError || !(error instanceof DtgError)) throw error;
          onError(error);
        });
        if (ending.aborted || this.#current().tables === before.tables) continue;
        const result = differences(before.contents, this.#state().contents);
        before = this.#state();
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
    this.#overlay = {};
    await super.close();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#lastUpdate.then(work);
    this.#lastUpdate = done.catch(() => {});
    return done;
  }

  #current(): Revision {
    if (!this.#revision) throw this.#closing.signal.reason;
    return this.#revision;
  }

  #state(): { readonly tables: Revision["tables"]; readonly contents: Contents } {
    return { tables: this.#current().tables, contents: contentsOf(this.#current(), this.#setup) };
  }

  #untilClosed(signal?: AbortSignal): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
  }

  async #refresh(signal?: AbortSignal): Promise<UpdateResult> {
    const before = this.#state();
    const setup = await refreshed(this.#setup);
    const { settings } = setup;
    // Under other settings, the same units may give another graph.
    const previous = settings === this.#setup.settings ? this.#current() : undefined;
    const after = await revise({ settings, cache: new Cache(settings), signal: this.#untilClosed(signal) }, previous);
    if (after.tables !== before.tables) Graph.replaceTables(this, await overlaidTables(this.#overlay, after));
    this.#revision = after;
    this.#setup = setup;
    return differences(before.contents, this.#state().contents);
  }
}

/** Builds the graph of a folder or a file. None of its code runs, and nothing is written but the cache. */
export async function buildDTG(options: BuildRequest): Promise<ProjectGraph> {
  const setup = await setUp(options);
  const { settings } = setup;
  const overlay = await openOverlay(options.overlay, settings);
  const revision = await revise({ settings, cache: new Cache(settings), signal: options.signal });
  return new ProjectGraph(setup, revision, overlay, await overlaidTables(overlay, revision));
}
