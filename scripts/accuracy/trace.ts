/** Runs a project's tests under the tracer, and keeps what was seen so that it can be scored again. */
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import { gzipSync } from "node:zlib";
import { TEST_OUTCOMES } from "@dtg/core";
import { runTraced } from "@dtg/observe";
import { type DistinctCall, distinctCalls, ownNatives } from "./observed.ts";
import { type Project, SEED } from "./projects.ts";
import { folderOf, prepareCopy, prepareEnvironment } from "./workspace.ts";

/** What plugin/offline_sample.py reports. */
interface Selection {
  readonly collected: number;
  readonly selected: number;
  readonly leftOut: readonly string[];
  readonly refused: readonly { readonly test: string | null; readonly host: string }[];
}

export interface Observation {
  readonly selection: Selection;
  readonly outcomes: Readonly<Record<string, number>>;
  /** What the runner reported, and the limits that the tracer met. */
  readonly problems: readonly string[];
  readonly calls: readonly DistinctCall[];
}

const PLUGIN_FOLDER = fileURLToPath(new URL("plugin", import.meta.url));
/** A project's own options ask for coverage, or for workers. */
const PYTEST = ["-m", "pytest", "-p", "offline_sample", "-o", "addopts=", "-q", "--tb=line"];
/** For one test. Only there to end a hang. */
const TIMEOUT_SECONDS = 600;

const observationFile = (project: Project): string => join(folderOf(project), "observed.json");

export function keptObservation(project: Project): Observation {
  const file = observationFile(project);
  if (!existsSync(file)) throw new Error(`no run of ${project.name} is kept; run once without --reuse`);
  return JSON.parse(readFileSync(file, "utf8"));
}

/** What runs the project's sample in the copy `root`. The selection is written to `report`. */
export function suiteCommand(project: Project, environment: string, root: string, report: string) {
  return {
    command: [join(environment, "bin", "python"), ...PYTEST, ...project.pytest],
    env: {
      PATH: [join(environment, "bin"), process.env.PATH].join(delimiter),
      PYTHONPATH: [join(root, project.sources), PLUGIN_FOLDER].join(delimiter),
      PYTHONHASHSEED: String(SEED),
      PIP_NO_INDEX: "1",
      DTG_ACCURACY_SELECTION: JSON.stringify({ seed: SEED, share: project.share, leftOut: project.leftOut, report }),
    },
  };
}

export async function observeProject(project: Project): Promise<Observation> {
  const environment = prepareEnvironment(project);
  const root = prepareCopy(project, environment);
  const folder = folderOf(project);
  const report = join(folder, "selection.json");
  rmSync(report, { force: true });
  const { run, output, problems } = await runTraced(
    {
      root,
      ...suiteCommand(project, environment, root, report),
      timeout: TIMEOUT_SECONDS,
    },
    { exhaustive: true },
  );
  const log = join(folder, "pytest.log");
  writeFileSync(log, output);
  if (run.tests.length === 0) throw new Error(`no test of ${project.name} ran; see ${log}`);

  const counts = TEST_OUTCOMES.map((outcome) => [outcome, run.tests.filter((test) => test.outcome === outcome).length]);
  const observation: Observation = {
    selection: JSON.parse(readFileSync(report, "utf8")),
    outcomes: Object.fromEntries(counts.filter(([, count]) => count !== 0)),
    problems: [
      ...new Set([
        ...problems.map(({ message }) => message),
        ...[run.setup, ...run.tests].flatMap(({ limits }) => limits),
      ]),
    ],
    calls: distinctCalls(run, ownNatives(root, project.sources)),
  };
  writeFileSync(join(folder, "run.v8.gz"), gzipSync(serialize(run), { level: 1 }));
  // Others may be scoring the last run meanwhile.
  writeFileSync(`${observationFile(project)}.new`, JSON.stringify(observation));
  renameSync(`${observationFile(project)}.new`, observationFile(project));
  return observation;
}
