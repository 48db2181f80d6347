import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { MAIN_VERSION, programIn } from "../scripts/pythons/environments.ts";
import { COMMAND, dtg } from "./support/command.ts";
import { folderWith } from "./support/folders.ts";
import { appWithTests, describeTraced } from "./support/overlays.ts";

const REPORT = "Cart.total() is too high in the café\n";
const PROJECT = {
  ...appWithTests(
    "def rate():\n    return 2\n\nclass Cart:\n    def total(self):\n        return rate()\n\ndef tip():\n    return 0\n",
    { tip: "self.assertEqual(app.tip(), 1)", total: "app.Cart().total()" },
  ),
  "issue.md": REPORT,
};
const suspectsIn = (stdout: string) => JSON.parse(stdout).suspects;

test("lists suspects with their paths, as text and as JSON", () => {
  const folder = folderWith(PROJECT);
  const { status, stdout } = dtg(folder, "locate", "--issue", "issue.md", "--json");
  expect(status).toBe(0);
  expect(suspectsIn(stdout).slice(0, 2)).toMatchObject([
    { file: "app.py", function: "Cart.total", score: expect.any(Number), evidence: [{ kind: "name" }] },
    { function: "rate", evidence: [{ kind: "name" }, { kind: "call", at: "app.py:6" }] },
  ]);
  const text = dtg("/", "locate", "--issue", `${folder}/issue.md`, "-C", folder, "--limit", "1").stdout;
  expect(text).toMatch(/^1\. Cart\.total {2}app\.py:5 {2}\(0\.\d{3}\)\n +app\.py:5 .*names Cart\.total\n$/);
});

test("reads a report however it was saved, and from standard input", () => {
  const saved = {
    "bom.md": `\ufeff${REPORT.replace("\n", "\r\n")}`,
    "utf16.md": Buffer.from(`\ufeff${REPORT}`, "utf16le"),
    "latin1.md": Buffer.from(REPORT, "latin1"),
  };
  const folder = folderWith({ ...PROJECT, ...saved });
  const plain = dtg(folder, "locate", "--issue", "issue.md").stdout;
  expect(plain).toContain("Cart.total");
  for (const name of Object.keys(saved)) expect(dtg(folder, "locate", "--issue", name).stdout).toBe(plain);
  const piped = spawnSync(process.execPath, [COMMAND, "locate", "--issue", "-"], { cwd: folder, input: REPORT });
  expect(piped.stdout.toString()).toBe(plain);
});

test.each([
  [[], 2, "--issue"],
  [["--issue", "gone.md"], 1, "there is no such file"],
  [["--issue", "."], 1, "it is a folder"],
  [["--issue", "empty.md"], 1, "is empty"],
  [["--issue", "shot.png"], 1, "is not text"],
  [["--issue", "issue.md", "--limit", "0"], 2, "whole number"],
  [["--issue", "issue.md", "--build", "make"], 2, "--build needs --test"],
])("refuses %j", (args, status, message) => {
  const folder = folderWith({ ...PROJECT, "empty.md": "\n", "shot.png": Uint8Array.of(137, 80, 0, 0) });
  expect(dtg(folder, "locate", ...args)).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
});

test("says so when nothing matches", () => {
  const folder = folderWith({ ...PROJECT, "issue.md": "zzz" });
  expect(dtg(folder, "locate", "--issue", "issue.md")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("no suspects"),
  });
});

describeTraced(() => {
  const command = [programIn(MAIN_VERSION), "-B", "-m", "unittest"];
  const first = (folder: string, ...args: string[]) =>
    suspectsIn(dtg(folder, "locate", "--issue", "issue.md", "--json", ...args).stdout)[0].function;

  test("counts failing tests, from --test or from a stored run", () => {
    const folder = folderWith(PROJECT);
    expect(first(folder, "--test", JSON.stringify(command))).toBe("tip");
    expect(readdirSync(folder).sort()).toEqual(Object.keys(PROJECT).sort());
    expect(first(folder)).toBe("Cart.total");
    dtg(folder, "observe", "--", ...command);
    expect([first(folder), first(folder, "--no-overlay")]).toEqual(["tip", "Cart.total"]);
  });

  test("says when no test fails", () => {
    const passing = JSON.stringify([...command, "test_app.T.test_total"]);
    expect(dtg(folderWith(PROJECT), "locate", "--issue", "issue.md", "--test", passing)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no test fails"),
    });
  });
});
