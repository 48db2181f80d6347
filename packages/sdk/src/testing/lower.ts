/** One file's unit as its frontend gives it, even one that a build would refuse. */
import { dirname } from "node:path";
import { DtgError, type Unit } from "@dtg/core";
import { setUp } from "../config/setup.ts";
import { compareText, firstLine } from "../diagnostics.ts";
import { discover } from "../discover/discover.ts";
import type { Source } from "../discover/read.ts";
import { frontendFor } from "../frontends.ts";
import { parserFor } from "../lower/lower-file.ts";
import { isRecord, isText, locate } from "../option-tests.ts";
import type { BuildRequest, Settings } from "../options.ts";
import { nothingLeft } from "../plug-ins/faults.ts";
import { recover } from "../plug-ins/parsers.ts";
import { isPlugIn } from "../plug-ins/plug-in.ts";
import { whyLoweringFailed } from "../plug-ins/units.ts";
import { holds, pathFrom } from "../surroundings/folders.ts";
import { Neighbourhood } from "../surroundings/neighbourhood.ts";
import { planSurroundings } from "../surroundings/plan.ts";
import { notAsync } from "../user-bridges.ts";

export interface LowerOptions extends Omit<BuildRequest, "root"> {
  /** The project in which the file lies, which gives it its path, its compiler flags and the files that it may include. */
  readonly root?: string;
}

async function lowerAmong(source: Source, others: readonly Source[], settings: Settings): Promise<Unit> {
  const { path, bytes, frontend } = source;
  const sources = [source, ...others.filter((other) => other.path !== path)];
  sources.sort((a, b) => compareText(a.path, b.path));
  const around = new Neighbourhood(planSurroundings(settings, sources).plan, sources);
  const parser = await parserFor(frontend);
  try {
    const unit = notAsync(frontend.lower({ path, bytes }, parser, around.of(path, frontend)));
    if (!isRecord(unit) || !Array.isArray(unit.functions)) throw new Error("it gave no unit");
    // What was left out of the configuration, or of the plug-ins, may be why the unit is as it is.
    const diagnostics = [...settings.diagnostics, ...settings.losses.map(({ diagnostic }) => diagnostic)];
    return diagnostics.length === 0 ? unit : { ...unit, diagnostics: [...diagnostics, ...unit.diagnostics] };
  } catch (cause) {
    if (isPlugIn(frontend)) recover(frontend.origin.grammar, parser, cause);
    else parser.reset();
    const problem = isPlugIn(frontend) ? whyLoweringFailed(frontend, cause) : firstLine(cause);
    throw new DtgError("input", `the frontend ${frontend.name} failed on ${path}: ${problem}`, { cause });
  }
}

/** A file that the user names is lowered even if the project leaves out every one. */
function sourcesOf(settings: Settings): readonly Source[] {
  try {
    return discover(settings).sources;
  } catch (error) {
    if (error instanceof DtgError && error.code === "input") return [];
    throw error;
  }
}

/** Without a `root`, the file is a project by itself. If the frontend throws, that is the error's `cause`. */
export async function lowerFile(file: string, options: LowerOptions = {}): Promise<Unit> {
  if (!isText(file)) throw new DtgError("usage", "lowerFile takes the path of a file");
  const { path: root, stats } = locate(file, "folder or file");
  if (stats.isDirectory()) throw new DtgError("input", `${file} is a folder, not a file`);
  const { settings: project } = await setUp({ ...options, root: options.root ?? file });
  const alone = { ...project, root, rootAsGiven: file, rootIsFile: true, folder: dirname(root) };
  const [source] = discover(alone).sources;
  if (options.root === undefined) return lowerAmong(source, [], alone);
  const path = holds(project.folder, alone.root) ? pathFrom(project.folder, alone.root) : undefined;
  if (path === undefined) throw new DtgError("input", `${file} does not lie in ${options.root}`);
  return lowerAmong({ ...source, path }, sourcesOf(project), project);
}

/** Lowers `text` as if it were the file at `path` in `root`, by default the current folder. The path picks the frontend. */
export async function lowerText(path: string, text: string, options: LowerOptions = {}): Promise<Unit> {
  if (!isText(path) || typeof text !== "string")
    throw new DtgError("usage", 'lowerText takes a path and a text, such as "a.py" and "x = 1"');
  const { settings } = await setUp({ ...options, root: options.root ?? "." });
  const frontend = frontendFor(path, settings.frontends);
  if (!frontend && settings.losses.length > 0) throw nothingLeft(settings.losses.map(({ diagnostic }) => diagnostic));
  if (!frontend) throw new DtgError("input", `no frontend reads ${path}`);
  return lowerAmong({ path, bytes: new TextEncoder().encode(text), frontend }, [], settings);
}
