/** Every flow that a run shows must be found. `DTG_SEED` and `DTG_PROGRAMS` choose other programs, or more. */
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../support/folders.ts";
import { observe } from "./observe.ts";
import { programs } from "./programs.ts";
import { analyse } from "./verdicts.ts";

const SEED = Number(process.env.DTG_SEED ?? 1);
const COUNT = Number(process.env.DTG_PROGRAMS ?? 100);
/** Each run of a program takes other branches. */
const ROUNDS = 12;

const numbered = (program: string): string =>
  program
    .split("\n")
    .map((line, index) => `${String(index + 1).padStart(4)}  ${line}`)
    .join("\n");

test(`every flow seen in ${COUNT} generated programs is found`, { timeout: 120_000 + 1_000 * COUNT }, async () => {
  const texts = fc.sample(programs, { seed: SEED, numRuns: COUNT, unbiased: true });
  const roots = texts.map((text) => folderWith({ "main.py": text }));
  const runs = observe(
    roots.map((root) => join(root, "main.py")),
    ROUNDS,
  );
  const tally = { sinks: 0, seen: 0, none: 0 };
  for (const [index, root] of roots.entries()) {
    const context = `program ${index} of seed ${SEED}:\n${numbered(texts[index] ?? "")}\n`;
    const sinks = Object.entries(runs[index]?.sinks ?? {});
    expect(runs[index]?.error, context).toBeNull();
    const { verdicts, violations } = await analyse(
      root,
      sinks.map(([place]) => place),
    );
    const seen = sinks.filter(([, marked]) => marked).map(([place]) => place);
    const missed = seen.filter((place) => verdicts.get(place) !== "found");
    expect(missed, context).toEqual([]);
    expect(violations, context).toEqual([]);
    tally.sinks += sinks.length;
    tally.seen += seen.length;
    tally.none += [...verdicts.values()].filter((verdict) => verdict === "none").length;
  }
  // Neither programs without flows nor an analysis that finds everything may pass.
  expect(tally.seen / tally.sinks).toBeGreaterThan(0.1);
  expect(tally.none / tally.sinks).toBeGreaterThan(0.2);
});
