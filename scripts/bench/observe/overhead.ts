/** `npm run bench:observe [--loss] [suite…]`: how much longer tests take under the tracer, and whether they end alike. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Run } from "@dtg/core";
import { readRun, tracerEnvironment } from "@dtg/observe";
import { projectsNamed } from "../../accuracy/projects.ts";
import { suiteCommand } from "../../accuracy/trace.ts";
import { prepareCopy, prepareEnvironment } from "../../accuracy/workspace.ts";
import { problemWithPython, programIn } from "../../pythons/environments.ts";
import { run } from "../../run.ts";
import { BENCH_FOLDER, lastWords, type Usage } from "../workbench.ts";

const fromHere = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const SYNTHETIC = ["call-heavy", "many-short"];
/** Suites that mostly wait for their own servers or subprocesses would flatter the tracer, so they run only by name. */
const DEFAULT_SUITES = [...SYNTHETIC, "arrow", "flashtext", "jsonpickle", "pillow", "qrcode", "tinydb"];
const MAX_RATIO = 3;
const TIMEOUT_SECONDS = 1800;
const SCRATCH = join(BENCH_FOLDER, "observe");
/** Pytest's own word on each test, so that the plain run needs no tracer to be compared. */
const LIST_OUTCOMES = "-rpfEsxX";
const OUTCOME = /^(?:PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS) .*?(?= - |$)/gm;

interface Suite {
  readonly root: string;
  readonly command: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

function prepare(name: string): Suite {
  const copy = join(SCRATCH, "copy");
  rmSync(SCRATCH, { recursive: true, force: true });
  mkdirSync(SCRATCH, { recursive: true });
  if (SYNTHETIC.includes(name)) {
    const problem = problemWithPython("3.12");
    if (problem) throw new Error(problem);
    cpSync(fromHere(name), copy, { recursive: true });
    return { root: realpathSync(copy), command: [programIn("3.12"), "-m", "pytest", "-q"], env: {} };
  }
  const [project] = projectsNamed([name]);
  const environment = prepareEnvironment(project);
  const root = prepareCopy(project, environment, copy);
  return { root, ...suiteCommand(project, environment, root, join(SCRATCH, "selection.json")) };
}

function measure({ root, command, env }: Suite, ...flags: string[]): Usage & { readonly outcomes: Set<string> } {
  const report = join(SCRATCH, "usage.json");
  // Isolated, so that the measuring Python is not itself traced.
  const timer = ["-I", fromHere("../usage.py"), report, String(TIMEOUT_SECONDS)];
  const { stdout, stderr } = spawnSync(command[0], [...timer, ...command, LIST_OUTCOMES, ...flags], {
    cwd: root,
    env: { ...process.env, PYTHONDONTWRITEBYTECODE: "", NO_COLOR: "1", ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const usage: Usage & { readonly status: number } = JSON.parse(readFileSync(report, "utf8"));
  if (usage.status !== 0 && usage.status !== 1) throw new Error(`the tests did not run: ${lastWords(stdout + stderr)}`);
  return { ...usage, outcomes: new Set(stdout.match(OUTCOME)) };
}

function trace(suite: Suite, exhaustive: boolean) {
  const folder = join(SCRATCH, exhaustive ? "exhaustive" : "adaptive");
  const env = { ...suite.env, ...tracerEnvironment({ root: suite.root, folder, exhaustive, env: suite.env }) };
  return { ...measure({ ...suite, env }), read: () => readRun(folder, suite.root) };
}

function callsIn({ tests }: Run, byTest: boolean): Set<string> {
  return new Set(
    tests.flatMap(({ id, calls }) =>
      calls.map(({ caller, site, callee }) => JSON.stringify([byTest && id, caller, site, callee])),
    ),
  );
}

function kept(adaptive: Run, exhaustive: Run, byTest: boolean): string {
  const [seen, all] = [callsIn(adaptive, byTest), callsIn(exhaustive, byTest)];
  return `${[...all].filter((call) => seen.has(call)).length} of ${all.size}`;
}

/** Prints the suite's line, and returns whether it meets the target. */
function compare(name: string, withLoss: boolean): boolean {
  const suite = prepare(name);
  // So that neither run pays for compiling.
  measure(suite, "--collect-only");
  const [plain, traced] = [measure(suite), trace(suite, false)];
  const changed = [...plain.outcomes].filter((outcome) => !traced.outcomes.has(outcome));
  const seen = traced.read();
  const times = (kind: "wall" | "cpu") =>
    `${kind} ${plain[kind].toFixed(1)} → ${traced[kind].toFixed(1)} s (${(traced[kind] / plain[kind]).toFixed(2)}×)`;
  console.log(`${name}: ${seen.tests.length} tests, ${times("wall")}, ${times("cpu")}, ${changed.length} changed`);
  for (const outcome of changed) console.log(`  only without the tracer: ${outcome}`);
  if (withLoss) {
    const all = trace(suite, true).read();
    console.log(
      `  of an exhaustive run's calls, saw ${kept(seen, all, false)}; test by test, ${kept(seen, all, true)}`,
    );
  }
  return changed.length === 0 && traced.wall <= MAX_RATIO * plain.wall;
}

await run((args) => {
  const { values, positionals } = parseArgs({ args, options: { loss: { type: "boolean" } }, allowPositionals: true });
  const names = positionals.length > 0 ? positionals : DEFAULT_SUITES;
  const missed = names.filter((name) => !compare(name, values.loss ?? false));
  if (missed.length > 0) throw new Error(`over ${MAX_RATIO} times the plain run, or changed: ${missed.join(", ")}`);
});
