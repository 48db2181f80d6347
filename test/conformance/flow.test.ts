import { checkCase } from "@dtg/sdk/testing";
import { expect, test } from "vitest";
import { cCases, ffiCases, pythonCases } from "./cases.ts";

test.each([...pythonCases(), ...cCases(), ...ffiCases()])("$name", async (program) => {
  const { problems, passed, knownMisses } = await checkCase(program, { jobs: 1 });
  expect(problems).toEqual([]);
  expect(passed + knownMisses).toBe(program.marks.length);
});
