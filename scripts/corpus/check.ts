/** `npm run corpus:check [NAME…]`: builds each release, and fails on a crash, a broken invariant or misread code. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../run.ts";
import type { Measurement } from "./measure.ts";
import { CORPUS_FOLDER, releasesNamed } from "./releases.ts";

const MEASURE = fileURLToPath(new URL("measure.ts", import.meta.url));
const HEADINGS = ["release", "lines", "nodes", "edges", "parse", "violations", "seconds", "peak MiB"];
const PROBLEMS_SHOWN = 10;
const COMPILE = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

function printRow([name, ...cells]: readonly (string | number)[]): void {
  console.log(String(name).padEnd(12) + cells.map((cell) => cell.toLocaleString("en-US").padStart(12)).join(""));
}

/** Compiles the file without running it. */
function pythonAccepts(file: string): boolean {
  const { status, error } = spawnSync("python3", ["-I", "-c", COMPILE, file]);
  if (error) throw error;
  return status === 0;
}

/** Prints the release's row and gives its problems. */
function check(name: string): string[] {
  const root = join(CORPUS_FOLDER, name);
  if (!existsSync(root)) return ["is not fetched; run npm run corpus"];
  const { status, signal, stdout } = spawnSync(process.execPath, [...process.execArgv, MEASURE, root], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status !== 0) return [`crashed (${signal ?? `exit status ${status}`})`];

  const { lines, nodes, edges, seconds, peakMiB, parseDiagnostics, violations }: Measurement = JSON.parse(stdout);
  printRow([
    name,
    lines,
    nodes,
    edges,
    parseDiagnostics.length,
    violations.length,
    seconds.toFixed(1),
    Math.round(peakMiB),
  ]);
  const misread = parseDiagnostics
    .filter(({ reason, location }) => reason !== "syntax-error" || pythonAccepts(join(root, location.file)))
    .map(({ location, message }) => `${location.file}:${location.line}: ${message}`);
  return [...misread, ...violations];
}

await run((names) => {
  const releases = releasesNamed(names);
  const failed: string[] = [];
  printRow(HEADINGS);
  for (const { name } of releases) {
    const problems = check(name);
    for (const problem of problems.slice(0, PROBLEMS_SHOWN)) console.error(`${name}: ${problem}`);
    if (problems.length > PROBLEMS_SHOWN) console.error(`${name}: and ${problems.length - PROBLEMS_SHOWN} more`);
    if (problems.length > 0) failed.push(name);
  }
  if (failed.length > 0) throw new Error(`failed: ${failed.join(", ")}`);
});
