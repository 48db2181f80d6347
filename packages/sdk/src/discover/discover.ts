import { basename, join } from "node:path";
import { type Binary, type Diagnostic, DtgError, type Note } from "@dtg/core";
import { isRedundantStub } from "@dtg/lang-python";
import { compareText, fileDiagnostic } from "../diagnostics.ts";
import { frontendFor } from "../frontends.ts";
import type { Settings } from "../options.ts";
import { nothingLeft } from "../plug-ins/faults.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { notesOn } from "./notes.ts";
import { readSource, type Source } from "./read.ts";
import { type Listing, walk } from "./walk.ts";

export interface Discovery {
  readonly rootName: string;
  /** Sorted by path, and never empty. */
  readonly sources: readonly Source[];
  readonly notes: readonly Note[];
  readonly binaries: readonly Binary[];
  /** Absolute: those that were searched. */
  readonly folders: readonly string[];
  /** What was skipped. */
  readonly diagnostics: readonly Diagnostic[];
}

function list(settings: Settings): Listing {
  if (settings.rootIsFile)
    return { paths: [basename(settings.root)], wanted: [], binaries: [], folders: [], diagnostics: [] };
  const enclosing = IgnoreRules.enclosing(settings.root);
  const listing = walk(settings, enclosing);
  // A pattern such as `vendor/*` spares the root itself but hides all that is in it.
  return listing.paths.length === 0 && enclosing !== IgnoreRules.NONE ? walk(settings, IgnoreRules.NONE) : listing;
}

function noSources(settings: Settings, diagnostics: readonly Diagnostic[]): DtgError {
  const { rootAsGiven, rootIsFile, frontends, include, exclude } = settings;
  const suffixes = frontends.flatMap((frontend) => [...frontend.suffixes, ...(frontend.fileNames ?? [])]).join(", ");
  const skipped = diagnostics.find(({ severity }) => severity !== "info");
  const withheld = settings.diagnostics
    .slice(0, 1)
    .map(({ location, message }) => `; ${location.file}: ${message}`)
    .join("");
  if (rootIsFile)
    return new DtgError(
      "input",
      `${rootAsGiven} ${skipped?.message ?? `is not a source file (${suffixes})${withheld}`}`,
    );
  const filtered = include.length + exclude.length > 0 ? " that include and exclude let through" : "";
  const hint = skipped ? `; ${skipped.location.file} ${skipped.message}` : "";
  return new DtgError("input", `no source files (${suffixes}) in ${rootAsGiven}${filtered}${hint}${withheld}`);
}

/** A file that the user names is read, whatever made it. */
function asGenerated({ bridges, rootIsFile }: Settings, path: string, bytes: Uint8Array): Diagnostic | undefined {
  const tool = rootIsFile ? undefined : bridges.map((bridge) => bridge.generatorOf?.({ path, bytes })).find(Boolean);
  return tool ? fileDiagnostic("info", "generated-file", path, `skipped as the output of ${tool}`) : undefined;
}

/** Finds and reads the project's own files. */
export function discover(settings: Settings): Discovery {
  const { folder } = settings;
  const listing = list(settings);
  const listed = new Set(listing.paths);
  const sources: Source[] = [];
  const diagnostics = [...listing.diagnostics];
  const notes: Note[] = [];
  for (const path of [...listing.paths, ...listing.wanted].sort(compareText)) {
    const frontend = frontendFor(path, settings.frontends);
    const isSource = frontend && !isRedundantStub(path, (other) => listed.has(other));
    const read = isSource ? readSource(join(folder, path), path, settings.limits.fileSizeKiB) : undefined;
    notes.push(...notesOn(settings, path, read, diagnostics));
    if (!frontend || !read) continue;
    const skipped = read instanceof Uint8Array ? asGenerated(settings, path, read) : read;
    if (skipped) diagnostics.push(skipped);
    else if (read instanceof Uint8Array) sources.push({ path, bytes: read, frontend });
  }
  const faults = settings.losses.map(({ diagnostic }) => diagnostic);
  if (sources.length === 0 && faults.length > 0) throw nothingLeft(faults);
  diagnostics.push(...faults);
  if (sources.length === 0) throw noSources(settings, diagnostics);
  diagnostics.push(...settings.diagnostics);
  const binaries = listing.binaries.map((path) => ({ path }));
  return { rootName: basename(folder), sources, notes, binaries, folders: listing.folders, diagnostics };
}
