import { expect, test } from "vitest";
import { graphOf } from "../../../../test/support/graphs.ts";
import { CodeMap } from "../../src/control/code-map.ts";
import { GraphTerrain } from "../../src/control/graph-terrain.ts";
import type { Outcome } from "../../src/control/handover.ts";
import { lessonsOf } from "../../src/control/lessons.ts";
import { rewardOf } from "../../src/control/reward.ts";
import { search } from "../../src/control/search.ts";
import { uct, upperBound } from "../../src/control/uct.ts";
import { type ActionValues, learn, UNTRAINED } from "../../src/control/values.ts";
import { exploring, FAILED, FIXED, fixes, SHOP, suspectsOf } from "./programs.ts";

async function searcher(scores: Readonly<Record<string, number>>) {
  const graph = await graphOf(SHOP);
  const terrain = new GraphTerrain(new CodeMap(graph), "");
  const common = { terrain, suspects: suspectsOf(graph, scores), steps: 60, validations: 5 };
  return (values: ActionValues, answer: (focus: string) => Outcome, exploration?: number) =>
    search({ ...common, policy: uct(values, exploration), validate: async ({ name }) => answer(name) });
}

async function trained(walk: Awaited<ReturnType<typeof searcher>>, answer: (focus: string) => Outcome) {
  let values = UNTRAINED;
  for (let run = 0; run < 100; run++) values = learn(values, lessonsOf(await walk(values, answer)), 0.1);
  return values;
}

test("an arm's bound is its value and a bonus, which its own visits lower and its siblings' raise", () => {
  const arm = { value: 0.1, gain: 0.2, visits: 3 };
  expect(upperBound(arm, 8, 2)).toBeCloseTo(0.1 + 2 * 0.4 * Math.sqrt(Math.LN10 / 4));
  expect(upperBound({ ...arm, visits: 4 }, 8, 2)).toBeLessThan(upperBound(arm, 8, 2));
  expect(upperBound(arm, 9, 2)).toBeGreaterThan(upperBound(arm, 8, 2));
  expect(upperBound({ ...arm, gain: 0 }, 8, 2)).toBe(0.1);
});

test("exploration looks at a rival before the first attempt", async () => {
  const walk = await searcher({ total: 1, label: 0.9 });
  const secondStep = async (exploration: number) => (await walk(UNTRAINED, () => FAILED, exploration)).steps[1];
  expect(await secondStep(0)).toMatchObject({ action: "validate", function: "total" });
  expect(await secondStep(1)).toMatchObject({ action: "inspect", function: "label" });
});

test("a fix is credited to the move that found its place, and not to the other", async () => {
  const walk = await searcher({ discounted: 1 });
  const found = await walk(UNTRAINED, fixes("rate"));
  const gainsOf = (action: string) => lessonsOf(found).filter((one) => one.action === action && one.gain > 0);
  expect(gainsOf("upstream")).toMatchObject([{ gain: found.attempts.at(-1)?.reward }]);
  expect(gainsOf("downstream")).toEqual([]);
});

test("with no fix, nothing is learned of a place that was not tried", async () => {
  const found = await (await searcher({ label: 1, total: 0.001 }))(UNTRAINED, () => FAILED);
  const tried = new Set(found.attempts.map(({ focus }) => focus));
  expect(tried.size).toBeLessThan(found.tree.places.size);
  expect(lessonsOf(found).filter(({ action }) => action === "inspect")).toHaveLength(tried.size);
});

test("fixes upstream of the suspect teach the policy to go there first", async () => {
  const walk = await searcher({ discounted: 1 });
  const firstFocus = async (values: ActionValues) => (await walk(values, fixes("rate"))).attempts[0].focus.name;
  expect(await firstFocus(UNTRAINED)).toBe("discounted");
  expect(await firstFocus(await trained(walk, fixes("rate")))).toBe("rate");
});

test("where attempts only ever break tests, the policy learns to stop after one", async () => {
  const walk = await searcher({ label: 1 });
  const harm = () => ({ ...FAILED, regressions: 50 });
  expect((await walk(UNTRAINED, harm)).ending).toBe("validations");
  const { ending, attempts } = await walk(await trained(walk, harm), harm);
  expect([ending, attempts.length]).toEqual(["stopped", 1]);
});

test("the reward counts the fix and progress, less each of three costs", () => {
  const free = { ...FIXED, patchLines: 0 };
  expect(rewardOf(free, 0)).toBe(1);
  expect(rewardOf({ ...free, isFixed: false, mendedShare: 0.5 }, 0)).toBeCloseTo(0.15);
  expect(rewardOf({ ...free, isFixed: false, regressions: 3 }, 0)).toBeCloseTo(0.3 - 0.3);
  expect(rewardOf({ ...free, patchLines: 40 }, 0)).toBeCloseTo(0.9);
  expect(rewardOf(free, 200)).toBeCloseTo(0.95);
  expect(rewardOf({ ...free, patchLines: 1e9 }, 1e9)).toBeGreaterThan(rewardOf({ ...free, isFixed: false }, 0));
});

test("an edit with more data downstream earns less, and one outside the graph has none", async () => {
  const graph = await graphOf(SHOP);
  const rewardAt = async (file: string, line: number) => {
    const outcome = { ...FIXED, edited: [{ file, line, endLine: line }] };
    return (await exploring(graph, { rate: 1 }, () => outcome)).steps.at(-1)?.reward ?? Number.NaN;
  };
  expect(await rewardAt("app.py", 3)).toBeLessThan(await rewardAt("app.py", 14));
  expect(await rewardAt("rates.json", 1)).toBe(rewardOf(FIXED, 0));
});
