/** Seeds faults: one changed line in a function, which a test that passed then fails on. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildDTG, type Run, runTests } from "@dtg/sdk";
import { Atlas } from "../../packages/repair/src/control/atlas.ts";
import { type Project, SEED } from "../accuracy/projects.ts";
import { suiteCommand } from "../accuracy/trace.ts";
import { prepareCopy, prepareEnvironment } from "../accuracy/workspace.ts";
import { digestOf, kept, keptIn, shuffled } from "./kept.ts";

const MUTANTS = fileURLToPath(new URL("mutants.py", import.meta.url));
const TRIES_PER_FUNCTION = 2;
/** For one test, or for collecting them. A change that makes a test hang is left out. */
const TIMEOUT_SECONDS = 20;

export interface Mutant {
  readonly file: string;
  readonly line: number;
  readonly kind: string;
  /** The whole line after the change. */
  readonly text: string;
}

export interface Fault extends Mutant {
  /** The id of the faulty function. */
  readonly function: string;
  /** Of the tests that run the line. The others go as they do without the change. */
  readonly rerun: Run;
}

export interface Seeded {
  readonly clean: Run;
  readonly faults: readonly Fault[];
}

async function whileMutated<T>(root: string, { file, line, text }: Mutant, work: () => Promise<T>): Promise<T> {
  const path = join(root, file);
  const source = readFileSync(path, "utf8");
  const { atime, mtime } = statSync(path);
  writeFileSync(
    path,
    source
      .split("\n")
      .with(line - 1, text)
      .join("\n"),
  );
  // Python tells a file from its bytecode by size and whole seconds, which two mutants may share.
  utimesSync(path, atime, Number.parseInt(digestOf(`${line} ${text}`).slice(0, 7), 16));
  try {
    return await work();
  } finally {
    writeFileSync(path, source);
    utimesSync(path, atime, mtime);
  }
}

/** The run of the whole sample with the fault in place, which moves no line. */
export function runWith({ clean }: Seeded, { rerun, file, line }: Fault): Run {
  const others = clean.tests.filter((test) => !test.lines[file]?.includes(line));
  return { ...clean, tests: [...others, ...rerun.tests] };
}

async function mutantsByFunction(root: string, environment: string, clean: Run): Promise<[string, Mutant[]][]> {
  const graph = await buildDTG({ root, cache: false, jobs: 1 });
  const atlas = new Atlas(graph);
  await graph.close();
  const python = join(environment, "bin", "python");
  const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const mutants: Mutant[] = JSON.parse(execFileSync(python, [MUTANTS, ...Object.keys(clean.files)], options));
  const byFunction = new Map<string, Mutant[]>();
  for (const mutant of shuffled(mutants, `${SEED}`, (one) => JSON.stringify(one))) {
    const runs = ({ lines }: Run["setup"]) => lines[mutant.file]?.includes(mutant.line);
    const owner = atlas.at(mutant);
    // What runs at import would change the tests that do not run the line.
    if (owner && atlas.isEditable(owner) && !runs(clean.setup) && clean.tests.some(runs))
      byFunction.set(owner.id, [...(byFunction.get(owner.id) ?? []), mutant]);
  }
  return shuffled([...byFunction], `${SEED}`, ([id]) => id);
}

/** At most one in each function, so that no two sets of faults share one. */
export const seedFaults = (project: Project, most: number): Promise<Seeded> =>
  kept(project, `faults-${most}`, () => findFaults(project, most));

async function findFaults(project: Project, most: number): Promise<Seeded> {
  mkdirSync(keptIn(project, ""), { recursive: true });
  const environment = prepareEnvironment(project);
  const root = prepareCopy(project, environment, keptIn(project, "seeding"));
  const run = (selection: Project) => {
    const { command, env } = suiteCommand(selection, environment, root, keptIn(project, "selection.json"));
    return runTests({ root, command, env, timeout: TIMEOUT_SECONDS });
  };
  const clean = await kept(project, "clean", async () => {
    const { run: whole } = await run(project);
    return { ...whole, tests: whole.tests.filter(({ outcome }) => outcome === "passed") };
  });
  const failingRun = async (mutant: Mutant): Promise<Run | null> => {
    const ids = clean.tests.filter(({ lines }) => lines[mutant.file]?.includes(mutant.line)).map(({ id }) => id);
    const result = await whileMutated(root, mutant, () => run({ ...project, share: 1, pytest: ids }));
    return result.problems.length === 0 && result.status === 1 ? result.run : null;
  };
  const faults: Fault[] = [];
  for (const [id, mutants] of await mutantsByFunction(root, environment, clean)) {
    for (const mutant of mutants.slice(0, TRIES_PER_FUNCTION)) {
      const rerun = await kept(project, `runs/${digestOf(JSON.stringify(mutant))}`, () => failingRun(mutant));
      if (!rerun) continue;
      faults.push({ ...mutant, function: id, rerun });
      console.error(`${project.name}: fault ${faults.length} is in ${id}`);
      break;
    }
    if (faults.length === most) break;
  }
  return { clean, faults };
}
