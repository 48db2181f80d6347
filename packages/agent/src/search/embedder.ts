/** The optional model that turns a text into a vector. It runs on this machine, and only its own files are downloaded. */
import { createRequire } from "node:module";
import { join } from "node:path";
import { DtgError } from "@dtg/core";
import { findPackage, howToInstall } from "@dtg/export";

const PACKAGE = "@huggingface/transformers";
export const MODEL = "Xenova/all-MiniLM-L6-v2";
export const DIMENSIONS = 384;
/** A quarter of the download, and quicker on a processor. */
export const PRECISION = "q8";

/** Gives a vector of length 1. */
export type Embed = (text: string) => Promise<Float32Array>;

/** As much of transformers.js as is used, so that dtg's types do not need it installed. */
interface Transformers {
  pipeline(
    task: "feature-extraction",
    model: string,
    options: { dtype: string; cache_dir?: string; session_options: { intraOpNumThreads: number } },
  ): Promise<(text: string, options: { pooling: "mean"; normalize: true }) => Promise<{ data: Float32Array }>>;
}

/** The library's main file, in reach of the first of those files that has it. */
export function locateTransformers(from?: readonly string[]): string {
  const file = findPackage(PACKAGE, from);
  if (file !== undefined) return file;
  throw new DtgError("input", `search by meaning needs transformers.js. ${howToInstall(PACKAGE)}`);
}

/** The model is read from `folder`, and downloaded there if it is missing. With none, transformers.js picks the place. */
export async function loadEmbedder(folder: string | undefined): Promise<Embed> {
  const main = locateTransformers();
  try {
    const library: Transformers = createRequire(main)(main);
    // Short texts leave more threads little to do but spin.
    const session_options = { intraOpNumThreads: 1 };
    const extract = await library.pipeline("feature-extraction", MODEL, {
      dtype: PRECISION,
      cache_dir: folder,
      session_options,
    });
    // One text at a time: a quantised model scales by the whole batch, so a vector would depend on its neighbours.
    return async (text) => (await extract(text, { pooling: "mean", normalize: true })).data;
  } catch (error) {
    const reason = error instanceof Error ? error.message.split("\n")[0] : String(error);
    const advice = folder ? `; if its files are damaged, delete ${join(folder, MODEL)}` : "";
    throw new DtgError(
      "input",
      `the model ${MODEL} could not be loaded (${reason}). Its first use downloads it from huggingface.co${advice}. Search by words needs no model`,
    );
  }
}
