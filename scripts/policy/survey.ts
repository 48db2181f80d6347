/** Asks each fault's graph all that a policy could ask, so that training can go over a fault many times without it. */
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildDTG, type ProjectGraph } from "@dtg/sdk";
import { SUSPECTS_TO_EXPLORE } from "../../packages/repair/src/control/explore.ts";
import { GraphTerrain } from "../../packages/repair/src/control/graph-terrain.ts";
import { DIRECTIONS, type Inspection, type Link, type Sight } from "../../packages/repair/src/control/terrain.ts";
import type { Start } from "../../packages/repair/src/control/tree.ts";
import { locate } from "../../packages/repair/src/locate/locate.ts";
import type { Project } from "../accuracy/projects.ts";
import { prepareCopy, prepareEnvironment } from "../accuracy/workspace.ts";
import { digestOf, kept, keptIn } from "./kept.ts";
import { type Fault, runWith, type Seeded, whileMutated } from "./seed.ts";

export interface Surveyed {
  readonly sight: Sight;
  readonly inspection: Inspection;
  readonly upstream: readonly Link[];
  readonly downstream: readonly Link[];
}

export interface Case {
  readonly project: string;
  /** The id of the faulty function. */
  readonly faulty: string;
  readonly suspects: readonly Start[];
  readonly tests: readonly string[];
  readonly places: ReadonlyMap<string, Surveyed>;
}

function digestOfSources(folder: string, isWanted: (name: string) => boolean): string {
  const path = fileURLToPath(new URL(`../../packages/repair/src/${folder}/`, import.meta.url));
  const names = readdirSync(path).filter((name) => name.endsWith(".ts") && isWanted(name));
  return digestOf(names.map((name) => readFileSync(path + name, "utf8")).join()).slice(0, 12);
}

/** What is kept holds only for the code that made it. */
const LOCATE = digestOfSources("locate", () => true);
const TERRAIN = digestOfSources("control", (name) => /^(atlas|baseline|links|graph-terrain)\./.test(name));

/** The id and the message of the first test that fails. */
function reportOf({ rerun }: Fault): string {
  const test = rerun.tests.find(({ failure }) => failure);
  return `${test?.id}\n${test?.failure?.message}`;
}

/** Adds all that can be reached from `starts` and is not among the places yet. */
async function surveyFrom(terrain: GraphTerrain, starts: readonly string[], places: Map<string, Surveyed>) {
  const queue = new Set(starts);
  for (const id of queue) {
    if (places.has(id)) continue;
    const [upstream, downstream] = [await terrain.links(id, DIRECTIONS[0]), await terrain.links(id, DIRECTIONS[1])];
    places.set(id, { sight: terrain.sight(id), inspection: terrain.inspect(id), upstream, downstream });
    for (const link of [...upstream, ...downstream]) queue.add(link.id);
  }
  return places;
}

export async function surveyFaults(project: Project, seeded: Seeded): Promise<Case[]> {
  const root = prepareCopy(project, prepareEnvironment(project), keptIn(project, "surveying"));
  let graph: ProjectGraph | undefined;
  const cases: Case[] = [];
  for (const fault of seeded.faults) {
    const key = digestOf(`${fault.file} ${fault.line} ${fault.text}`);
    const survey = async (): Promise<Case> => {
      graph ??= await buildDTG({ root, cache: false, jobs: 1 });
      let t=Date.now(); const lap=(n)=>{console.error(n,Date.now()-t);t=Date.now()};
      await graph.update(); lap("update");
      await graph.addRun(runWith(seeded, fault)); lap("run");
      const report = reportOf(fault);
      const found = await locate(graph, { report, limit: SUSPECTS_TO_EXPLORE }); lap("locate");
      const suspects = found.map(({ id, score }) => ({ id, score }));
      const terrain = new GraphTerrain(graph, report); lap("terrain");
      const known = await kept(project, `${TERRAIN}/${key}`, () => surveyFrom(terrain, terrain.tests, new Map()));
      const places = await surveyFrom(terrain, suspects.map(({ id }) => id), known); lap("survey "+places.size+" rank "+suspects.findIndex(s=>s.id==fault.function));
      console.error(`${project.name}: surveyed fault ${cases.length + 1}`);
      return { project: project.name, faulty: fault.function, suspects, tests: terrain.tests, places };
    };
    cases.push(await kept(project, `${TERRAIN}/${LOCATE}/${key}`, () => whileMutated(root, fault, survey)));
  }
  await graph?.close();
  return cases;
}
