/** `npm run bench -- [PROJECT…] [--parts A,B] [--runs N] [--timeout SECONDS]`: our speed beside the floor and two peers. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { CORPUS_FOLDER } from "../corpus/releases.ts";
import { run } from "../run.ts";
import { DESCRIBE } from "./describe.ts";
import { MEASURE, NEED_BUILD, type Results, type Subject } from "./parts.ts";
import { PARTS, type Part, PROJECTS, type Project } from "./projects.ts";
import { targetTable } from "./targets.ts";
import { BENCH_FOLDER, Workbench } from "./workbench.ts";

const DEFAULT_PROJECTS = ["pillow", "django", "sympy"];

function choose<Item>(names: readonly string[], items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return [...new Set(names)].map((name) => {
    const item = items.find((candidate) => nameOf(candidate) === name.toLowerCase());
    if (!item) throw new Error(`${name} is not one of ${items.map(nameOf).join(", ")}`);
    return item;
  });
}

function positive(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${flag} takes a positive whole number, not ${text}`);
  return Number(text);
}

function partsFor(project: Project, asked: readonly Part[] = project.parts): Part[] {
  // atom takes too long on the others.
  const parts = asked.filter((part) => part !== "atom" || project.parts.includes(part));
  const needsBuild = parts.some((part) => NEED_BUILD.includes(part));
  return PARTS.filter((part) => parts.includes(part) || (part === "build" && needsBuild));
}

/** Gives the lines to print. A failure is a result like any other. */
async function attempt<P extends Part>(part: P, subject: Subject): Promise<string[]> {
  try {
    const measurement = await MEASURE[part](subject);
    subject.results.measured[part] = measurement;
    return DESCRIBE[part](measurement);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    subject.results.failures[part] = cause;
    return [`not run: ${cause}`];
  }
}

await run(async (args) => {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      parts: { type: "string" },
      runs: { type: "string", default: "1" },
      timeout: { type: "string", default: "1800" },
    },
  });
  const projects = choose(positionals.length > 0 ? positionals : DEFAULT_PROJECTS, PROJECTS, ({ name }) => name);
  const asked = values.parts === undefined ? undefined : choose(values.parts.split(","), PARTS, String);
  const missing = projects.filter(({ folder }) => !existsSync(join(CORPUS_FOLDER, folder))).map(({ name }) => name);
  if (missing.length > 0) throw new Error(`not fetched; run npm run corpus ${missing.join(" ")}`);

  const machine = `${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`;
  const file = join(BENCH_FOLDER, `results-${new Date().toISOString().replace(/\W/g, "")}.json`);
  const all = new Map<string, Results>();
  const save = () => writeFileSync(file, JSON.stringify({ machine, args, results: Object.fromEntries(all) }));
  const bench = new Workbench(positive("runs", values.runs), positive("timeout", values.timeout));
  mkdirSync(BENCH_FOLDER, { recursive: true });
  console.log(`${machine}\nResults are saved after each part, in ${relative(".", file)}`);

  // Also after Ctrl-C, which ends the process being measured too.
  process.once("exit", () => {
    console.log(`\n${targetTable(all).join("\n")}`);
    bench.close();
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(130));

  for (const project of projects) {
    const results: Results = { measured: {}, failures: {} };
    all.set(project.name, results);
    const root = bench.copyOf(join(CORPUS_FOLDER, project.folder));
    console.log(`\n${project.name}`);
    for (const part of partsFor(project, asked)) {
      const lines = await attempt(part, { bench, project, root, results });
      for (const [index, line] of lines.entries()) console.log(`  ${(index === 0 ? part : "").padEnd(11)}${line}`);
      save();
    }
  }
});
