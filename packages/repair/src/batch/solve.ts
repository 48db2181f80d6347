/** The repair of one instance, in a checkout of its own. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildDTG } from "@dtg/sdk";
import { repair } from "../loop/repair.ts";
import type { RepairResult } from "../loop/result.ts";
import { type Model, ModelError, type ModelFault } from "../model/model.ts";
import { checkOut, NO_OUTER_REPOSITORY } from "./checkout.ts";
import type { Instance } from "./instances.ts";
import type { BatchOptions } from "./options.ts";

export interface Solution {
  readonly result: RepairResult;
  /** If the model's failure ended the repair. */
  readonly fault?: ModelFault;
}

/** Undefined stands for all that fail. */
function targetsOf({ revealed }: Instance, { ignoreFailing }: BatchOptions): string[] | undefined {
  if (!revealed) return ignoreFailing ? [] : undefined;
  // The data sets cut a test's parameters at the first space, and name unittest's tests by what the runner printed.
  const ids = revealed.failing.map((id) => id.replace(/\[.*/s, ""));
  return ids.length > 0 && ids.every((id) => id.includes("::")) ? [...new Set(ids)] : undefined;
}

async function repairAt(root: string, instance: Instance, options: BatchOptions): Promise<Solution> {
  const { id, repo, commit, version, report } = instance;
  const { signal, onProgress, each } = options;
  let fault: ModelFault | undefined;
  const model: Model = {
    name: options.model.name,
    complete: (prompt) =>
      options.model.complete(prompt).catch((error: unknown) => {
        if (error instanceof ModelError) fault = error.fault;
        throw error;
      }),
  };
  const named = { DTG_INSTANCE_ID: id, DTG_REPO: repo, DTG_BASE_COMMIT: commit, DTG_REPO_VERSION: version };
  const graph = await buildDTG({ ...options.graph, root, overlay: false, signal });
  try {
    const result = await repair({
      ...each,
      graph,
      report,
      model,
      targets: targetsOf(instance, options),
      env: { ...NO_OUTER_REPOSITORY, ...each?.env, ...named },
      unverified: true,
      signal,
      onProgress: (step) => onProgress?.({ event: "repair", id, step }),
    });
    return { result, fault: result.status === "model-error" ? fault : undefined };
  } finally {
    await graph.close();
  }
}

export async function solve(instance: Instance, options: BatchOptions): Promise<Solution> {
  const folder = await mkdtemp(join(tmpdir(), "dtg-batch-"));
  try {
    const root = join(folder, "checkout");
    await checkOut(instance, root, options);
    return await repairAt(root, instance, options);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
