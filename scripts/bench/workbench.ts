import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { median } from "./statistics.ts";

const fromHere = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Ignored by git. */
export const BENCH_FOLDER = fromHere("../../.bench");

/** Of a whole process and its children. Times are in seconds; the peak is that of the largest process. */
export interface Usage {
  readonly wall: number;
  readonly cpu: number;
  readonly peakMiB: number;
}

export function lastWords(output: string): string {
  const lines = output.trim().split("\n");
  return (lines.find((line) => /error/i.test(line)) ?? lines.slice(-2).join(" ")).trim().slice(0, 300);
}

/** Runs and measures processes, with a scratch folder for all that they write. */
export class Workbench {
  // Outside the clone, whose .gitignore would hide the copies from the peers.
  readonly #scratch = mkdtempSync(join(tmpdir(), "dtg-bench-"));

  constructor(
    private readonly runs: number,
    private readonly timeoutSeconds: number,
  ) {}

  newFolder(): string {
    return mkdtempSync(join(this.#scratch, "run-"));
  }

  copyOf(folder: string): string {
    const copy = join(this.newFolder(), basename(folder));
    cpSync(folder, copy, { recursive: true, verbatimSymlinks: true });
    return copy;
  }

  /** Throws unless the command succeeds. */
  async measure(command: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Usage & { stdout: string }> {
    const cwd = this.newFolder();
    const report = join(cwd, "usage.json");
    const child = spawn("python3", [fromHere("usage.py"), report, String(this.timeoutSeconds), ...command], {
      cwd,
      // NODE_OPTIONS could raise the heap's limit.
      env: { ...process.env, NODE_OPTIONS: undefined, DO_NOT_TRACK: "1", ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (code !== 0) throw new Error(`could not be started: ${lastWords(stderr)}`);
    const { status, timedOut, ...usage }: Usage & { status: number; timedOut: boolean } = JSON.parse(
      readFileSync(report, "utf8"),
    );
    if (timedOut) throw new Error(`stopped after ${this.timeoutSeconds} s`);
    const ending = status < 0 ? `signal ${-status}` : `exit status ${status}`;
    if (status !== 0) throw new Error(`${ending}: ${lastWords(stderr || stdout)}`);
    return { ...usage, stdout };
  }

  /** Runs a script of `probes/`, which prints JSON. It is compiled first, so that no loader is measured with it. */
  async probe<Output>(name: string, ...args: string[]): Promise<Usage & Output> {
    const outfile = join(BENCH_FOLDER, "probes", `${name}.js`);
    buildSync({
      entryPoints: [fromHere(`probes/${name}.ts`)],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      packages: "external",
      alias: { "@dtg/sdk": "dtg-sdk" },
    });
    const { stdout, ...usage } = await this.measure([process.execPath, outfile, ...args]);
    return { ...usage, ...JSON.parse(stdout) };
  }

  /** The run with the median wall time. */
  async typical<Run extends Usage>(once: () => Promise<Run>): Promise<Run> {
    const runs: Run[] = [];
    while (runs.length < this.runs) runs.push(await once());
    const walls = runs.map(({ wall }) => wall);
    return runs[walls.indexOf(median(walls))];
  }

  close(): void {
    rmSync(this.#scratch, { recursive: true, force: true });
  }
}
