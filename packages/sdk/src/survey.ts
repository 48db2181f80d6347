import { byFile } from "./diagnostics.ts";
import { type Discovery, discover } from "./discover/discover.ts";
import type { Settings } from "./options.ts";
import { Neighbourhood } from "./surroundings/neighbourhood.ts";
import { planSurroundings } from "./surroundings/plan.ts";

/** A project's files as read at one time, with all else that its graph is made from. */
export interface Survey extends Discovery {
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
