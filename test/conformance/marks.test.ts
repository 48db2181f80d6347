import { join } from "node:path";
import type { Mark } from "@dtg/sdk/testing";
import { expect, test } from "vitest";
import { MAIN_VERSION, problemWithPython, programIn } from "../../scripts/pythons/environments.ts";
import { cCases, pythonCases } from "./cases.ts";
import { type Observation, observe } from "./observe.ts";
import { observeC } from "./observe-c.ts";

/** Names a package outside the standard library without which a case cannot be run. */
const NEEDS = /^# needs: (\w+)$/m;

function expectAgreement(run: Observation | undefined, marks: readonly Mark[]): void {
  expect(run?.error).toBeNull();
  expect(marks).not.toHaveLength(0);
  // Equality also shows that every marked line ran, and that no sink lacks a mark.
  expect(run?.sinks).toEqual(
    Object.fromEntries(marks.map(({ file, line, expects }) => [`${file}:${line}`, expects === "flow"])),
  );
}

test.for(pythonCases())("a run of $name agrees with its marks", ({ root, marks, files }, { skip }) => {
  const needs = NEEDS.exec(files["main.py"])?.[1];
  const python = needs === "pytest" && !problemWithPython(MAIN_VERSION) ? programIn(MAIN_VERSION) : undefined;
  const [run] = observe([join(root, "main.py")], 1, python);
  if (needs && run?.error?.includes("ModuleNotFoundError")) skip(`${needs} is not installed`);
  expectAgreement(run, marks);
});

test.for(cCases())("a run of $name agrees with its marks", ({ files, marks }) => {
  expectAgreement(observeC(files), marks);
});
