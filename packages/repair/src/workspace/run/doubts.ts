/** Reasons not to believe a run, whatever its tests said. */
import { closeSync, openSync, readSync } from "node:fs";
import { basename, join } from "node:path";
import type { WorkingCopy } from "../copy/working-copy.ts";
import type { TestFiles } from "../guards/test-files.ts";
import type { Change } from "../patch/changes.ts";
import { textOf } from "../patch/encoding.ts";
import { isCompiled, isPython, stampOf, statsOf } from "../paths.ts";
import type { TestResult } from "../types.ts";
import { compilerErrors } from "./feedback.ts";

/** Enough for the header of an object file, a library or a program to show a zero. */
const PROBE_BYTES = 64;
const OBJECT_FILE = /\.(?:o|obj|a|lib|so|dylib|dll|pyd|exe|wasm)$/;
/** Tests also write data among themselves, and a patch may be why they get that far. */
const TEST_CODE = /\.(?:py|pth|[ch]|cc|cpp|sh|ini|cfg|toml|mk|expected|golden)$|makefile$/i;
/** A program's own log may name a file and a line too, but only a compiler knows the column. */
const ERROR_AT_COLUMN = /^(.+?):\d+:\d+: (?:fatal )?error\b/gm;

function isBuildProduct(path: string): boolean {
  const stats = statsOf(path);
  if (!stats?.isFile()) return false;
  if (OBJECT_FILE.test(path)) return true;
  if ((stats.mode & 0o500) !== 0o500) return false;
  const [start, file] = [Buffer.alloc(PROBE_BYTES), openSync(path, "r")];
  const length = readSync(file, start);
  closeSync(file);
  return start.subarray(0, length).includes(0);
}

/** A build may forgive an optional extension, and leave the tests an old one or a fallback. */
export function doesNotCompile(output: string, edited: readonly string[], isAnyErrorNew: boolean): boolean {
  const blamed = [...output.matchAll(ERROR_AT_COLUMN)].map(([, path]) => basename(path));
  const isToBlame = (file: string) =>
    (isAnyErrorNew && compilerErrors(output) !== "") || blamed.includes(basename(file));
  return edited.filter(isCompiled).some(isToBlame);
}

/** An assertion in the source may be the fault, or the only check there is. A person must tell which. */
export function changedAssertion(targets: readonly TestResult[], changes: readonly Change[]): string | undefined {
  for (const { id, failure } of targets) {
    const frame = failure?.message.startsWith("AssertionError") ? failure.frames.at(-1) : undefined;
    const { before, after } = changes.find(({ file }) => file === frame?.file) ?? {};
    if (!frame || !before || !after || textOf(after).includes(textOf(before).split("\n")[frame.line - 1] ?? ""))
      continue;
    return `The patch changes the assertion at which ${id} failed, ${frame.file}:${frame.line}. See that it was wrong.`;
  }
  return undefined;
}

/** Made once a candidate is in the copy, and asked after its run. */
export class Witness {
  readonly #stamps: Map<string, string>;
  readonly #edited: ReadonlyMap<string, Buffer | undefined>;

  constructor(
    private readonly copy: WorkingCopy,
    edited: readonly string[],
  ) {
    this.#stamps = new Map(copy.checkpoint.changes().map((path) => [path, this.#stampOf(path)]));
    this.#edited = new Map(edited.map((file) => [file, copy.current(file)]));
  }

  /** A build may write a Makefile or a generated test again, so long as its text stays. */
  excuseBuild(): void {
    for (const path of this.#written().filter((one) => TEST_CODE.test(one))) {
      const kept = this.copy.kept(path);
      if (kept && this.copy.current(path)?.equals(kept)) this.#stamps.set(path, this.#stampOf(path));
    }
  }

  /** `usual` is what the tests write to with no patch. */
  rewriting(testFiles: TestFiles, usual: ReadonlySet<string>): string | undefined {
    const { copy } = this;
    const test = this.#written().find((path) => {
      const counts = copy.checkpoint.has(path) ? TEST_CODE.test(path) : /(?:^|\/)conftest\.py$/.test(path);
      return counts && !usual.has(path) && testFiles.whyProtected(path) !== undefined;
    });
    if (test) return `The run wrote to ${test}, which belongs to the tests.`;
    const [lost] = [...this.#edited].find(([file, bytes]) => bytes && !copy.current(file)?.equals(bytes)) ?? [];
    return lost && `The run rewrote ${lost}, so the edit was not tested. If it is generated, edit its source.`;
  }

  unbuilt(): string | undefined {
    const source = [...this.#edited.keys()].find(isCompiled);
    if (!source || this.#written().some((path) => isBuildProduct(join(this.copy.folder, path)))) return undefined;
    return `Nothing was compiled after the edit of ${source}, so it was not tested. That takes a build command, or a test command that builds.`;
  }

  /** `usual` are the extension modules that the tests load with no patch. */
  bypassed(usual: readonly string[]): string | undefined {
    const loaded = this.copy.loadedExtensions();
    const lost = usual.find((name) => !loaded.includes(name));
    return (
      lost &&
      `The extension ${lost} no longer loads, so the tests ran without it. It may use a name that is not defined.`
    );
  }

  /** `ran` are the files that the tracer saw. */
  unloaded(ran: Readonly<Record<string, string>>): string | undefined {
    const sources = [...this.#edited.keys()];
    if (!sources.every(isPython) || sources.some((file) => file in ran)) return undefined;
    return `The tests never loaded ${sources.join(", ")} from the copy. They do not use that code, or get it from somewhere else.`;
  }

  #stampOf(path: string): string {
    const stats = statsOf(join(this.copy.folder, path));
    return stats ? stampOf(stats) : "";
  }

  #written(): string[] {
    return this.copy.checkpoint.changes().filter((path) => this.#stamps.get(path) !== this.#stampOf(path));
  }
}
