/**
 * `npm run locate:score -- --repos DIR REPORTS.jsonl…`: scores `locate` on reports with known fixes, beside plain
 * BM25 and beside its own ranking without the graph's edges.
 */
import type { Bm25 } from "../../packages/repair/src/locate/bm25.ts";
import { isTest } from "../../packages/repair/src/locate/codebase.ts";
import { wordsIn } from "../../packages/repair/src/locate/concordance.ts";
import { suspectsBy } from "../../packages/repair/src/locate/locate.ts";
import { Locator } from "../../packages/repair/src/locate/locator.ts";
import { ranked, weigh } from "../../packages/repair/src/locate/ranking.ts";
import { WITHOUT_EDGES } from "../../packages/repair/src/locate/weights.ts";
import { TOP_LEVEL } from "../../packages/repair/src/naming.ts";
import { markdownTable } from "../markdown-table.ts";
import { run } from "../run.ts";
import { HIT_COLUMNS, type Hit, hitCells, hitOf, type Place } from "./hits.ts";
import { graphsOf, type KnownFix, readArguments, readFixes } from "./reports.ts";

const METHODS = ["plain BM25", "`locate` without edges", "`locate`"];

/** Tests are left out of the two rankings that `locate` is held against, which can only help them. */
function placesBy({ codebase }: Locator, scores: Float64Array): Place[] {
  const units = ranked(codebase.units, scores).filter((unit) => !isTest(unit));
  return units.map(({ file, name }) => ({ file: file.path, function: name }));
}

/** The whole report against whole functions, and against whole files. */
function bm25Hit(locator: Locator, fix: KnownFix): Hit {
  const { byStem, stemsOf } = locator.vocabulary;
  const stems = wordsIn(fix.issue).flatMap(stemsOf);
  const terms = [...new Set(stems)].map((stem) => ({
    text: stem,
    tokens: [stem],
    weight: stems.filter((other) => other === stem).length,
    positions: byStem.unit.concordance.find(stem),
  }));
  const placesIn = (index: Bm25): Place[] => placesBy(locator, index.score(terms));
  const functions = placesIn(byStem.unit).filter((place) => place.function !== TOP_LEVEL);
  return hitOf(
    fix,
    functions,
    placesIn(byStem.file).map(({ file }) => file),
  );
}

await run(async (args) => {
  const { repos, words } = readArguments(args);
  const hits = METHODS.map((): Hit[] => []);
  for await (const [graph, fixes] of graphsOf(repos, words.flatMap(readFixes))) {
    const locator = new Locator(graph);
    for (const fix of fixes) {
      const signals = await locator.gather(fix.issue);
      const own = [
        bm25Hit(locator, fix),
        hitOf(fix, placesBy(locator, weigh(signals, WITHOUT_EDGES))),
        hitOf(fix, suspectsBy(locator, signals)),
      ];
      for (const [method, hit] of own.entries()) hits[method].push(hit);
      console.error(fix.id, ...own.map(({ files, functions }) => (files ? "F" : "-") + (functions ? "f" : "-")));
    }
  }
  console.log(
    markdownTable(
      ["Ranking", ...HIT_COLUMNS],
      METHODS.map((name, method) => [name, ...hitCells(hits[method])]),
    ),
  );
});
