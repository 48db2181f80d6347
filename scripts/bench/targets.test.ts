import { expect, test } from "vitest";
import type { Build, Results } from "./parts.ts";
import { median, percentile } from "./statistics.ts";
import { targetTable } from "./targets.ts";

const build: Build = { wall: 10, cpu: 16, peakMiB: 1536, stages: {}, files: [], lines: 0 };

function cells(project: string, results: Results, title: string): string[] | undefined {
  return targetTable(new Map([[project, results]]))
    .map((line) => line.split(/ {2,}/))
    .find((row) => row[0] === title && row[1] === project)
    ?.slice(2);
}

test("a figure on the bound meets 'at most' but not 'under'", () => {
  const results = { measured: { build, floor: { wall: 5, cpu: 4, peakMiB: 1, namedNodes: 1 } }, failures: {} };
  expect(cells("sympy", results, "cold build / floor, CPU")).toEqual(["4.00×", "at most 4×", "met"]);
  expect(cells("sympy", results, "cold build, peak on the default heap")).toEqual([
    "1.50 GiB",
    "under 1.5 GiB",
    "not met",
  ]);
  expect(cells("pillow", results, "cold build / floor, CPU")?.at(-1)).toBe("no target here");
});

test("a peer's failure leaves a target open, and ours misses it", () => {
  const results = { measured: { build }, failures: { atom: "no Java", update: "signal 6" } };
  expect(cells("pillow", results, "atom / cold build, wall")?.at(-1)).toBe("not run (atom: no Java)");
  expect(cells("pillow", results, "update(), other edit / cold build")?.at(-1)).toBe("not met (update: signal 6)");
  expect(cells("pillow", results, "flow, median")?.at(-1)).toBe("not run");
});

test("percentiles go by nearest rank", () => {
  const descending = Array.from({ length: 200 }, (_, index) => 200 - index);
  expect([median(descending), percentile(descending, 0.95), median([3, 1, 20])]).toEqual([100, 190, 3]);
});
