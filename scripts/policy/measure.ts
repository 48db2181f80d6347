/**
 * `npm run bench:policy [-- --develop --write]`: sets the learned policy beside the greedy one, on seeded faults that it
 * was not trained on. It runs the projects' code.
 */
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { greedy } from "../../packages/repair/src/control/greedy.ts";
import { DEFAULT_POLICY } from "../../packages/repair/src/control/policy.ts";
import { uct } from "../../packages/repair/src/control/uct.ts";
import type { ActionValues } from "../../packages/repair/src/control/values.ts";
import { run } from "../run.ts";
import { casesOf } from "./cases.ts";
import { FAULTS_PER_PROJECT, PROJECTS } from "./projects.ts";
import { seedFaults } from "./seed.ts";
import { HEADER, mean, rowOf } from "./table.ts";
import { type Case, neverRetrying, scoresAcross, scoresOf, train } from "./trial.ts";

const OPTIONS = {
  /** Cross-validates on the training faults, so that a change can be judged without a look at the others. */
  develop: { type: "boolean" },
  /** Makes the trained values those that a new user starts with. */
  write: { type: "boolean" },
} as const;
const TRAINED_FILE = new URL("../../packages/repair/src/control/trained.ts", import.meta.url);
const FOLDS = 4;
const DECIMALS = 2;

const rounded = (values: ActionValues): ActionValues =>
  JSON.parse(JSON.stringify(values), (_, value) =>
    typeof value === "number" ? Number(value.toFixed(DECIMALS)) : value,
  );

function writeTrained(values: ActionValues): void {
  writeFileSync(
    TRAINED_FILE,
    `/** Written by \`npm run bench:policy -- --write\`. */
import type { ActionValues } from "./values.ts";

export const TRAINED: ActionValues = ${JSON.stringify(values)};
`,
  );
}

await run(async (args) => {
  const { develop, write } = parseArgs({ args, options: OPTIONS }).values;
  if (develop && write) throw new Error("--write keeps only values that were measured, so leave out --develop");
  const [training, heldOut]: Case[][] = [[], []];
  for (const project of PROJECTS)
    for (const [index, one] of (await casesOf(project, await seedFaults(project, FAULTS_PER_PROJECT))).entries())
      (index % 2 === 0 ? training : heldOut).push(one);

  const cases = develop ? training : heldOut;
  const values = rounded(await train(training));
  const baseline = await scoresOf(cases, greedy);
  const learned = develop
    ? await scoresAcross(cases, training, (one) => `${training.indexOf(one) % FOLDS}`)
    : await scoresOf(cases, uct(values));
  const rows = [
    rowOf("all", "greedy", baseline, baseline),
    rowOf("all", "learned", learned, baseline),
    rowOf("all", "learned on other projects", await scoresAcross(cases, training, (one) => one.project), baseline),
    rowOf("all", "greedy, never retrying", await scoresOf(cases, neverRetrying(greedy)), baseline),
    ...PROJECTS.flatMap(({ name }) => {
      const [own, other] = [baseline, learned].map((scores) => scores.filter((_, at) => cases[at].project === name));
      return [rowOf(name, "greedy", own, own), rowOf(name, "learned", other, own)];
    }),
  ];
  console.log([...HEADER, ...rows].join("\n"));
  if (write) writeTrained(values);
  const better = mean(learned.map(({ steps }, at) => steps - baseline[at].steps)) < 0 ? "learned" : "greedy";
  if (!develop && better !== DEFAULT_POLICY) throw new Error(`${better} takes fewer steps, but is not the default`);
});
