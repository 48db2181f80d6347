/**
 * `npm run corpus:coverage [NAME…]`: how many of the functions that gcc compiles here are in the graph, read whole.
 * gcc gets the flags that each project's build would give it. The graph is built with none.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type * as Sdk from "@dtg/sdk";
import { run } from "../run.ts";
import { type CompiledFunction, compile } from "./gcc.ts";
import { CORPUS_FOLDER } from "./releases.ts";

const GCC_FLAGS: ReadonlyMap<string, readonly string[]> = new Map([
  ["pillow", ["-Isrc/libImaging", '-DPILLOW_VERSION="0"', "-DHAVE_LIBZ"]],
  ["simplejson", []],
  ["ujson", ["-Isrc/ujson", '-DUJSON_VERSION="0"', "-D_GNU_SOURCE"]],
  ["bitarray", []],
  ["psutil", ["-DPSUTIL_POSIX=1", "-DPSUTIL_LINUX=1", "-DPSUTIL_SIZEOF_PID_T=4", "-DPSUTIL_VERSION=0"]],
  ["lua", ["-DLUA_USE_LINUX"]],
  ["zlib", ["-I.", "-DHAVE_UNISTD_H", "-D_LARGEFILE64_SOURCE"]],
  ["sqlite", []],
]);

const TARGET_PERCENT = 99.5;
const MISSES_SHOWN = 10;
const HEADINGS = ["project", "C files", "gcc failed", "functions", "read whole", "percent"];
const DAMAGE: ReadonlySet<string> = new Set(["syntax-error", "unreadable-code", "nesting-limit"]);

const sdk: typeof Sdk = await import(new URL("../../dist/index.js", import.meta.url).href);

function printRow([name, ...cells]: readonly (string | number)[]): void {
  console.log(String(name).padEnd(12) + cells.map((cell) => cell.toLocaleString("en-US").padStart(12)).join(""));
}

/** The last line on which each function has a node or a call, by its file and its own name. */
function functionsOf(graph: Sdk.Graph): Map<string, number> {
  const lastLines = new Map<string, number>();
  function add(file: string, qualified: string, line: number): void {
    const key = `${file} ${/\w*$/.exec(qualified)?.[0]}`;
    lastLines.set(key, Math.max(line, lastLines.get(key) ?? 0));
  }
  for (const { metadata } of graph.nodes()) {
    if (metadata.function) add(metadata.file, metadata.function, metadata.span.endLine);
  }
  for (const { caller, site } of graph.calls()) add(site.file, caller, site.endLine);
  return lastLines;
}

/** Says of each function that is not read whole why that is. */
function misses(graph: Sdk.Graph, functions: readonly CompiledFunction[]): string[] {
  const lastLines = functionsOf(graph);
  const damage = graph.diagnostics.filter(({ reason }) => DAMAGE.has(reason));
  return functions.flatMap(({ file, line, name }) => {
    const lastLine = lastLines.get(`${file} ${name}`);
    if (lastLine === undefined) return `${file}:${line}: ${name} is not in the graph`;
    // An `unreadable-code` diagnostic spans its whole function, so it also finds an error after the last node.
    const found = damage.find(
      ({ location: at }) => at.file === file && at.endLine >= line && at.line <= Math.max(line, lastLine),
    );
    return found ? `${file}:${found.location.line}: ${name} has ${found.reason}` : [];
  });
}

/** Prints the project's row, and gives whether it meets the target. */
async function measure(name: string): Promise<boolean> {
  const flags = GCC_FLAGS.get(name);
  if (!flags) throw new Error(`${name} is not one of the C projects: ${[...GCC_FLAGS.keys()].join(", ")}`);
  const root = join(CORPUS_FOLDER, name);
  if (!existsSync(root)) throw new Error(`${name} is not fetched; run npm run corpus`);
  const { functions, files, failedFiles } = compile(root, flags);
  if (functions.length === 0) throw new Error(`gcc compiled nothing of ${name}; are Python's headers installed?`);

  const missed = misses(await sdk.buildDTG({ root, include: ["**/*.c", "**/*.h"], cache: false }), functions);
  const whole = functions.length - missed.length;
  const percent = (100 * whole) / functions.length;
  printRow([name, files, failedFiles, functions.length, whole, percent.toFixed(2)]);
  for (const miss of missed.slice(0, MISSES_SHOWN)) console.error(`${name}: ${miss}`);
  if (missed.length > MISSES_SHOWN) console.error(`${name}: and ${missed.length - MISSES_SHOWN} more`);
  return percent >= TARGET_PERCENT;
}

await run(async (names) => {
  const failed: string[] = [];
  printRow(HEADINGS);
  for (const name of names.length > 0 ? names : GCC_FLAGS.keys()) if (!(await measure(name))) failed.push(name);
  if (failed.length > 0) throw new Error(`below ${TARGET_PERCENT}%: ${failed.join(", ")}`);
});
