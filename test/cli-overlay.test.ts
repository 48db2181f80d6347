/** Stored test runs on the command line. */
import { join } from "node:path";
import { buildDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { dtg } from "./support/command.ts";
import { folderWith, writeFiles } from "./support/folders.ts";
import { writtenCall, writtenRun } from "./support/overlays.ts";

const FILES = {
  "app.py": `def main(target, value):
    if value:
        return target(value)
    return None

def helper(given):
    keep(given)
`,
};
const CALL = writtenCall({
  caller: { file: "app.py", name: "main", line: 1 },
  site: { line: 3, column: 15, endLine: 3, endColumn: 28 },
  callee: { file: "app.py", name: "helper", line: 6 },
  arguments: { given: [{ type: "list", shape: "2" }] },
});
const FAILURE = { message: "AssertionError: no", frames: [{ file: "app.py", line: 7 }] };
const RUN = writtenRun(FILES, [
  { id: "bad", outcome: "failed", failure: FAILURE, lines: { "app.py": [2, 3, 7] }, calls: [CALL] },
  { id: "good", lines: { "app.py": [2, 4] } },
]);
const FLOW = ["flow", "param:main.value", "arg:keep"];

async function observed(file?: string): Promise<string> {
  const root = folderWith(FILES);
  const graph = await buildDTG({ root, jobs: 1 });
  await graph.addRun(RUN);
  await graph.saveOverlay(file);
  await graph.close();
  return root;
}

test("flow uses the stored runs, says so, and shows runtime steps and types", async () => {
  const root = await observed();
  const { stdout, stderr } = dtg(root, ...FLOW);
  expect(stdout).toMatch(/^found: /);
  expect(stdout).toContain("══ runtime ══ a test called helper here");
  expect(stdout).toContain("given seen as list (2)");
  expect(stderr).toMatch(/^dtg: using 2 recorded tests from .*; --no-overlay leaves them out\n/);
  const without = dtg(root, ...FLOW, "--no-overlay");
  expect(without.stdout).not.toMatch(/^found/);
  expect(without.stderr).not.toContain("recorded");
});

test("--test and --only-failing limit flow and trace, and the answer says so", async () => {
  const file = join(folderWith({}), "runs.json");
  const root = await observed(file);
  const run = (...args: string[]) => dtg(root, ...args, "--overlay", file);
  expect(run(...FLOW, "--test", "good").stdout).toBe(
    "none: param:main.value does not reach arg:keep in what good exercised; other runs may differ\n",
  );
  expect(run(...FLOW, "--only-failing").stdout).toMatch(
    /^found: .* in what bad exercised\nno passing test has such a flow\n/,
  );
  expect(run("trace", "param:main.value", "--test", "good").stdout).toMatch(/in what good exercised: no steps/);
  expect(run(...FLOW, "--test", "god")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("did you mean good?"),
  });
  expect(run("export", "--test", "good")).toMatchObject({ status: 2, stderr: "dtg: --test needs --around SELECTOR\n" });
});

test("dtg tests lists the tests, and what only the failing ones ran", async () => {
  const root = await observed();
  expect(dtg(root, "tests").stdout).toBe("failed   bad\n         app.py:7  AssertionError: no\npassed   good\n");
  expect(dtg(root, "tests", "--only-failing").stdout).toBe(`what 1 failing test ran and 1 passing test did not

2 functions:
  app.py:1  app.main  (1 failing, 1 passing)
    line 3  (1 failing, 0 passing)
  app.py:6  app.helper  (1 failing, 0 passing)
    line 7  (1 failing, 0 passing)

1 call:
  app.py:3  app.main → app.helper  (1 failing, 0 passing)  [runtime]
`);
  expect(JSON.parse(dtg(root, "tests", "--coverage", "--json").stdout)).toMatchObject({ failing: 1, passing: 1 });
  writeFiles(root, { "app.py": FILES["app.py"].replace("keep", "hold") });
  const { stdout, stderr } = dtg(root, "tests");
  expect(stdout).toContain("failed   bad  (stale: it ran code that has changed)");
  expect(stderr).toContain("2 recorded tests (1 stale)");
});
