/** Tells of changes in a project's folders. Each is watched by itself, so that ignored trees cost nothing. */
import { type FSWatcher, watch } from "node:fs";
import { dirname, join } from "node:path";
import { DtgError } from "@dtg/core";
import { errorCode } from "./diagnostics.ts";
import type { Settings } from "./options.ts";
import type { Revision } from "./revision.ts";
import { holds } from "./surroundings/folders.ts";

/** An editor's save and a checkout are bursts of events. */
const QUIET_MILLISECONDS = 50;

/** Every folder in which a change could alter the graph. */
export function foldersOf({ survey, files, consulted }: Revision, { folder, libraries }: Settings): Set<string> {
  const inLibraries = [...files.values()].flatMap(({ path, library }) =>
    library === undefined ? [] : libraries.map((one) => dirname(join(one, path.slice(library.length)))),
  );
  const nearIncludes = consulted.map((path) => dirname(join(folder, path)));
  return new Set([folder, join(folder, "build"), ...survey.folders, ...nearIncludes, ...libraries, ...inLibraries]);
}

export class FolderWatch {
  private readonly watchers = new Map<string, FSWatcher>();
  private hasChanged = false;
  private timer?: NodeJS.Timeout;
  private wake = () => {};

  /** Watches these folders and no others. One that is new counts as changed, since it was not watched while it was read. */
  follow(folders: ReadonlySet<string>): void {
    for (const folder of this.watchers.keys()) if (!folders.has(folder)) this.drop(folder);
    for (const folder of folders) if (!this.watchers.has(folder)) this.add(folder);
  }

  /** Resolves once something has changed and then been left alone, or the signal has come. */
  async change(signal: AbortSignal): Promise<void> {
    if (!this.hasChanged && !signal.aborted) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        signal.addEventListener("abort", this.wake);
      });
      signal.removeEventListener("abort", this.wake);
    }
    this.hasChanged = false;
  }

  close(): void {
    clearTimeout(this.timer);
    this.follow(new Set());
  }

  private add(folder: string): void {
    try {
      const watcher = watch(folder, (_, name) => {
        // A folder that is removed and made again is another folder, which must be watched anew.
        if (name) this.dropBelow(join(folder, name));
        this.notice();
      });
      watcher.on("error", () => {
        this.drop(folder);
        this.notice();
      });
      this.watchers.set(folder, watcher);
      this.notice();
    } catch (error) {
      if (["ENOENT", "ENOTDIR", "EACCES"].includes(errorCode(error))) return;
      throw new DtgError("input", `${folder} cannot be watched (${errorCode(error)})`, { cause: error });
    }
  }

  private dropBelow(top: string): void {
    if (!this.watchers.has(top)) return;
    for (const folder of this.watchers.keys()) if (holds(top, folder)) this.drop(folder);
  }

  private drop(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private notice(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.hasChanged = true;
      this.wake();
    }, QUIET_MILLISECONDS);
  }
}
