import { expect, test } from "vitest";
import { bootstrap, rowOf } from "./table.ts";

test("the interval of a fair coin's mean is as wide as theory says", () => {
  const [low, high] = bootstrap(Array.from({ length: 100 }, (_, toss) => toss % 2));
  expect(low).toBeCloseTo(0.402, 1);
  expect(high).toBeCloseTo(0.598, 1);
});

test("differences are taken fault by fault", () => {
  const scores = (...steps: number[]) => steps.map((count) => ({ isReached: true, steps: count, validations: 1 }));
  expect(rowOf("all", "learned", scores(2, 40), scores(4, 42))).toContain("| 21.0 | -2.0 (-2.0 to -2.0) | 100% |");
});
