import type { Parser } from "web-tree-sitter";
import type { LinkBridge } from "./bridge.ts";
import type { Unit } from "./ir/unit.ts";
import type { Linker } from "./link/linker.ts";
import type { LinkRules } from "./link/rules.ts";
import type { ModelSet } from "./models/model.ts";

export interface SourceFile {
  /** Relative to the root, with forward slashes. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** A file of the program being linked. */
export interface ProgramFile {
  readonly unit: Unit;
  /** For a file of a library, the start of `unit.file` that stands for the library's folder, ending in a slash. */
  readonly library?: string;
}

/** What a bridge made of a file: JSON data. */
export interface Note {
  readonly bridge: string;
  readonly path: string;
  readonly data: unknown;
}

/** A file of compiled code, which is never opened. */
export interface Binary {
  readonly path: string;
  /** As `ProgramFile.library`. */
  readonly library?: string;
}

/** Everything that is linked together. */
export interface Program {
  /** The name of the root folder, which is part of import names when that folder is itself a package. */
  readonly rootName: string;
  /** Sorted by path. */
  readonly files: readonly ProgramFile[];
  /** Sorted by path. */
  readonly notes?: readonly Note[];
  /** Sorted by path. */
  readonly binaries?: readonly Binary[];
}

/** What lies around a file, for a language in which one file includes others. */
export interface Surroundings {
  /** The project's sources in that language, sorted. */
  readonly paths: readonly string[];
  /** A file by its normalised path from the root, unless it is missing or lies outside the folders that may be read. */
  read(path: string): Uint8Array | undefined;
  /** From the root, in the order in which they are searched. */
  readonly includeFolders: readonly string[];
  /** As a compiler takes them after `-D` and `-U`. */
  readonly defines: readonly string[];
  readonly undefines: readonly string[];
  /** What bridges supply for headers that are not found, by name. */
  readonly headers: Readonly<Record<string, string>>;
}

/** One language. */
export interface Frontend {
  /** The `INTERFACE_VERSION` that it was written against; 1 if absent. */
  readonly interfaceVersion?: number;
  /** The `language` of its files and models. */
  readonly name: string;
  /** Its own version. Nothing that one version cached is used for another. */
  readonly version?: string;
  /** The URL of the module whose default export it is, usually `import.meta.url`. Workers load it from there. */
  readonly module?: string;
  /** With their dots: `.py`. */
  readonly suffixes: readonly string[];
  /** Whole names of further files, such as `Rakefile`. */
  readonly fileNames?: readonly string[];
  /** Its tree-sitter grammar: the path or `file:` URL of a `.wasm` file, or a name from `tree-sitter-wasms`. */
  readonly grammar: string;
  readonly models: ModelSet;
  /** Ways between it and other languages. */
  readonly bridges?: readonly LinkBridge[];
  /** The text of a file, as spans count it. */
  decode(bytes: Uint8Array): string;
  /** Never fails: what cannot be read becomes a diagnostic. The parser is set to this frontend's grammar.
   * Files with like surroundings are given one object, by which work may be shared. */
  lower(source: SourceFile, parser: Parser, surroundings: Surroundings): Unit;
  /**
   * The files of a library folder that a unit's imports need, relative to that folder. `exists` says whether the
   * folder has such a file.
   */
  libraryImports?(file: ProgramFile, program: Program, exists: (path: string) => boolean): string[];
  /** The rules by which this language's units are linked. */
  rules(linker: Linker): LinkRules;
}
