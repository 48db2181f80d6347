import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { checkCases } from "dtg-sdk/testing";
import lua from "../dist/index.js";

test("every mark holds", async () => {
  const { problems } = await checkCases(fileURLToPath(new URL("cases", import.meta.url)), { frontends: [lua] });
  assert.deepEqual(problems, []);
});
