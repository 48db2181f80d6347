/** The tools that ours is compared with. Each run gets a fresh copy of the project, since both keep caches in it. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BENCH_FOLDER, lastWords, type Usage, type Workbench } from "./workbench.ts";

const INSTALL_TIMEOUT_MS = 600_000;

export interface PeerRun extends Usage {
  readonly version: string;
}

function install(command: string, name: string, range: string): { program: string; version: string } {
  const prefix = join(BENCH_FOLDER, "peers", `${command}-${range}`);
  const program = join(prefix, "node_modules", ".bin", command);
  if (!existsSync(program)) {
    mkdirSync(prefix, { recursive: true });
    const flags = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"];
    const { status, error, stderr } = spawnSync("npm", ["install", ...flags, `${name}@${range}`], {
      cwd: prefix,
      encoding: "utf8",
      env: { ...process.env, DO_NOT_TRACK: "1" },
      timeout: INSTALL_TIMEOUT_MS,
    });
    if (status !== 0) throw new Error(`could not install ${name}@${range}: ${error?.message ?? lastWords(stderr)}`);
  }
  const { version } = JSON.parse(readFileSync(join(prefix, "node_modules", name, "package.json"), "utf8"));
  return { program, version };
}

/** A peer may give up and still exit with 0, which would pass for speed. */
function expectOutput(file: string, stdout: string): void {
  if (!existsSync(file)) throw new Error(`wrote no graph: ${lastWords(stdout)}`);
}

export async function runCodegraph(bench: Workbench, root: string): Promise<PeerRun> {
  const { program, version } = install("codegraph", "@colbymchenry/codegraph", "1.6");
  const copy = bench.copyOf(root);
  // Without its binary package, it would otherwise download one while being timed.
  const { stdout, ...usage } = await bench.measure([program, "init", copy], { CODEGRAPH_NO_DOWNLOAD: "1" });
  expectOutput(join(copy, ".codegraph", "codegraph.db"), stdout);
  return { ...usage, version };
}

/** A run reads one language, so the times of two add up. Where atom has no native build, it needs Java 21 or later. */
export async function runAtom(bench: Workbench, root: string): Promise<PeerRun> {
  const { program, version } = install("atom", "@appthreat/atom", "3.1");
  const runOn = async (language: string): Promise<Usage> => {
    const output = join(bench.newFolder(), "app.atom");
    const run = await bench.measure([program, "--with-data-deps", "-l", language, "-o", output, bench.copyOf(root)]);
    expectOutput(output, run.stdout);
    return run;
  };
  const [python, c] = [await runOn("python"), await runOn("c")];
  return { wall: python.wall + c.wall, cpu: python.cpu + c.cpu, peakMiB: Math.max(python.peakMiB, c.peakMiB), version };
}
