import { buildDTG, type ProjectGraph } from "@dtg/sdk";
import { onTestFinished } from "vitest";
import { type Files, folderWith } from "./folders.ts";

/** The graph of those files, closed when the current test ends. */
export async function graphOf(files: Files): Promise<ProjectGraph> {
  const graph = await buildDTG({ root: folderWith(files), jobs: 1 });
  onTestFinished(() => graph.close());
  return graph;
}

export const ORDERS = `def tidy(ref):
    """Normalise a reference."""
    ref = str(int(ref))
    assert len(ref) == 4
    return ref

def store(key, body):
    return {"key": key, "body": body}

def handle_order(ref, body, urgent):
    key = tidy(ref)
    if urgent:
        if body is not None:
            note = body
    return store(key, body)
`;
