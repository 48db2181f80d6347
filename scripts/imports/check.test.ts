import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { violationsIn } from "./rules.ts";

test.each([
  ["core", 'import type { X } from "@dtg/sdk";', "core may not import sdk"],
  ["lang-c", 'import "@dtg/core";', "lang-c may import core only as @dtg/core/kit"],
  ["cli", 'export * from "@dtg/core";', "cli may not import core"],
  ["export", 'await import("@dtg/lang-python");', "export may not import lang-python"],
  ["sdk", 'import "@dtg/core/src/ir/unit.ts";', "@dtg/core/src/ir/unit.ts goes past the package's index"],
  ["sdk", 'import "../../core/src/index.ts";', "../../core/src/index.ts reaches outside the package"],
  ["core", 'import fs from "node:fs";', "core does no I/O, but imports node:fs"],
  ["core", 'console.log("x");', "core does no I/O, but uses console"],
  ["sdk", 'import "vitest";', "vitest is not a dependency of the published package"],
  ["extra", "", "extra has no entry in scripts/imports/rules.ts"],
])("%s may not say %s", (owner, code, problem) => {
  const file = `packages/${owner}/src/a.ts`;
  expect(violationsIn(file, code, [])).toEqual([`${file}:1: ${problem}`]);
});

test("imports that keep to the rules pass", () => {
  const code = 'import "@dtg/core"; import "./b.ts"; import "node:fs"; import "ignore"; // import "@dtg/cli"';
  expect(violationsIn("packages/sdk/src/a.ts", code, ["ignore"])).toEqual([]);
});

test("an optional peer gives its types and nothing else", () => {
  const code = 'import type * as Ai from "ai";\nimport { generateText } from "ai";';
  expect(violationsIn("packages/repair/src/a.ts", code, [], ["ai"])).toEqual([
    "packages/repair/src/a.ts:2: ai is not a dependency of the published package",
  ]);
});

test("the command fails, naming the file and line", () => {
  const root = folderWith({ "package.json": "{}", "packages/core/src/a.ts": '\nimport "@dtg/cli";' });
  const script = fileURLToPath(new URL("check.ts", import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, ["--import", "tsx", script, root], { encoding: "utf8" });
  expect([status, stderr]).toEqual([1, "packages/core/src/a.ts:2: core may not import cli\n"]);
});
