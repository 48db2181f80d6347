/** Makes each seeded fault a case that a policy can search many times without building its graph again. */
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildDTG, type Direction, type ProjectGraph } from "@dtg/sdk";
import { CodeMap } from "../../packages/repair/src/control/code-map.ts";
import { SUSPECTS_TO_EXPLORE } from "../../packages/repair/src/control/explore.ts";
import { GraphTerrain } from "../../packages/repair/src/control/graph-terrain.ts";
import type { Link } from "../../packages/repair/src/control/terrain.ts";
import { locate } from "../../packages/repair/src/locate/locate.ts";
import type { Project } from "../accuracy/projects.ts";
import { prepareCopy, prepareEnvironment, releaseOf } from "../accuracy/workspace.ts";
import { digestOf, kept, keptIn } from "./kept.ts";
import { type Fault, runWith, type Seeded, whileMutated } from "./seed.ts";
import type { Case } from "./trial.ts";

function digestOfSources(folder: string, names: RegExp): string {
  const path = fileURLToPath(new URL(`../../packages/repair/src/${folder}/`, import.meta.url));
  const files = readdirSync(path).filter((name) => names.test(name));
  return digestOf(files.map((name) => readFileSync(path + name, "utf8")).join()).slice(0, 12);
}

/** What is kept holds only for the code that made it. */
const LOCATED = `located-${digestOfSources("locate", /\.ts$/)}`;
const LINKED = `linked-${digestOfSources("control", /^(atlas|links|code-map)\.ts$/)}`;

/** Of the files that the sample of tests runs. */
const graphOf = (root: string, { clean }: Seeded): Promise<ProjectGraph> =>
  buildDTG({ root, include: Object.keys(clean.files).map((file) => `/${file}`), jobs: 1 });

/** The id and the message of the first test that fails. */
function reportOf({ rerun }: Fault): string {
  const test = rerun.tests.find(({ failure }) => failure);
  return `${test?.id}\n${test?.failure?.message}`;
}

/** Each on a graph of the code with the fault in it. */
async function locateFaults(project: Project, seeded: Seeded) {
  const root = prepareCopy(project, prepareEnvironment(project), keptIn(project, "locating"));
  const located = [];
  for (const [index, fault] of seeded.faults.entries()) {
    const locateIt = async () => {
      console.error(`${project.name}: locating fault ${index + 1}`);
      const graph = await graphOf(root, seeded);
      await graph.addRun(runWith(seeded, fault));
      const suspects = await locate(graph, { report: reportOf(fault), limit: SUSPECTS_TO_EXPLORE });
      const found = { suspects, tests: [...graph.tests()], coverage: graph.coverage() };
      await graph.close();
      return found;
    };
    const name = `${LOCATED}/${digestOf(`${fault.file} ${fault.line} ${fault.text}`)}`;
    located.push({ fault, ...(await kept(project, name, () => whileMutated(root, fault, locateIt))) });
  }
  return located;
}

/** The moves are looked up on one graph for all faults, that of the code without any. */
export async function casesOf(project: Project, seeded: Seeded): Promise<Case[]> {
  const located = await locateFaults(project, seeded);
  const graph = await graphOf(releaseOf(project), seeded);
  await graph.addRun(seeded.clean);
  const code = new (class extends CodeMap {
    override links(id: string, direction: Direction): Promise<readonly Link[]> {
      return kept(project, `${LINKED}/${digestOf(`${direction} ${id}`)}`, () => super.links(id, direction));
    }
  })(graph);
  return located.map(({ fault, suspects, tests, coverage }) => ({
    project: project.name,
    fault,
    suspects: suspects.filter(({ id }) => code.atlas.has(id)),
    terrain: new GraphTerrain(code, reportOf(fault), { tests: () => tests.values(), coverage: () => coverage }),
  }));
}
