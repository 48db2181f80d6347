/** Makes each seeded fault a case that a policy can search many times. */
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildDTG, type Direction, type ProjectGraph } from "@dtg/sdk";
import { CodeMap } from "../../packages/repair/src/control/code-map.ts";
import { SUSPECTS_TO_EXPLORE } from "../../packages/repair/src/control/explore.ts";
import { GraphTerrain } from "../../packages/repair/src/control/graph-terrain.ts";
import type { Link } from "../../packages/repair/src/control/terrain.ts";
import { locate } from "../../packages/repair/src/locate/locate.ts";
import { memo } from "../../packages/repair/src/maps.ts";
import type { Project } from "../accuracy/projects.ts";
import { releaseOf } from "../accuracy/workspace.ts";
import { digestOf, kept } from "./kept.ts";
import { type Fault, runWith, type Seeded } from "./seed.ts";
import type { Case } from "./trial.ts";

function digestOfSources(folder: string, names: RegExp): string {
  const path = fileURLToPath(new URL(`../../packages/repair/src/${folder}/`, import.meta.url));
  const files = readdirSync(path).filter((name) => names.test(name));
  return digestOf(files.map((name) => readFileSync(path + name, "utf8")).join()).slice(0, 12);
}

/** What is kept holds only for the code that made it. */
const LOCATED = `located-${digestOfSources("locate", /\.ts$/)}`;
const LINKED = `linked-${digestOfSources("control", /^(atlas|links|code-map)\.ts$/)}`;

class KeptMap extends CodeMap {
  readonly #links = new Map<string, Promise<readonly Link[]>>();

  constructor(
    private readonly project: Project,
    graph: ProjectGraph,
  ) {
    super(graph);
  }

  override links(id: string, direction: Direction): Promise<readonly Link[]> {
    const name = `${LINKED}/${digestOf(`${direction} ${id}`)}`;
    return memo(this.#links, name, () => kept(this.project, name, () => super.links(id, direction)));
  }
}

/** The id and the message of the first test that fails. */
function reportOf({ rerun }: Fault): string {
  const test = rerun.tests.find(({ failure }) => failure);
  return `${test?.id}\n${test?.failure?.message}`;
}

async function locateFault(graph: ProjectGraph, seeded: Seeded, fault: Fault) {
  const traced = await graph.withOnlyRun(runWith(seeded, fault));
  const suspects = await locate(traced, { report: reportOf(fault), limit: SUSPECTS_TO_EXPLORE });
  const located = { suspects, tests: [...traced.tests()], coverage: traced.coverage() };
  await traced.close();
  return located;
}

/** The runs are those of the faulty code. The graph is that of the code without the one changed line, built once. */
export async function casesOf(project: Project, seeded: Seeded): Promise<Case[]> {
  const include = Object.keys(seeded.clean.files).map((file) => `/${file}`);
  const graph = await buildDTG({ root: releaseOf(project), include, cache: false, jobs: 1 });
  await graph.addRun(seeded.clean);
  const code = new KeptMap(project, graph);
  const cases: Case[] = [];
  for (const fault of seeded.faults) {
    const name = `${LOCATED}/${digestOf(`${fault.file} ${fault.line} ${fault.text}`)}`;
    const { suspects, tests, coverage } = await kept(project, name, () => locateFault(graph, seeded, fault));
    const terrain = new GraphTerrain(code, reportOf(fault), { tests: () => tests.values(), coverage: () => coverage });
    cases.push({ project: project.name, fault, suspects: terrain.startsAt(suspects), terrain });
  }
  return cases;
}
