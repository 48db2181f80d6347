/** The test runs that a graph holds: those that it read from a file, and those that were added to it since. */

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  applyRecording,
  CodeIndex,
  DtgError,
  type GraphTables,
  mergeRecordings,
  OwnTexts,
  packOverlay,
  type Recording,
  type Run,
  recordRun,
  type Unit,
} from "@dtg/core";
import { pythonConventions } from "@dtg/lang-python";
import { firstLine } from "../diagnostics.ts";
import { lowerFile } from "../lower/lower-file.ts";
import { isRecord } from "../option-tests.ts";
import type { BuildOptions, Settings } from "../options.ts";
import type { Revision } from "../revision.ts";
import { defaultOverlayFile, faultOf, makeFolderFor, readOverlay, reviseOverlay } from "./file.ts";

export interface Overlay {
  /** Where `stored` came from. */
  readonly file?: string;
  readonly stored?: Recording;
  /** The runs that no file has yet. */
  readonly added?: Recording;
}

function merged(...recordings: (Recording | undefined)[]): Recording | undefined {
  const given = recordings.filter((recording) => recording !== undefined);
  return given.length === 0 ? undefined : given.reduce(mergeRecordings);
}

function textsOf({ tables, files }: Revision): OwnTexts {
  return new OwnTexts(new CodeIndex(tables), (path) => {
    const source = files.get(path);
    return source?.frontend.decode(source.bytes);
  });
}

export async function openOverlay(option: BuildOptions["overlay"], settings: Settings): Promise<Overlay> {
  if (!option) return {};
  const file = option === true ? defaultOverlayFile(settings) : option;
  // A cache folder that cannot be entered holds no overlay, and builds do without it.
  const stored = option === true && !existsSync(file) ? undefined : await readOverlay(file);
  if (!stored && option !== true)
    throw new DtgError("input", existsSync(file) ? `the overlay ${file} is empty` : `no such overlay: ${file}`);
  return stored ? { file: resolve(file), stored } : {};
}

/** The revision's own tables if there is nothing to lay over them. */
export async function overlaidTables({ stored, added }: Overlay, revision: Revision): Promise<GraphTables> {
  const recording = merged(stored, added);
  if (!recording) return revision.tables;
  const texts = textsOf(revision);
  const units = new Map<string, Unit | undefined>();
  const unitOf = (path: string): Unit | undefined => {
    if (!units.has(path)) units.set(path, revision.unitOf(path));
    return units.get(path);
  };
  // Few files are asked for, and only the cache can lose one, so lowering is worth another round when it has.
  for (const lowered = new Set<string>(); ; ) {
    const tables = applyRecording(recording, texts, { conventions: pythonConventions, unitOf });
    const lost = [...units].flatMap(([path, unit]) => (unit || lowered.has(path) ? [] : [path]));
    if (lost.length === 0) return tables;
    for (const path of lost) {
      lowered.add(path);
      const source = revision.files.get(path);
      const result = source && (await lowerFile(source, source.frontend, revision.survey.around));
      if (result && "unit" in result) units.set(path, result.unit);
    }
  }
}

export async function withRun(overlay: Overlay, run: Run, revision: Revision, { folder }: Settings): Promise<Overlay> {
  const refusal = (why: string, cause?: unknown) => new DtgError("usage", `addRun takes a run: ${why}`, { cause });
  if (!isRecord(run) || !isRecord(run.files) || !Array.isArray(run.tests) || !isRecord(run.setup))
    throw refusal("an object { files, tests, setup }");
  const hasChanged = (path: string): boolean => {
    const source = revision.files.get(path);
    if (!source) return !existsSync(join(folder, path));
    return createHash("sha256").update(source.bytes).digest("hex") !== run.files[path];
  };
  let recording: Recording;
  try {
    const ran = new Set([run.setup, ...run.tests].flatMap(({ lines }) => Object.keys(lines)));
    recording = recordRun(run, textsOf(revision), new Set([...ran, ...Object.keys(run.files)].filter(hasChanged)));
  } catch (error) {
    throw error instanceof TypeError ? refusal(`this one lacks a part (${firstLine(error)})`, error) : error;
  }
  // What cannot be read back must never be stored.
  const fault = await faultOf(packOverlay(recording));
  if (fault) throw refusal(`in this one, ${fault}`);
  return { ...overlay, added: merged(overlay.added, recording) };
}

/** What another process has stored meanwhile is newer than what was read, and older than what was added. */
export async function saveOverlay(overlay: Overlay, file: string, settings: Settings): Promise<Overlay> {
  const { stored, added } = overlay;
  const all = merged(stored, added);
  if (!all) throw new DtgError("usage", "the graph has no overlay to save: add a run first");
  if (file === defaultOverlayFile(settings)) await makeFolderFor(file);
  const isOwn = resolve(file) === (overlay.file ?? resolve(file));
  await reviseOverlay(file, (present) => (isOwn ? merged(stored, present, added) : merged(present, all)) ?? all);
  return isOwn ? { file: resolve(file), stored: all } : overlay;
}
