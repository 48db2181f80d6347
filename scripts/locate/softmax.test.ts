import { expect, test } from "vitest";
import { fitWeights } from "./softmax.ts";

/** Two units, of which only the first has the signal. */
const choice = (chosen: number, importance: number) => ({
  columns: [Float32Array.of(1, 0)],
  offsets: new Float32Array(2),
  chosen: [chosen],
  importance,
});

test("with much evidence, a weight is the logarithm of the odds", () => {
  const [weight] = fitWeights([choice(0, 3e4), choice(1, 1e4)], [{ mean: 0, least: -Infinity }]);
  expect(weight).toBeCloseTo(Math.log(3), 3);
});

test("a weight keeps to its prior without evidence, and to its bound against it", () => {
  expect(fitWeights([], [{ mean: 2, least: 0 }])).toEqual([2]);
  expect(fitWeights([choice(1, 100)], [{ mean: 1, least: 0.25 }])[0]).toBeCloseTo(0.25);
});
