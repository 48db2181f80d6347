import { join } from "node:path";
import { expect, test } from "vitest";
import { cCases, type Mark, pythonCases } from "./cases.ts";
import { type Observation, observe } from "./observe.ts";
import { observeC } from "./observe-c.ts";

function expectAgreement(run: Observation | undefined, marks: readonly Mark[]): void {
  expect(run?.error).toBeNull();
  expect(marks).not.toHaveLength(0);
  // Equality also shows that every marked line ran, and that no sink lacks a mark.
  expect(run?.sinks).toEqual(Object.fromEntries(marks.map(({ place, flows }) => [place, flows])));
}

test.for(pythonCases())("a run of $name agrees with its marks", ({ root, marks, needs }, { skip }) => {
  const [run] = observe([join(root, "main.py")]);
  if (needs && run?.error?.includes("ModuleNotFoundError")) skip(`${needs} is not installed`);
  expectAgreement(run, marks);
});

test.for(cCases())("a run of $name agrees with its marks", ({ files, marks }) => {
  expectAgreement(observeC(files), marks);
});
