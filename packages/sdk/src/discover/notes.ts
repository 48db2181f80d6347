/** Lets bridges read the files that they want. */
import { join } from "node:path";
import type { Diagnostic, Note } from "@dtg/core";
import type { Settings } from "../options.ts";
import { readSource } from "./read.ts";

/** Compiled code, which is known by its name alone. */
export function isBinary(name: string): boolean {
  return /\.(?:so(?:\.\d+)*|pyd|dll|dylib)$/.test(name);
}

/** Reads a file for every bridge that wants it. `known` is the outcome, if it has been read as a source. */
export function notesOn(
  { bridges, folder }: Settings,
  path: string,
  known: Uint8Array | Diagnostic | undefined,
  diagnostics: Diagnostic[],
): Note[] {
  const readers = bridges.filter((bridge) => bridge.wants?.(path));
  if (readers.length === 0) return [];
  const bytes = known ?? readSource(join(folder, path), path);
  if (!(bytes instanceof Uint8Array)) {
    if (!known) diagnostics.push(bytes);
    return [];
  }
  return readers.flatMap((bridge) => {
    const data = bridge.read?.({ path, bytes });
    return data === undefined ? [] : [{ bridge: bridge.name, path, data }];
  });
}
