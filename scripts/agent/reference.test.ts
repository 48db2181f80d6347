import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { REFERENCE_PAGE, referenceText } from "./reference.ts";

test("docs/capabilities.md is what `npm run docs:capabilities` writes", () => {
  expect(readFileSync(REFERENCE_PAGE, "utf8")).toBe(referenceText());
});
