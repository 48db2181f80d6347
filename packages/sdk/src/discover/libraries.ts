import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { type Binary, type Diagnostic, memo, type Program, type ProgramFile } from "@dtg/core";
import { fileDiagnostic } from "../diagnostics.ts";
import { frontendFor } from "../frontends.ts";
import type { Settings } from "../options.ts";
import { leadsOutOf } from "../surroundings/folders.ts";
import { isBinary } from "./notes.ts";
import { readSource, type Source } from "./read.ts";

class Library {
  private readonly listings = new Map<string, ReadonlySet<string>>();
  private readonly binaries = new Map<string, readonly string[]>();

  constructor(
    readonly folder: string,
    /** Stands for the folder in the graph, so that paths are the same on every machine. */
    readonly prefix: string,
    /** The folder out of which no link is followed, if there is one. */
    private readonly bound?: string,
  ) {}

  escapes(path: string): boolean {
    return this.bound !== undefined && leadsOutOf(this.bound, join(this.folder, path));
  }

  /** Goes by listings: they spare a system call for each guess, and keep the case exact on every file system. */
  has(path: string): boolean {
    return this.namesIn(posix.dirname(path)).has(posix.basename(path));
  }

  /** The binary that stands where this source would: `a/b.abi3.so` for `a/b.py`. */
  binaryFor(path: string): string | undefined {
    const { dir, name } = posix.parse(path);
    const binaries = memo(this.binaries, dir, () => [...this.namesIn(dir || ".")].filter(isBinary).sort());
    const found = binaries.find((binary) => binary.startsWith(`${name}.`));
    return found && posix.join(dir, found);
  }

  private namesIn(folder: string): ReadonlySet<string> {
    return memo(this.listings, folder, () => this.list(folder));
  }

  private list(path: string): ReadonlySet<string> {
    try {
      return new Set(
        (path === "." || this.has(path)) && !this.escapes(path) ? readdirSync(join(this.folder, path)) : [],
      );
    } catch {
      return new Set();
    }
  }
}

/** `.lib1/`, `.lib2/` and so on, padded to sort in order, and lengthened if the project has such a folder. */
function prefixFor(index: number, count: number, project: readonly Source[]): string {
  let name = `.lib${String(index + 1).padStart(String(count).length, "0")}`;
  while (project.some(({ path }) => path.startsWith(`${name}/`))) name += "_";
  return `${name}/`;
}

/** Reads library files as imports reach them, each once. */
export class LibraryReader {
  readonly diagnostics: Diagnostic[] = [];
  /** Those that imports have reached, by path. */
  readonly binaries = new Map<string, Binary>();
  private readonly libraries: readonly Library[];
  private readonly seen = new Set<string>();

  constructor(
    private readonly settings: Settings,
    project: readonly Source[],
  ) {
    const { libraries, confinedLibraries, folder: root } = settings;
    this.libraries = libraries.map((folder, index) => {
      const bound = confinedLibraries.includes(folder) ? root : undefined;
      return new Library(folder, prefixFor(index, libraries.length, project), bound);
    });
  }

  /** The files that `importers` need and that have not been read yet. */
  reachedFrom(importers: readonly ProgramFile[], program: Program): Source[] {
    return this.libraries.flatMap((library, index) => {
      const earlier = this.libraries.slice(0, index);
      const exists = (path: string) => {
        if (earlier.some((other) => other.has(path))) return false;
        if (library.has(path)) return true;
        const binary = library.binaryFor(path);
        if (binary)
          this.binaries.set(library.prefix + binary, { path: library.prefix + binary, library: library.prefix });
        return false;
      };
      return importers
        .flatMap(
          (file) => frontendFor(file.unit.file, this.settings.frontends)?.libraryImports?.(file, program, exists) ?? [],
        )
        .flatMap((path) => this.read(library, path) ?? []);
    });
  }

  private read(library: Library, pathInLibrary: string): Source | undefined {
    const { folder, prefix } = library;
    const path = prefix + pathInLibrary;
    const frontend = frontendFor(path, this.settings.frontends);
    if (!frontend || this.seen.has(path)) return undefined;
    this.seen.add(path);
    const read = library.escapes(pathInLibrary)
      ? fileDiagnostic("warning", "symlink-outside", path, "links out of the root; not followed")
      : readSource(join(folder, pathInLibrary), path, this.settings.limits.fileSizeKiB);
    if (read instanceof Uint8Array) return { path, bytes: read, frontend, library: prefix };
    this.diagnostics.push(read);
    return undefined;
  }
}
