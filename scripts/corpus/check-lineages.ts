/** `npm run corpus:lineages [NAME…]`: asks each release about its labelled lineages, and fails on a new or a fixed miss. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type * as Sdk from "@dtg/sdk";
import { run } from "../run.ts";
import { LINEAGES, type Lineage } from "./lineages.ts";
import { CORPUS_FOLDER, releasesNamed } from "./releases.ts";

interface Answer {
  readonly lineage: Lineage;
  readonly verdict: ReturnType<Sdk.ProjectGraph["flow"]>["verdict"];
}

const sdk: typeof Sdk = await import(new URL("../../dist/index.js", import.meta.url).href);

function folderOf(name: string): string {
  const folder = join(CORPUS_FOLDER, name);
  if (!existsSync(folder)) throw new Error(`${name} is not fetched; run npm run corpus`);
  return folder;
}

function buildName({ project, libraries = [] }: Lineage): string {
  return [project, ...libraries].join("+");
}

/** A non-flow answered `unknown` is neither right nor a miss. */
function isMiss({ lineage, verdict }: Answer): boolean {
  return (verdict === "found") !== lineage.flows;
}

function isUnexpected(answer: Answer): boolean {
  return isMiss(answer) !== (answer.lineage.knownMiss !== undefined);
}

/** Answers lineages that share one build. */
async function ask(lineages: readonly Lineage[]): Promise<Answer[]> {
  const { project, libraries = [] } = lineages[0];
  const graph = await sdk.buildDTG({ root: folderOf(project), libraries: libraries.map(folderOf), cache: false });
  try {
    return lineages.map((lineage) => ({
      lineage,
      verdict: graph.flow({ from: lineage.from, to: lineage.to }).verdict,
    }));
  } finally {
    await graph.close();
  }
}

function printUnlessRight(answer: Answer): void {
  const { lineage, verdict } = answer;
  const { from, to, reason, knownMiss } = lineage;
  const print = (status: string, note: string) =>
    console.log(`${buildName(lineage)}: ${status}: ${from} -> ${to} is ${verdict}\n  ${note}`);
  if (isMiss(answer)) print(knownMiss === undefined ? "MISS" : "known miss", knownMiss ?? reason);
  else if (knownMiss !== undefined) print("FIXED", "Remove its knownMiss.");
  else if (verdict === "unknown") print("undecided", reason);
}

function printTally(title: string, answers: readonly Answer[]): void {
  const counts = ["found", "none", "unknown"].map(
    (verdict) => `${answers.filter((answer) => answer.verdict === verdict).length} ${verdict}`,
  );
  console.log(`${answers.length} ${title}: ${counts.join(", ")}`);
}

await run(async (names) => {
  const projects = new Set(releasesNamed(names).map(({ name }) => name));
  const chosen = LINEAGES.filter(({ project }) => projects.has(project));
  if (chosen.length === 0) throw new Error(`no lineages are labelled in ${names.join(", ")}`);

  const answers: Answer[] = [];
  for (const build of new Set(chosen.map(buildName))) {
    const batch = await ask(chosen.filter((lineage) => buildName(lineage) === build));
    batch.forEach(printUnlessRight);
    answers.push(...batch);
  }
  const labelled = (flows: boolean) => answers.filter(({ lineage }) => lineage.flows === flows);
  printTally("flows", labelled(true));
  printTally("non-flows", labelled(false));

  const unexpected = answers.filter(isUnexpected).length;
  if (unexpected > 0) throw new Error(`failed: ${unexpected} of ${answers.length} answers are not as recorded`);
});
