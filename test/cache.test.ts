/** The cache saves work when it can, and is never the cause of a wrong or failed build. */
import { cpSync, existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, buildDTG } from "@dtg/sdk";
import { afterEach, describe, expect, test, vi } from "vitest";
import { cleanExport, exportOf, MIXED } from "./support/exports.ts";
import { folderWith, writeFiles } from "./support/folders.ts";

afterEach(() => void vi.unstubAllEnvs());

/** Builds, checks the graph against a clean build, and says what work that took. */
async function build(options: BuildOptions): Promise<{ lowered: number; linked: boolean }> {
  const work = { lowered: 0, linked: false };
  const graph = await buildDTG({
    ...options,
    onProgress({ stage }) {
      if (stage === "lower") work.lowered++;
      work.linked ||= stage === "link";
    },
  });
  expect(await exportOf(graph)).toBe(await cleanExport(options));
  await graph.close();
  return work;
}

const COLD = { lowered: 5, linked: true };
const WARM = { lowered: 0, linked: false };
const entriesIn = (cache: string) =>
  readdirSync(cache).flatMap((name) => (name.endsWith(".dtg") ? join(cache, name) : []));

async function warmed() {
  const options = { root: folderWith(MIXED), cache: folderWith({}) };
  expect(await build(options)).toEqual(COLD);
  return options;
}

test("an unchanged tree is opened with no lowering and no linking, and answers as before", async () => {
  const options = await warmed();
  expect(await build(options)).toEqual(WARM);
  const graph = await buildDTG(options);
  expect(graph.flow({ from: "param:run.rate", to: "param:times.p->right" }).verdict).toBe("found");
  expect(graph.flow({ from: "param:shop.total.basket", to: "param:times.p->right" }).verdict).toBe("none");
  expect(graph.sourceText("native/factor.inc")).toBe(MIXED["native/factor.inc"]);
});

test("a stored graph takes the cursors of a clean build, until an update moves it", async () => {
  const options = await warmed();
  const [clean, stored] = [await buildDTG({ ...options, cache: false }), await buildDTG(options)];
  const query = { of: "param:run.rate", direction: "downstream", limit: 1 } as const;
  const next = { ...query, cursor: clean.lineage(query).cursor };
  expect(stored.lineage(next)).toEqual(clean.lineage(next));
  writeFiles(options.root, { "main.py": `# A comment.\n${MIXED["main.py"]}` });
  await stored.update();
  expect(() => stored.lineage(next)).toThrow("stale");
});

test.each<[string, Record<string, string>, Partial<BuildOptions>, number]>([
  ["a source", { "main.py": "x = 1\n" }, {}, 1],
  ["an included file that is no source", { "native/factor.inc": "#define FACTOR 1\n" }, {}, 2],
  ["a header that was missing", { "native/Python.h": "" }, {}, 3],
  ["a build file", { "pyproject.toml": '[tool.maturin]\nmodule-name = "other"\n' }, {}, 0],
  ["a define", {}, { c: { defines: ["X"] } }, 2],
  ["the models", {}, { models: [{ language: "python", aliases: { a: "b" } }] }, 0],
])("a change of %s is noticed", async (_, files, more, lowered) => {
  const options = await warmed();
  writeFiles(options.root, files);
  expect(await build({ ...options, ...more })).toEqual({ lowered, linked: true });
});

test("a library's files are part of the key", async () => {
  const library = folderWith({ "one.py": "def f(a):\n    return a\n" });
  const options = {
    root: folderWith({ "a.py": "import one\none.f(1)\n" }),
    cache: folderWith({}),
    libraries: [library],
  };
  await build(options);
  expect(await build(options)).toEqual(WARM);
  writeFiles(library, { "one.py": "def f(a):\n    return 0\n" });
  expect(await build(options)).toEqual({ lowered: 1, linked: true });
});

test("a graph that a user's bridge has a hand in is linked each time", async () => {
  const options = { ...(await warmed()), bridges: [{ name: "own", connect() {} }] };
  await build(options);
  expect(await build(options)).toEqual({ lowered: 0, linked: true });
});

test("it can be carried to another place, with the project in another place too", async () => {
  const [here, there, cache] = [folderWith({}), folderWith({}), folderWith({})];
  for (const folder of [here, there]) writeFiles(join(folder, "project"), MIXED);
  await build({ root: join(here, "project"), cache });
  cpSync(cache, join(there, "cache"), { recursive: true });
  expect(await build({ root: join(there, "project"), cache: join(there, "cache") })).toEqual(WARM);
  for (const entry of entriesIn(cache)) expect(readFileSync(entry).includes(here)).toBe(false);
});

describe("entries that are damaged are made again", () => {
  test.each<[string, (bytes: Buffer, other: Buffer) => Uint8Array | string]>([
    ["empty", () => ""],
    ["truncated", (bytes) => bytes.subarray(0, -9)],
    ["changed in one byte", (bytes) => bytes.map((byte, at) => (at === bytes.length - 20 ? byte ^ 1 : byte))],
    ["foreign", () => "<html>".repeat(100)],
    ["another entry", (_, other) => other],
  ])("%s", async (_, damage) => {
    const options = await warmed();
    const paths = entriesIn(options.cache);
    const contents = paths.map((path) => readFileSync(path));
    for (const [at, path] of paths.entries()) writeFileSync(path, damage(contents[at], contents.at(at - 1) as Buffer));
    expect(await build(options)).toEqual(COLD);
    expect(await build(options)).toEqual(WARM);
  });
});

test("it stays within its limit, keeps what was used last, and removes only its own files", async () => {
  vi.stubEnv("DTG_CACHE_MIB", "0.05");
  const cache = folderWith({ "notes.txt": "mine", [`${"a".repeat(64)}.${"0".repeat(36)}.draft`]: "left by a kill" });
  for (const name of readdirSync(cache)) utimesSync(join(cache, name), 0, 0);
  const roots = Array.from({ length: 20 }, (_, n) => folderWith({ "a.py": `${MIXED["main.py"]}x = ${n}\n` }));
  for (const root of roots) {
    await buildDTG({ root, cache });
    expect(entriesIn(cache).reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThanOrEqual(0.05 * 2 ** 20);
  }
  expect(readdirSync(cache).filter((name) => !name.endsWith(".dtg"))).toEqual(["dtg-sizes.txt", "notes.txt"]);
  expect(await build({ root: roots[19], cache })).toEqual(WARM);
  expect(await build({ root: roots[0], cache })).toEqual({ lowered: 1, linked: true });
});

test("the environment says where it is, and false turns it off", async () => {
  const [root, home] = [folderWith(MIXED), folderWith({})];
  vi.stubEnv("DTG_CACHE_DIR", "");
  vi.stubEnv("XDG_CACHE_HOME", home);
  await buildDTG({ root, cache: false });
  expect(existsSync(join(home, "dtg"))).toBe(false);
  await buildDTG({ root });
  expect(entriesIn(join(home, "dtg"))).toHaveLength(6);
  vi.stubEnv("DTG_CACHE_MIB", "lots");
  await expect(buildDTG({ root })).rejects.toThrow("DTG_CACHE_MIB must be a number above 0, not lots");
});
