/** `dtg view` and `writeHtml`, as far as the file. viewer.test.ts opens it. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { type HtmlOptions, writeHtml } from "@dtg/sdk";
import { expect, test } from "vitest";
import { unpack } from "../packages/viewer/src/archive.ts";
import { folderWith } from "./support/folders.ts";
import { graphOf, ORDERS } from "./support/graphs.ts";

const COMMAND = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const FILES = { "orders.py": ORDERS, "other.py": "def alone(x):\n    return x\n" };

const view = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [COMMAND, "view", ...args], { cwd, encoding: "utf8" });

function sourcesIn(html: string): string[] {
  const pieces = [...html.matchAll(/^<script type="application\/gzip">(.*)<\/script>$/gm)];
  return [...unpack(pieces.map(([, text]) => gunzipSync(Buffer.from(text, "base64")))).sources.keys()];
}

test("writes dtg.html, says where, and replaces it with the same bytes", () => {
  const folder = folderWith(FILES);
  const file = join(folder, "dtg.html");
  expect(view(folder)).toMatchObject({ status: 0, stdout: `${pathToFileURL(file)}\n`, stderr: "" });
  const html = readFileSync(file, "utf8");
  expect(html).toMatch(/content="default-src 'none'; script-src 'sha256-[^ ]+'; style-src 'sha256-[^ ]+';/);
  expect(sourcesIn(html)).toEqual(["orders.py", "other.py"]);
  expect(view(folder).status).toBe(0);
  expect(readFileSync(file, "utf8")).toBe(html);
  expect(view(folder, "-o", "-").stdout).toBe(html);
});

test("a slice holds only its own files, and --no-source none", () => {
  const folder = folderWith(FILES);
  const { stdout } = view(folder, "-o", "-", "--around", "param:tidy.ref", "--depth", "2");
  expect(sourcesIn(stdout)).toEqual(["orders.py"]);
  expect(stdout).toContain('data-start="param:tidy.ref"');
  expect(sourcesIn(view(folder, "-o", "-", "--no-source").stdout)).toEqual([]);
});

test("another's page is kept, unless --force is given", () => {
  const mine = "<!doctype html>\n<p>Mine</p>\n";
  const folder = folderWith({ ...FILES, "dtg.html": mine });
  expect(view(folder)).toMatchObject({ status: 1, stderr: expect.stringContaining("holds something other") });
  expect(readFileSync(join(folder, "dtg.html"), "utf8")).toBe(mine);
  expect(view(folder, "--force").status).toBe(0);
  expect(sourcesIn(readFileSync(join(folder, "dtg.html"), "utf8"))).toContain("orders.py");
});

test.each([
  [["--around", "tidy.reff"], 1, "matches nothing"],
  [["--depth", "2"], 2, "--depth needs --around"],
  [["-o", "missing/page.html"], 1, "its folder does not exist"],
  [["-o", "."], 1, "it names a folder"],
  [["nowhere"], 1, "nowhere"],
])("%j is refused, and nothing is written", (args, status, message) => {
  const folder = folderWith(FILES);
  expect(view(folder, ...args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
  expect(readdirSync(folder).sort()).toEqual(Object.keys(FILES));
});

test.each([
  [{ start: "tidy.reff" }, "matches nothing"],
  [{ title: 1 }, "title must be a string"],
  [{ sources: true }, "sources must be false, or have a sourceText method"],
])("writeHtml refuses %j", async (options, message) => {
  const folder = folderWith({});
  await expect(writeHtml(await graphOf(FILES), join(folder, "a.html"), options as HtmlOptions)).rejects.toThrow(
    message,
  );
  expect(readdirSync(folder)).toEqual([]);
});
