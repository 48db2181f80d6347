/** The scratch copy of the user's tree, in which candidates are written and run. */
import { chmodSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Change } from "../patch/changes.ts";
import { isCompiled, stampOf, statsOf } from "../paths.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { Copied } from "./copy-tree.ts";
import type { Relocation } from "./relocation.ts";
import { removeTree, type Scratch } from "./scratch.ts";

const TRANSLATION_UNIT = /\.(?:c|cc|cpp|cxx|pyx)$/i;
/** The clock of a file system lags by up to a tick of the kernel's. */
const TICK_MS = 20;

export class WorkingCopy {
  readonly root: string;
  readonly folder: string;
  /** Some builds compare whole seconds, so an edit must not share its second with anything that was built. */
  readonly #earliestEdit = Math.ceil(Date.now() / 1000) * 1000 + TICK_MS;

  constructor(
    private readonly scratch: Scratch,
    readonly relocation: Relocation,
    private readonly copied: Copied,
    readonly checkpoint: Checkpoint,
  ) {
    this.root = relocation.root;
    this.folder = relocation.copy;
  }

  /** The user's file as it was when it was copied. */
  original(file: string): Buffer | undefined {
    const stamp = this.copied.stamps.get(file);
    if (stamp === undefined) return undefined;
    const stats = statsOf(join(this.root, file));
    if (stats && stampOf(stats) === stamp) return readFileSync(join(this.root, file));
    return this.copied.relocated.get(file) ?? this.kept(file);
  }

  /** The file as each run finds it. */
  kept(file: string): Buffer | undefined {
    return statsOf(this.checkpoint.kept(file))?.isFile() ? readFileSync(this.checkpoint.kept(file)) : undefined;
  }

  current(file: string): Buffer | undefined {
    return statsOf(join(this.folder, file))?.isFile() ? readFileSync(join(this.folder, file)) : undefined;
  }

  /** The extension modules that have been loaded from the copy since it was reset. */
  loadedExtensions(): string[] {
    const log = this.scratch.extensionLog;
    return statsOf(log) ? readFileSync(log, "utf8").split("\n").filter(Boolean) : [];
  }

  /** Brings the copy to the checkpoint with just these changes. */
  async reset(changes: readonly Change[] = []): Promise<void> {
    this.checkpoint.restore();
    removeTree(this.scratch.extensionLog);
    removeTree(this.scratch.temporary);
    mkdirSync(this.scratch.temporary);
    if (changes.length === 0) return;
    await sleep(Math.max(0, this.#earliestEdit - Date.now()));
    for (const { file, after } of changes) {
      const path = join(this.folder, file);
      const mode = statsOf(path)?.mode;
      mkdirSync(dirname(path), { recursive: true });
      removeTree(path);
      writeFileSync(path, this.copied.relocated.has(file) ? this.relocation.toCopy(after.toString()) : after);
      if (mode !== undefined) chmodSync(path, mode);
    }
  }

  /** Few builds know what each source includes. So if an included file is edited, all sources count as new. */
  outdateIncluders(edited: readonly string[]): void {
    const compiled = edited.filter(isCompiled);
    if (compiled.length === 0) return;
    const sources = this.checkpoint
      .paths()
      .filter((path) => isCompiled(path) && statsOf(join(this.folder, path))?.isFile());
    const isIncluded = (file: string) =>
      !TRANSLATION_UNIT.test(file) || sources.some((source) => this.current(source)?.includes(`${basename(file)}"`));
    if (!compiled.some(isIncluded)) return;
    const now = new Date();
    for (const source of sources) if (TRANSLATION_UNIT.test(source)) utimesSync(join(this.folder, source), now, now);
  }
}
