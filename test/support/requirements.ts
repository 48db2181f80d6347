/** Tests that need a program which not every machine has. They are skipped without it, except in CI, where they fail. */
import { describe, test } from "vitest";
import { type Program, problemWith } from "../../scripts/programs.ts";

export { findProgram } from "../../scripts/programs.ts";

/** Like `describe`. If a program is missing, one test that says so stands in for all of `body`. */
export function describeNeeding(programs: readonly Program[], name: string, body: () => void): void {
  const problems = programs.flatMap((program) => problemWith(program) ?? []).join("; ");
  if (problems === "") describe(name, body);
  else {
    test(name, ({ skip }) => {
      if (process.env.DTG_REQUIRE_PROGRAMS) throw new Error(`${problems}, and DTG_REQUIRE_PROGRAMS forbids skipping`);
      skip(problems);
    });
  }
}
