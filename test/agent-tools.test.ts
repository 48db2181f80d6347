/** The small tools that the package publishes for agents. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { reviseFile, runCommand } from "@dtg/sdk";
import { locatePackages, searchTerms, stateFolder } from "@dtg/sdk/agent";
import { afterEach, expect, test, vi } from "vitest";
import { folderWith } from "./support/folders.ts";

afterEach(() => void vi.unstubAllEnvs());

const node = (program: string) => ({ root: folderWith({}), command: [process.execPath, "-e", program] });

test("runCommand gives a command's status and output, or why it was ended", async () => {
  const failing = node("console.error(process.env.WORD); process.exitCode = 3");
  expect(await runCommand({ ...failing, env: { WORD: "no" } })).toEqual({ status: 3, signal: null, output: "no\n" });
  const endless = node("setInterval(() => {}, 1000)");
  expect(await runCommand({ ...endless, runTimeout: 0.2 })).toMatchObject({ status: null, stopped: "timeout" });
});

test("reviseFile loses no reviser's work, and a failed one changes nothing", async () => {
  const folder = folderWith({ count: "0" });
  const file = join(folder, "count");
  const next = async () => `${Number(readFileSync(file, "utf8")) + 1}`;
  await Promise.all([1, 2, 3].map(() => reviseFile(file, next)));
  await expect(reviseFile(file, () => Promise.reject(new Error("no")))).rejects.toThrow("no");
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["count"], "3"]);
});

test("locatePackages holds a package to the start of its version", () => {
  const folder = folderWith({
    "node_modules/@acme/tool/package.json": JSON.stringify({ name: "@acme/tool", version: "2.10.1" }),
    "node_modules/@acme/tool/index.js": "",
  });
  vi.stubEnv("DTG_PACKAGES_DIR", folder);
  for (const version of ["", "@2", "@2.10", "@2.10.1"])
    expect(locatePackages("this", [`@acme/tool${version}`])).toEqual([expect.stringMatching(/tool.index\.js$/)]);
  expect(() => locatePackages("this", ["@acme/tool@2.1"])).toThrow("and finds only @acme/tool@2.10.1");
  expect(() => locatePackages("this", ["@acme/tool@^2"])).toThrow("must be a package's name");
});

test("searchTerms gives stems, and last that of a compound's whole", () => {
  expect(searchTerms("the pixels of get_color")).toEqual(["pixel", "get", "color", "getcolor"]);
});

test("stateFolder is the one that the environment names", () => {
  vi.stubEnv("DTG_STATE_DIR", "/state");
  expect(stateFolder()).toBe("/state");
});
