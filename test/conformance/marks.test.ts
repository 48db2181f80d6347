import { join } from "node:path";
import { expect, test } from "vitest";
import { pythonCases } from "./cases.ts";
import { observe } from "./observe.ts";

test.for(pythonCases())("a run of $name agrees with its marks", ({ root, marks, needs }, { skip }) => {
  const [run] = observe([join(root, "main.py")]);
  if (needs && run?.error?.includes("ModuleNotFoundError")) skip(`${needs} is not installed`);
  expect(run?.error).toBeNull();
  expect(marks).not.toHaveLength(0);
  // Equality also shows that every marked line ran, and that no sink lacks a mark.
  expect(run?.sinks).toEqual(Object.fromEntries(marks.map(({ place, flows }) => [place, flows])));
});
