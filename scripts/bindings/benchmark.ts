/**
 * `npm run corpus:bindings [NAME…]`: compares `graph.bindings()` with what the compiled extensions really bind. A name
 * with a slash in it is a folder, and any other a release in the corpus.
 */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type * as Sdk from "@dtg/sdk";
import { CORPUS_FOLDER, releasesNamed } from "../corpus/releases.ts";
import { run } from "../run.ts";
import { compare, nameOf } from "./compare.ts";
import { trueBindings } from "./truth.ts";

const EXTENSIONS = ["markupsafe", "simplejson", "ujson", "bitarray", "psutil", "cpython"];
const LEAST_SHARE_FOUND = 0.98;

const sdk: typeof Sdk = await import(new URL("../../dist/index.js", import.meta.url).href);

function printRow([name, ...cells]: readonly (string | number)[]): void {
  console.log(String(name).padEnd(14) + cells.map((cell) => String(cell).padStart(10)).join(""));
}

/** Prints the project's row and its errors, and tells whether it meets the target. */
async function measure(name: string): Promise<boolean> {
  const root = name.includes("/") ? name : join(CORPUS_FOLDER, releasesNamed([name])[0].name);
  if (!existsSync(root)) throw new Error(`${root} does not exist; npm run corpus fetches the releases`);
  const graph = await sdk.buildDTG({ root, cache: false });
  const { total, missed, wrong, unbuilt } = compare(trueBindings(root), [...graph.bindings()]);
  await graph.close();
  const found = total - missed.length;
  printRow([basename(name), total, found, wrong.length, unbuilt.length]);
  for (const truth of missed) console.error(`  missed: ${nameOf(truth)} = ${truth.symbol ?? "a field"}`);
  for (const row of wrong) console.error(`  wrong: ${nameOf(row)} = ${row.symbol} in ${row.location.file}`);
  return total > 0 && found >= total * LEAST_SHARE_FOUND && wrong.length === 0;
}

await run(async (names) => {
  const failed: string[] = [];
  printRow(["release", "true", "found", "wrong", "not built"]);
  for (const name of names.length > 0 ? names : EXTENSIONS) if (!(await measure(name))) failed.push(name);
  if (failed.length > 0) throw new Error(`failed: ${failed.join(", ")}`);
});
