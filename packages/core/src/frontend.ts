import type { Parser } from "web-tree-sitter";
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

/** Everything that is linked together. */
export interface Program {
  /** The name of the root folder, which is part of import names when that folder is itself a package. */
  readonly rootName: string;
  /** Sorted by path. */
  readonly files: readonly ProgramFile[];
}

/** One language. */
export interface Frontend {
  readonly name: string;
  /** With their dots: `.py`. */
  readonly suffixes: readonly string[];
  /** The path of its tree-sitter grammar, a `.wasm` file. */
  readonly grammar: string;
  readonly models: ModelSet;
  /** The text of a file, as spans count it. */
  decode(bytes: Uint8Array): string;
  /** Never fails: what cannot be read becomes a diagnostic. The parser is set to this frontend's grammar. */
  lower(source: SourceFile, parser: Parser): Unit;
  /**
   * The files of a library folder that a unit's imports need, relative to that folder. `exists` says whether the
   * folder has such a file.
   */
  libraryImports?(file: ProgramFile, program: Program, exists: (path: string) => boolean): string[];
  /** The rules by which this language's units are linked. */
  rules(linker: Linker): LinkRules;
}
