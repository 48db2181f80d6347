/** No damage to a program makes any stage throw. `DTG_SEED` and `DTG_PROGRAMS` choose other damage and more programs. */
import { checkGraph } from "@dtg/sdk";
import { expect, test } from "vitest";
import type { Files } from "../support/folders.ts";
import { graphOf } from "../support/graphs.ts";
import { type Below, mutate, seeded } from "./mutate.ts";
import { sampleCases } from "./samples.ts";

const SEED = Number(process.env.DTG_SEED ?? 1);
const MUTANTS_PER_PROGRAM = 4;

async function expectSound(files: Files, below: Below): Promise<void> {
  const graph = await graphOf(files);
  expect(graph.diagnostics.filter(({ reason }) => reason.endsWith("-failed"))).toEqual([]);
  expect(checkGraph(graph)).toEqual([]);
  const ids = new Set([...graph.nodes()].map(({ id }) => id));
  const edges = [...graph.edges()];
  expect(edges.filter(({ from, to }) => !ids.has(from) || !ids.has(to))).toEqual([]);
  if (edges.length === 0) return;
  const [{ from }, { to }] = [edges[below(edges.length)], edges[below(edges.length)]];
  const { verdict, paths } = graph.flow({ from, to });
  expect(paths.length > 0).toBe(verdict === "found");
  expect(graph.lineage({ of: to, direction: "upstream" }).nodes[0].id).toBe(to);
}

test.each(sampleCases(10))("mutants of $name", async ({ name, files }) => {
  const below = seeded([...name].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), SEED));
  for (let mutant = 0; mutant < MUTANTS_PER_PROGRAM; mutant++) {
    const damaged = Object.entries(files).map(([path, text]) => [path, mutate(text, below)]);
    await expectSound(Object.fromEntries(damaged), below);
  }
});

test.each(["noise.py", "noise.c"])("%s, binary but for NULs, gets an error", async (path) => {
  const below = seeded(SEED);
  const graph = await graphOf({ [path]: Uint8Array.from({ length: 100_000 }, () => 1 + below(255)) });
  const errors = graph.diagnostics.filter(({ severity }) => severity === "error").map(({ reason }) => reason);
  expect(errors).not.toEqual([]);
  expect(errors.filter((reason) => reason.endsWith("-failed"))).toEqual([]);
  expect(checkGraph(graph)).toEqual([]);
});
