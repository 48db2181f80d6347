import { expect, test } from "vitest";
import { cCases, ffiCases, type Mark, pythonCases } from "./cases.ts";
import { analyse } from "./verdicts.ts";

function complaint({ place, code, flows, knownMiss }: Mark, verdict: string | undefined): string[] {
  const right = verdict === (flows ? "found" : "none");
  if (right !== knownMiss) return [];
  return [`${place} ${code} ${right ? "is no longer a miss" : `is ${flows ? "flow" : "clean"}, got ${verdict}`}`];
}

test.each([...pythonCases(), ...cCases(), ...ffiCases()])("$name", async ({ root, marks }) => {
  const { verdicts, violations } = await analyse(
    root,
    marks.map(({ place }) => place),
  );
  expect(marks.flatMap((mark) => complaint(mark, verdicts.get(mark.place)))).toEqual([]);
  expect(violations).toEqual([]);
});
