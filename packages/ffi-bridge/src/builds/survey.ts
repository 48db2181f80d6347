/** What the files that are no sources say of a project's compiled code. */
import { posix } from "node:path";
import { memo, type Program, type SourceFile } from "@dtg/core/kit";
import { readCMake } from "./cmake.ts";
import { readMakefile } from "./make.ts";
import { type Marker, markersIn, mayHoldMarkers } from "./markers.ts";
import { readMeson } from "./meson.ts";
import { readPyproject } from "./pyproject.ts";
import { targetsInScript } from "./setup-script.ts";
import type { BuildFile, Target } from "./target.ts";

/** The bridge under whose name these files are read. */
export const SURVEYOR = "boundaries";

export interface Survey extends BuildFile {
  readonly markers?: readonly Marker[];
}

const READERS = new Map<string, (file: string, text: string) => BuildFile>([
  ["pyproject.toml", readPyproject],
  ["meson.build", readMeson],
  ["CMakeLists.txt", readCMake],
  ["Makefile", readMakefile],
]);

export function isSurveyed(path: string): boolean {
  return READERS.has(posix.basename(path)) || mayHoldMarkers(path);
}

/** Nothing if the file says nothing, so that an edit of it needs no update. */
export function survey({ path, bytes }: SourceFile): Survey | undefined {
  const read = READERS.get(posix.basename(path));
  const found: Survey = read?.(path, new TextDecoder().decode(bytes)) ?? {
    targets: [],
    markers: markersIn(path, bytes),
  };
  return found.targets.length > 0 || found.markers?.length || found.problem ? found : undefined;
}

export function surveysOf({ notes = [] }: Program): { path: string; data: Survey }[] {
  return notes.filter(({ bridge }) => bridge === SURVEYOR).map(({ path, data }) => ({ path, data: data as Survey }));
}

const targets = new WeakMap<Program, readonly Target[]>();

export function targetsOf(program: Program): readonly Target[] {
  return memo(targets, program, () => [
    ...program.files.flatMap(({ unit, library }) => (library ? [] : targetsInScript(unit))),
    ...surveysOf(program).flatMap(({ data }) => data.targets),
  ]);
}
