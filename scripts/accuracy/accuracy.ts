/**
 * `npm run accuracy [-- NAME… --reuse --misses --out FOLDER]`: traces the tests of real projects, and holds their static graphs
 * to the calls that were seen. It runs the projects' code.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { CodeIndex, Graph } from "@dtg/core";
import { buildDTG } from "@dtg/sdk";
import { run } from "../run.ts";
import { byCause, describeMisses, type Miss } from "./misses.ts";
import { projectsNamed } from "./projects.ts";
import { causeList, missedTargets, type Result, scoreTable, type Tested, testTable } from "./report.ts";
import { scoreCalls } from "./score.ts";
import { keptObservation, observeProject } from "./trace.ts";
import { releaseOf } from "./workspace.ts";

const OPTIONS = {
  reuse: { type: "boolean" },
  misses: { type: "boolean" },
  /** Where the misses are written. */
  out: { type: "string", default: ".bench/misses" },
} as const;

function writeMisses(folder: string, name: string, misses: readonly Miss[]): void {
  const file = join(folder, `${name}.ndjson`);
  const lines = byCause(misses).flatMap(([, group]) => group.map((miss) => `${JSON.stringify(miss)}\n`));
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, lines.join(""));
  console.log(`${name}: ${misses.length} missed, in ${file}\n${causeList(misses)}\n`);
}

await run(async (args) => {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const projects = projectsNamed(positionals);
  const results: Result[] = [];
  const tested: Tested[] = [];
  const allMisses: Miss[] = [];
  for (const project of projects) {
    const { name } = project;
    const root = releaseOf(project);
    if (!values.reuse) console.error(`${name}: running its tests`);
    const observation = values.reuse ? keptObservation(project) : await observeProject(project);
    for (const problem of observation.problems) console.error(`${name}: ${problem}`);
    for (const { test, host } of observation.selection.refused)
      if (test !== null) console.error(`${name}: ${test} was refused ${host}, and should be left out`);

    const index = new CodeIndex(Graph.tablesOf(await buildDTG({ root, cache: false })));
    const { score, missed } = scoreCalls(index, observation.calls);
    results.push({ name, score });
    tested.push({ name, observation });
    if (!values.misses) continue;
    const misses = describeMisses(index, root, missed);
    writeMisses(values.out, name, misses);
    allMisses.push(...misses);
  }
  if (values.misses && projects.length > 1)
    console.log(`pooled: ${allMisses.length} missed\n${causeList(allMisses)}\n`);
  console.log(`${testTable(tested)}\n\n${scoreTable(results)}`);
  const failures = missedTargets(results, projects.length === projectsNamed([]).length);
  if (failures.length > 0) throw new Error(failures.join("\n"));
});
