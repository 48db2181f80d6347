import { expect, test } from "vitest";
import { hitCells, hitOf } from "./hits.ts";

const fix = (files: string[], functions: string[]) => ({ id: "", repo: "", commit: "", issue: "", files, functions });
// Two functions of each of the files 0.py to 5.py.
const PLACES = Array.from({ length: 12 }, (_, at) => ({ file: `${at >> 1}.py`, function: `f${at}` }));

test("a fix counts only if all of it is near the top", () => {
  expect(hitOf(fix(["4.py"], ["4.py:f9"]), PLACES)).toEqual({ files: true, functions: true });
  expect(hitOf(fix(["5.py"], ["5.py:f10"]), PLACES)).toEqual({ files: false, functions: false });
  expect(hitOf(fix(["0.py", "5.py"], ["0.py:f0", "1.py:f0"]), PLACES)).toEqual({ files: false, functions: false });
});

test("a fix of no function counts only for files", () => {
  const hits = [hitOf(fix(["0.py"], []), PLACES), hitOf(fix(["5.py"], ["5.py:f11"]), PLACES)];
  expect(hitCells(hits)).toEqual(["1/2 (50%)", "0/1 (0%)"]);
});
