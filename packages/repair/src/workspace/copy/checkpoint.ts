/** A state of the copy to come back to, so that no run sees what another left. */
import { chmodSync, mkdirSync, readlinkSync, type Stats, symlinkSync } from "node:fs";
import { join } from "node:path";
import { stampOf, statsOf } from "../paths.ts";
import { copyFile, entriesOf, pacer } from "./files.ts";
import { removeTree } from "./scratch.ts";

const stateOf = (stats: Stats): string => (stats.isDirectory() ? `folder ${stats.mode}` : stampOf(stats));

function copyEntry(from: string, to: string, stats: Stats): void {
  if (stats.isDirectory()) mkdirSync(to, { recursive: true });
  else if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  else if (stats.isFile()) copyFile(from, to, stats);
}

export class Checkpoint {
  /** Each folder comes before what it holds. */
  readonly #states = new Map<string, string>();

  private constructor(
    private readonly folder: string,
    private readonly store: string,
  ) {}

  static async of(folder: string, store: string, signal: AbortSignal): Promise<Checkpoint> {
    const checkpoint = new Checkpoint(folder, store);
    const pace = pacer(signal);
    mkdirSync(store);
    for (const [path, stats] of entriesOf(folder)) {
      await pace();
      copyEntry(join(folder, path), join(store, path), stats);
      checkpoint.#states.set(path, stateOf(stats));
    }
    return checkpoint;
  }

  paths(): string[] {
    return [...this.#states.keys()];
  }

  has(path: string): boolean {
    return this.#states.has(path);
  }

  /** Where the file lies as it was. */
  kept(path: string): string {
    return join(this.store, path);
  }

  /** What has been made, written to or removed since. */
  changes(): string[] {
    const now = new Map([...entriesOf(this.folder)].map(([path, stats]) => [path, stateOf(stats)]));
    const paths = new Set([...this.#states.keys(), ...now.keys()]);
    return [...paths].filter((path) => now.get(path) !== this.#states.get(path));
  }

  restore(): void {
    if (!statsOf(this.folder)?.isDirectory()) removeTree(this.folder);
    mkdirSync(this.folder, { recursive: true });
    chmodSync(this.folder, 0o700);
    const replaced = new Set<string>();
    const isReplaced = (path: string) => replaced.has(path.slice(0, Math.max(0, path.lastIndexOf("/"))));
    for (const path of this.changes()) {
      // What lay beneath a link that stood for a folder is not ours to remove.
      if (!isReplaced(path)) removeTree(join(this.folder, path));
      replaced.add(path);
    }
    for (const path of this.#states.keys()) {
      if (!replaced.has(path) && !isReplaced(path)) continue;
      replaced.add(path);
      const [from, to] = [this.kept(path), join(this.folder, path)];
      const kept = statsOf(from);
      if (kept) copyEntry(from, to, kept);
      const stats = statsOf(to);
      if (stats) this.#states.set(path, stateOf(stats));
      else this.#states.delete(path);
    }
  }
}
