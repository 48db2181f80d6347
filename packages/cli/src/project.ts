/** Builds the graph that a command works on. */
import { basename, resolve } from "node:path";
import { type BuildRequest, buildDTG, type Diagnostic, DtgError, type ProjectGraph } from "@dtg/sdk";
import type { BuildFlags } from "./flags.ts";
import { ProgressLine } from "./progress.ts";
import { counted, placeOf, printLines } from "./terminal.ts";

/** Errors are shown one by one, up to this many; a project can have thousands. */
const ERRORS_SHOWN = 5;
const FILE_FAILED = "frontend-failed";
const LEFT_OUT = [FILE_FAILED, "frontend-left-out", "bridge-left-out", "untrusted-config"];

export async function buildOptionsFrom(root: string, flags: BuildFlags): Promise<BuildRequest> {
  return {
    root,
    include: flags.include,
    exclude: flags.exclude,
    libraries: flags.library,
    frontends: flags.frontend,
    bridges: flags.bridge,
    c: {
      includeFolders: flags.includeFolder,
      defines: flags.define,
      undefines: flags.undefine,
      compileCommands: flags.compileCommands,
    },
    config: flags.config,
    trustConfig: flags.trustConfig,
    jobs: flags.jobs,
    cache: flags.cache,
    overlay: flags.overlay ?? true,
  };
}

export async function withProject(
  root: string,
  flags: BuildFlags,
  use: (graph: ProjectGraph, progress: ProgressLine) => void | Promise<void>,
): Promise<void> {
  const progress = new ProgressLine(process.stderr);
  const graph = await buildDTG({
    ...(await buildOptionsFrom(root, flags)),
    onProgress: (step) => progress.update(step),
  }).finally(() => progress.clear());
  const work = () => {
    progress.clear();
    reportLeftOut(graph);
    reportOverlay(graph);
    return use(graph, progress);
  };
  try {
    await (flags.watch ? keepUsing(graph, progress, work) : work());
  } finally {
    await graph.close();
  }
}

/** A folder named `src` says nothing, and two of them would replace each other in a database. */
export function projectNameOf(root: string): string {
  const name = basename(resolve(root));
  return (name === "src" && basename(resolve(root, ".."))) || name;
}

/** Half-finished edits are normal here, so what they break is said and does not end the command. */
async function keepUsing(graph: ProjectGraph, progress: ProgressLine, use: () => void | Promise<void>): Promise<void> {
  const say = (text: string) => {
    progress.clear();
    printLines(process.stderr, [`dtg: ${text}`]);
  };
  const attempt = async () => {
    try {
      await use();
    } catch (error) {
      if (!(error instanceof DtgError) || error.code !== "no-match") throw error;
      say(error.message);
    }
    say("watching for changes");
  };
  await attempt();
  for await (const { added, changed, removed } of graph.watch({ onError: ({ message }) => say(message) })) {
    say(`${counted(added.length + changed.length + removed.length, "file")} changed`);
    await attempt();
  }
}

/** Printed before a command's work, since what the build went without may be why it then fails. */
export function reportLeftOut(graph: ProjectGraph): void {
  if (!graph.stats().diagnostics.some(isLeftOut)) return;
  const all = graph.diagnostics.filter(isLeftOut);
  const failures = all.filter(({ reason }) => reason === FILE_FAILED);
  const shown = [...all.filter(({ reason }) => reason !== FILE_FAILED), ...failures.slice(0, ERRORS_SHOWN)];
  const hidden = all.length - shown.length;
  const more = hidden > 0 ? [`dtg: frontends failed on ${counted(hidden, "more file")}`] : [];
  printLines(process.stderr, [...shown.map(lineFor), ...more]);
}

/** An overlay changes answers, and the default one is applied without being asked for. */
export function reportOverlay(graph: ProjectGraph): void {
  if (graph.overlayFile === undefined) return;
  const tests = [...graph.tests()];
  const stale = tests.filter((test) => test.stale).length;
  const runs = counted(tests.length, "recorded test") + (stale > 0 ? ` (${stale} stale)` : "");
  printLines(process.stderr, [`dtg: using ${runs} from ${graph.overlayFile}; --no-overlay leaves them out`]);
}

function isLeftOut({ reason }: Pick<Diagnostic, "reason">): boolean {
  return LEFT_OUT.includes(reason);
}

function lineFor({ location, message, reason }: Diagnostic): string {
  return `dtg: ${placeOf(location)}: ${message} [${reason}]`;
}

/** Printed after a command's result, so that a command that fails says only why. */
export function reportDiagnostics(graph: ProjectGraph): void {
  printLines(process.stderr, summariseDiagnostics(graph));
}

function summariseDiagnostics(graph: ProjectGraph): string[] {
  const groups = graph.stats().diagnostics;
  const countOf = (wanted: Diagnostic["severity"]): number =>
    groups.reduce((sum, { severity, count }) => sum + (severity === wanted ? count : 0), 0);
  // The list is made when first asked for, and may be long.
  const all = countOf("error") > 0 ? graph.diagnostics : [];
  const errors = all.filter((one) => one.severity === "error" && !isLeftOut(one));
  const warnings = countOf("warning");
  const lines = errors.slice(0, ERRORS_SHOWN).map(lineFor);
  const rest = [
    ...(errors.length > ERRORS_SHOWN ? [counted(errors.length - ERRORS_SHOWN, "more error")] : []),
    ...(warnings > 0 ? [counted(warnings, "warning")] : []),
  ];
  return rest.length === 0 ? lines : [...lines, `dtg: ${rest.join(" and ")}; dtg stats groups them by reason`];
}
