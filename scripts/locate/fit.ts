/**
 * `npm run locate:fit -- --repos DIR REAL.jsonl HISTORY.jsonl`: prints the weights of `locate`, and what weights that were
 * fitted without a project, or without any real report, score on the real reports.
 */
import { isTest } from "../../packages/repair/src/locate/codebase.ts";
import { Locator } from "../../packages/repair/src/locate/locator.ts";
import { ranked, weigh } from "../../packages/repair/src/locate/ranking.ts";
import { WITH_EDGES, WITHOUT_EDGES } from "../../packages/repair/src/locate/weights.ts";
import { markdownTable } from "../markdown-table.ts";
import { run } from "../run.ts";
import { HIT_COLUMNS, type Hit, hitCells, hitOf, type Place } from "./hits.ts";
import { graphsOf, type KnownFix, readArguments, readFixes } from "./reports.ts";
import { type Choice, fitWeights, type Prior } from "./softmax.ts";

type Name = keyof typeof WITH_EDGES;

const NAMES = Object.keys(WITH_EDGES) as Name[];
/** A real report is worth this many commit messages. */
const REAL_IMPORTANCE = 4;
/** The units that score best are fitted against one by one, and the rest by a sample. */
const RIVALS = 300;
const SAMPLED = 100;
/** What a report says may count for little, but never against a unit. */
const EVIDENCE: Prior = { mean: 1, least: 0.3 };
/** Few of the reports have a traceback, and a user who gives one expects its frames. */
const FRAME: Prior = { mean: 1, least: 1 };
const trait = (mean: number): Prior => ({ mean, least: -Infinity });
const PRIORS: Partial<Record<Name, Prior>> = {
  isAside: trait(-3),
  isVendored: trait(-2),
  isTopLevel: trait(-1),
  isConstructor: trait(0),
  size: trait(1),
  branches: trait(1),
  documentation: trait(0),
  fileSize: trait(0),
  frame: FRAME,
  frameDepth: FRAME,
};

interface Example {
  readonly fix: KnownFix;
  readonly choice: Choice;
  /** Of a real report: every unit that is no test, and its signals. */
  readonly whole?: { readonly places: readonly Place[]; readonly columns: readonly Float32Array[] };
}

async function exampleOf(locator: Locator, fix: KnownFix, isReal: boolean): Promise<Example> {
  const signals = await locator.gather(fix.issue);
  const units = locator.codebase.units.filter((unit) => !isTest(unit));
  const order = ranked(units, weigh(signals, WITH_EDGES));
  const changed = order.filter(({ file, name }) => fix.functions.includes(`${file.path}:${name}`));
  const others = order.filter((unit) => !changed.includes(unit));
  const stride = Math.ceil(Math.max(1, others.length - RIVALS) / SAMPLED);
  const kept = [...changed, ...others.filter((_, at) => at < RIVALS || (at - RIVALS) % stride === 0)];
  const columnsOf = (among: typeof units) =>
    NAMES.map((name) => Float32Array.from(among, ({ index }) => signals[name].values[index]));
  const choice = {
    columns: columnsOf(kept),
    offsets: Float32Array.from(kept, (_, at) => (at < changed.length + RIVALS ? 0 : Math.log(stride))),
    chosen: changed.map((_, at) => at),
    importance: isReal ? REAL_IMPORTANCE : 1,
  };
  const places = units.map(({ file, name }) => ({ file: file.path, function: name }));
  return { fix, choice, whole: isReal ? { places, columns: columnsOf(units) } : undefined };
}

/** In the order of `NAMES`, with which those without edges begin. */
function fitted(examples: readonly Example[], count: number): number[] {
  const choices = examples.map(({ choice }) => choice).filter(({ chosen }) => chosen.length > 0);
  return fitWeights(
    choices,
    NAMES.slice(0, count).map((name) => PRIORS[name] ?? EVIDENCE),
  );
}

function hitsOf(examples: readonly Example[], weights: readonly number[]): Hit[] {
  return examples.flatMap(({ fix, whole }) => {
    if (!whole) return [];
    const scored = whole.places.map((place, unit) => ({
      ...place,
      score: weights.reduce((sum, weight, signal) => sum + weight * whole.columns[signal][unit], 0),
    }));
    return hitOf(
      fix,
      scored.sort((a, b) => b.score - a.score),
    );
  });
}

await run(async (args) => {
  const { repos, words } = readArguments(args);
  const [real, ...history] = words.map(readFixes);
  const examples: Example[] = [];
  for await (const [graph, fixes] of graphsOf(repos, [...real, ...history.flat()])) {
    const locator = new Locator(graph);
    for (const fix of fixes) examples.push(await exampleOf(locator, fix, real.includes(fix)));
    console.error(`${examples.length} reports read`);
  }
  const rows: string[][] = [];
  for (const [table, { length }] of [
    ["WITHOUT_EDGES", Object.keys(WITHOUT_EDGES)],
    ["WITH_EDGES", NAMES],
  ] as const) {
    const weights = fitted(examples, length).map((weight, at) => `${NAMES[at]}: ${Number(weight.toFixed(1))}`);
    console.log(`export const ${table} = { ${weights.join(", ")} };`);
    const leftOut = [...new Set(real.map(({ repo }) => repo))].flatMap((repo) => {
      const others = examples.filter(({ fix }) => fix.repo !== repo);
      return hitsOf(
        examples.filter((example) => !others.includes(example)),
        fitted(others, length),
      );
    });
    const unread = hitsOf(
      examples,
      fitted(
        examples.filter(({ whole }) => !whole),
        length,
      ),
    );
    rows.push([table, "its project", ...hitCells(leftOut)], [table, "any real report", ...hitCells(unread)]);
  }
  console.log(markdownTable(["Weights", "Fitted without", ...HIT_COLUMNS], rows));
});
