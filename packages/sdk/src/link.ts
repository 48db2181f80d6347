import { analyse, type GraphTables, Trail } from "@dtg/core";
import type { Settings } from "./options.ts";
import { paced } from "./pace.ts";
import { PlugInFault } from "./plug-ins/faults.ts";
import { checkTexts } from "./plug-ins/guard.ts";
import { LinkFault } from "./plug-ins/isolate.ts";
import { isPlugIn } from "./plug-ins/plug-in.ts";
import { type Job, programOf, type Snapshot } from "./snapshot.ts";

/** By language, why a value that it hands to outside code may be going into what a plug-in's fault has cost. */
function missingCode({ entries }: Snapshot, { losses }: Settings): Map<string, string> {
  const missing = new Map<string, string>();
  for (const { source, lowered } of entries.values()) {
    if ("failure" in lowered && isPlugIn(source.frontend))
      missing.set(
        source.frontend.name,
        `this call may lead into a file on which the frontend ${source.frontend.name} failed`,
      );
  }
  for (const language of losses.flatMap(({ neighbours }) => neighbours))
    missing.set(language, "this call may lead into another language, by a bridge that is left out");
  return missing;
}

/** Links a snapshot and builds its graph. A failure that may be a plug-in's is repeated with a trail, to find its place. */
export async function link(snapshot: Snapshot, job: Job, trail?: Trail): Promise<GraphTables> {
  const { settings, signal } = job;
  const { frontends, bridges, models, losses, onProgress } = settings;
  // Nothing while the user's callback runs, whose errors are its own.
  let running: "link" | "graph" | undefined;
  const onStage = (stage: "link" | "graph") => {
    running = undefined;
    if (stage === "graph") onProgress({ stage: "link", done: 1, total: 1 });
    onProgress({ stage, done: 0, total: 1 });
    running = stage;
  };
  const { diagnostics } = snapshot;
  const { objectsPerValue } = settings.limits;
  const limits = objectsPerValue === undefined ? {} : { objectsPerValue };
  const [program, missing] = [programOf(snapshot), missingCode(snapshot, settings)];
  const hasPlugIns = frontends.some(isPlugIn);
  const input = { program, frontends, bridges, models, diagnostics, limits, missing, hasPlugIns };
  const work = analyse({ ...input, trail, onStage });
  try {
    const tables = await paced(work, signal);
    if (hasPlugIns) checkTexts(tables);
    running = undefined;
    onProgress({ stage: "graph", done: 1, total: 1 });
    return tables;
  } catch (error) {
    const mayBePlugIns = hasPlugIns || losses.length > 0;
    if (!running || !mayBePlugIns || signal?.aborted || error instanceof PlugInFault) throw error;
    if (trail) throw new LinkFault(error, running, trail.here);
    return link(snapshot, job, new Trail());
  }
}
