import type { SourceFile } from "@dtg/core";
import type { Source } from "../discover/read.ts";
import { isPlugIn } from "../plug-ins/plug-in.ts";
import type { Plan } from "../surroundings/plan.ts";
import type { Lowered } from "./lower-file.ts";

/** Files in shared memory. Threads help themselves, so none waits for a busy main thread to hand out work. */
export interface SharedQueue {
  readonly paths: readonly string[];
  /** For each file, the name of its frontend. */
  readonly languages: readonly string[];
  /** Those among the frontends that a worker must load. */
  readonly plugIns: readonly { readonly name: string; readonly module: string; readonly key?: string }[];
  /** File n lies from offset n to offset n + 1. */
  readonly offsets: readonly number[];
  readonly bytes: Uint8Array;
  /** One cell: the first file that nobody has taken. */
  readonly next: Int32Array;
  readonly plan: Plan;
}

/** What a worker posts for each file. */
export interface Report {
  readonly index: number;
  readonly lowered: Lowered;
}

export function shareFiles(files: readonly Source[], plan: Plan): SharedQueue {
  const offsets = [0];
  for (const [index, file] of files.entries()) offsets.push(offsets[index] + file.bytes.length);
  const bytes = new Uint8Array(new SharedArrayBuffer(offsets[files.length]));
  for (const [index, file] of files.entries()) bytes.set(file.bytes, offsets[index]);
  const next = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const plugIns = [...new Set(files.map(({ frontend }) => frontend))]
    .filter(isPlugIn)
    .flatMap(({ name, origin: { module, key } }) => (module ? [{ name, module, key }] : []));
  const languages = files.map(({ frontend }) => frontend.name);
  return { paths: files.map(({ path }) => path), languages, plugIns, offsets, bytes, next, plan };
}

/** The indices of the files that fall to this thread. */
export function* claims({ next, paths }: SharedQueue): Generator<number> {
  for (let index = Atomics.add(next, 0, 1); index < paths.length; index = Atomics.add(next, 0, 1)) yield index;
}

export function fileAt({ paths, offsets, bytes }: SharedQueue, index: number): SourceFile {
  return { path: paths[index], bytes: bytes.slice(offsets[index], offsets[index + 1]) };
}
