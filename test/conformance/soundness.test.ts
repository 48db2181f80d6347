/** Every flow that a run shows must be found. `DTG_SEED` and `DTG_PROGRAMS` choose other programs, or more. */
import { join } from "node:path";
import { buildDTG, checkGraph } from "@dtg/sdk";
import { checkFlow } from "@dtg/sdk/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../support/folders.ts";
import { type Observation, observe } from "./observe.ts";
import { observeC } from "./observe-c.ts";
import { programs } from "./programs.ts";
import { cPrograms } from "./programs-c.ts";
import type { Code } from "./templates.ts";

const SEED = Number(process.env.DTG_SEED ?? 1);
const count = (usual: number): number => Number(process.env.DTG_PROGRAMS ?? usual);
/** Each run of a Python program takes other branches. */
const ROUNDS = 12;
/** Stops a C program at an index out of bounds or a null pointer, which would be the generator's fault. */
const TRAPS = ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"];

interface Language {
  readonly name: string;
  readonly file: string;
  readonly count: number;
  readonly generated: Code;
  readonly run: (texts: readonly string[], paths: readonly string[]) => Observation[];
}

const LANGUAGES: Language[] = [
  {
    name: "Python",
    file: "main.py",
    count: count(100),
    generated: programs,
    run: (_, paths) => observe(paths, ROUNDS),
  },
  {
    name: "C",
    file: "main.c",
    count: count(30),
    generated: cPrograms,
    run: (texts) => texts.map((text) => observeC({ "main.c": text }, TRAPS)),
  },
];

const numbered = (program: string): string =>
  program
    .split("\n")
    .map((line, index) => `${String(index + 1).padStart(4)}  ${line}`)
    .join("\n");

async function expectSoundness({ file, count, generated, run }: Language): Promise<void> {
  const texts = fc.sample(generated, { seed: SEED, numRuns: count, unbiased: true });
  const roots = texts.map((text) => folderWith({ [file]: text }));
  const runs = run(
    texts,
    roots.map((root) => join(root, file)),
  );
  const tally = { sinks: 0, seen: 0, none: 0 };
  for (const [index, root] of roots.entries()) {
    const context = `program ${index} of seed ${SEED}:\n${numbered(texts[index] ?? "")}\n`;
    const sinks = Object.entries(runs[index]?.sinks ?? {});
    expect(runs[index]?.error, context).toBeNull();
    const graph = await buildDTG({ root, cache: false, jobs: 1 });
    const answers = new Map(
      sinks.map(([place]) => [place, checkFlow(graph, { from: "ret:source", to: `arg:sink@${place}` })]),
    );
    const violations = [...checkGraph(graph), ...[...answers.values()].flatMap(({ problems }) => problems)];
    await graph.close();
    const seen = sinks.filter(([, marked]) => marked).map(([place]) => place);
    const missed = seen.filter((place) => answers.get(place)?.verdict !== "found");
    expect(missed, context).toEqual([]);
    expect(violations, context).toEqual([]);
    tally.sinks += sinks.length;
    tally.seen += seen.length;
    tally.none += [...answers.values()].filter(({ verdict }) => verdict === "none").length;
  }
  // Neither programs without flows nor an analysis that finds everything may pass.
  expect(tally.seen / tally.sinks).toBeGreaterThan(0.1);
  expect(tally.none / tally.sinks).toBeGreaterThan(0.2);
}

test.for(LANGUAGES)(
  "every flow seen in $count generated $name programs is found",
  { timeout: 120_000 + 2_000 * count(100) },
  expectSoundness,
);
