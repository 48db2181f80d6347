/** The program's paths as trees of folders: one for the project and one for each library. */
import type { Unit } from "@dtg/core/kit";

export const INIT = "__init__";
export const STUBS_SUFFIX = "-stubs";
/** By convention these hold a project's packages without being packages. */
export const SOURCE_FOLDER_NAMES: readonly string[] = ["src", "lib"];

export const isIdentifier = (name: string): boolean => /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name);

export class Folder {
  readonly folders = new Map<string, Folder>();
  /** The file of each module, by the module's last name. `__init__` is among them. */
  readonly files = new Map<string, string>();
  readonly depth: number;

  constructor(
    readonly name: string,
    readonly parent?: Folder,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** The file that makes it a regular package. */
  get init(): string | undefined {
    return this.files.get(INIT);
  }

  /** Itself, then the folders that hold it, nearest first. */
  *ancestry(): Generator<Folder> {
    for (let folder: Folder | undefined = this; folder; folder = folder.parent) yield folder;
  }

  *descendants(): Generator<Folder> {
    yield this;
    for (const folder of this.folders.values()) yield* folder.descendants();
  }

  contains(other: Folder): boolean {
    return [...other.ancestry()].includes(this);
  }

  /** Its `src` and `lib`. */
  sourceFolders(): Folder[] {
    return SOURCE_FOLDER_NAMES.flatMap((name) => this.folders.get(name) ?? []);
  }

  /** Whether `name` is a module or a regular package here, as opposed to a mere folder. */
  defines(name: string): boolean {
    return this.files.has(name) || this.folders.get(name)?.init !== undefined;
  }

  /** The folder at that path below this one, made if need be. `pkg-stubs` is laid over `pkg`. */
  descend(names: readonly string[]): Folder {
    let folder: Folder = this;
    for (const written of names) {
      const name = written.endsWith(STUBS_SUFFIX) ? written.slice(0, -STUBS_SUFFIX.length) : written;
      const next = folder.folders.get(name) ?? new Folder(name, folder);
      folder.folders.set(name, next);
      folder = next;
    }
    return folder;
  }
}

/** Where a file lies. */
export interface Place {
  readonly folder: Folder;
  /** The file's name without its suffix. */
  readonly stem: string;
  readonly unit: Unit;
}

/** Enters a unit's file at `path` below `top`. Code takes the place of its stub. */
export function place(top: Folder, path: string, unit: Unit): Place {
  const names = path.split("/");
  const stem = (names.pop() ?? "").replace(/\.py[iw]?$/, "");
  const folder = top.descend(names);
  if (!folder.files.has(stem) || !path.endsWith(".pyi")) folder.files.set(stem, unit.file);
  return { folder, stem, unit };
}

/** Whether `path` is a stub for code that is there too, and so would only repeat that code's functions. */
export function isRedundantStub(path: string, exists: (path: string) => boolean): boolean {
  if (!path.endsWith(".pyi")) return false;
  const code = path.slice(0, -1);
  return exists(code) || exists(code.replace(new RegExp(`${STUBS_SUFFIX}/(?!.*${STUBS_SUFFIX}/)`), "/"));
}
