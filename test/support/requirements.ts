/** Tests that need a program which not every machine has. They are skipped without it, except in CI, where they fail. */
import { describe, test } from "vitest";
import { type Program, problemWith } from "../../scripts/programs.ts";

export { findProgram } from "../../scripts/programs.ts";

/** Like `describe`. If a program is missing, one test that says so stands in for all of `body`. */
export function describeNeeding(programs: readonly Program[], name: string, body: () => void): void {
  describeUnless(programs.flatMap((program) => problemWith(program) ?? []).join("; "), name, body);
}

/** The same for anything else that may be missing, such as a model that must be downloaded. */
export function describeUnless(problems: string | undefined, name: string, body: () => void): void {
  if (!problems) describe(name, body);
  else {
    test(name, ({ skip }) => {
      if (process.env.DTG_REQUIRE_PROGRAMS) throw new Error(`${problems}, and DTG_REQUIRE_PROGRAMS forbids skipping`);
      skip(problems);
    });
  }
}
