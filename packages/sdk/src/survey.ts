import type { Binary, Diagnostic, Note } from "@dtg/core";
import { byFile } from "./diagnostics.ts";
import { discover } from "./discover/discover.ts";
import type { Source } from "./discover/read.ts";
import type { Settings } from "./options.ts";
import { Neighbourhood } from "./surroundings/neighbourhood.ts";
import { planSurroundings } from "./surroundings/plan.ts";

/** A project's files as read at one time, with all else that its graph is made from. */
export interface Survey {
  readonly rootName: string;
  /** Sorted by path. */
  readonly sources: readonly Source[];
  readonly notes: readonly Note[];
  readonly binaries: readonly Binary[];
  /** What was skipped. */
  readonly diagnostics: readonly Diagnostic[];
  /** The folders that were searched. */
  readonly folders: readonly string[];
  readonly around: Neighbourhood;
}

export function surveyProject(settings: Settings): Survey {
  const discovery = discover(settings);
  const { sources } = discovery;
  settings.onProgress({ stage: "discover", done: sources.length, total: sources.length });
  const { plan, diagnostics } = planSurroundings(settings, sources);
  const around = new Neighbourhood(plan, sources);
  return { ...discovery, diagnostics: byFile([...discovery.diagnostics, ...diagnostics]), around };
}
