/** However a graph is come by, it is that of a clean build. */
import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildDTG, checkGraph } from "@dtg/sdk";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { cleanExport, exportOf, MIXED } from "./support/exports.ts";
import { folderWith, writeFiles } from "./support/folders.ts";

const isPython = (path: string) => path.endsWith(".py");
const comment = (path: string, text: string) => (isPython(path) ? `# ${text}` : `/* ${text} */`);
const insertLine = (text: string, at: number, line: string) => {
  const lines = text.split("\n");
  return lines.toSpliced(at % lines.length, 0, line).join("\n");
};

/** Each takes a path, its text and a number, and gives what becomes of the file. */
const EDITS: Record<string, (path: string, text: string, n: number) => Record<string, string | null>> = {
  comment: (path, text, n) => ({ [path]: insertLine(text, n, comment(path, `note ${n}`)) }),
  spacing: (path, text, n) => ({ [path]: text.replaceAll(n % 2 ? ", " : " = ", n % 2 ? ",  " : "=") }),
  joined: (path, text) => ({ [path]: text.replace(/;\n/, "; ") }),
  docstring: (path, text, n) => ({
    [path]: text.replace(/"""[^"]*"""(?![\s\S]*""")/, `"""Says ${n}.\n\n    More."""`),
  }),
  number: (path, text, n) => ({ [path]: text.replace(/\b\d+\b/, `${n}`) }),
  swap: (path, text) => ({
    [path]: text.replace(/&p.left, &p.right/, "&p.right, &p.left").replace(", rate))", ", 1))"),
  }),
  export: (path, text, n) => ({
    [path]: isPython(path)
      ? `${text.replace('["', `["extra${n}", "`)}\ndef extra${n}(value):\n    return [value]\n`
      : `${text}\nint extra${n}(int value) { return value; }\n`,
  }),
  damage: (path, text, n) => ({ [path]: insertLine(text, n, "((") }),
  add: (path, text, n) => ({ [path.replace(/\w+(?=\.\w+$)/, `copy${n}`)]: text }),
  rename: (path, text, n) => ({ [path]: null, [path.replace(/\w+(?=\.\w+$)/, `moved${n}`)]: text }),
  remove: (path) => ({ [path]: null }),
};

const step = fc.record({
  edit: fc.constantFrom(...Object.keys(EDITS), "comment", "comment", "spacing"),
  file: fc.nat(20),
  n: fc.nat(20),
  reopens: fc.boolean(),
});

test("after any sequence of edits, an update exports the bytes of a clean build", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 8 }), async (steps) => {
    const files: Record<string, string> = { ...MIXED };
    const options = { root: folderWith({ ...files, "anchor.py": "" }), cache: folderWith({}) };
    let graph = await buildDTG(options);
    for (const { edit, file, n, reopens } of steps) {
      if (reopens) graph = await buildDTG(options);
      const paths = Object.keys(files);
      const path = paths[file % paths.length];
      if (path === undefined) break;
      for (const [changed, text] of Object.entries(EDITS[edit](path, files[path], n))) {
        if (text === null) {
          delete files[changed];
          rmSync(join(options.root, changed));
        } else {
          files[changed] = text;
          writeFiles(options.root, { [changed]: text });
        }
      }
      await graph.update();
      expect(await exportOf(graph)).toBe(await cleanExport(options));
      expect(checkGraph(graph)).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.DTG_RUNS ?? 20), endOnFailure: true });
});

describe.each([
  ["built", false],
  ["opened from the cache", true],
])("a graph that was %s", (_, isOpened) => {
  test.each([
    ["a comment", "pack/shop.py", "class Basket", "# Kept per user.\nclass Basket", false],
    ["a docstring", "pack/shop.py", "Adds up.", "Sums.\n\n    At a rate.", false],
    ["layout", "main.py", "(items), rate", "(items),\n        rate", false],
    ["a header's comment", "native/scale.h", "static inline", "/* Multiplies. */\n\nstatic inline", false],
    ["an included file's layout", "native/factor.inc", "static int", "\n\nstatic int", false],
    ["a changed argument", "main.py", ", rate))", ", items))", true],
    ["a changed macro", "native/factor.inc", "FACTOR factor()", "FACTOR 1", true],
  ])("is linked again only if it must be, after %s", async (_, path, old, replacement, links) => {
    const stages = new Set<string>();
    const options = { root: folderWith(MIXED), cache: folderWith({}) };
    if (isOpened) await buildDTG(options);
    const graph = await buildDTG({ ...options, onProgress: ({ stage }) => stages.add(stage) });
    stages.clear();
    writeFiles(options.root, { [path]: readFileSync(join(options.root, path), "utf8").replace(old, replacement) });
    expect((await graph.update()).changed).toEqual([path]);
    expect(stages.has("link")).toBe(links);
    expect(await exportOf(graph)).toBe(await cleanExport(options));
  });
});

test("any number of workers exports the same bytes", async () => {
  const padding = `# ${"padding ".repeat(50_000)}\n`;
  const large = Object.fromEntries([1, 2, 3, 4].map((n) => [`large${n}.py`, `${padding}${MIXED["main.py"]}`]));
  const root = folderWith({ ...MIXED, ...large });
  const alone = await cleanExport({ root, jobs: 1 });
  for (const jobs of [2, 4]) expect(await cleanExport({ root, jobs })).toBe(alone);
});

describe("watching", () => {
  async function watched(onError?: (error: Error) => void) {
    const root = folderWith(MIXED);
    const graph = await buildDTG({ root });
    onTestFinished(() => graph.close());
    return { root, graph, updates: graph.watch({ onError }) };
  }

  test("gives each update, in old folders, new ones and ones made again", async () => {
    const { root, graph, updates } = await watched();
    const updateAfter = async (change: () => void) => {
      const next = updates.next();
      change();
      return (await next).value;
    };
    expect(await updateAfter(() => writeFiles(root, { "main.py": "x = 1\n" }))).toMatchObject({ changed: ["main.py"] });
    expect(await updateAfter(() => writeFiles(root, { "new/deep/a.py": "" }))).toMatchObject({
      added: ["new/deep/a.py"],
    });
    const remake = () => {
      renameSync(join(root, "new"), join(folderWith({}), "old"));
      mkdirSync(join(root, "new/deep"), { recursive: true });
    };
    expect(await updateAfter(remake)).toMatchObject({ removed: ["new/deep/a.py"] });
    expect(await updateAfter(() => writeFiles(root, { "new/deep/b.py": "" }))).toMatchObject({
      added: ["new/deep/b.py"],
    });
    const include = { "native/factor.inc": "#define FACTOR 3\n" };
    expect(await updateAfter(() => writeFiles(root, include))).toMatchObject({ changed: ["native/factor.inc"] });
    expect(await exportOf(graph)).toBe(await cleanExport({ root }));
  });

  test("goes on after an update that fails, and ends when the graph is closed", async () => {
    const { root, graph, updates } = await watched((error) => {
      expect(error.message).toMatch(/^no source files/);
      writeFiles(root, { "back.py": "" });
    });
    for (const name of ["pack", "native", "main.py"]) rmSync(join(root, name), { recursive: true });
    expect((await updates.next()).value).toMatchObject({ added: ["back.py"] });
    const last = updates.next();
    await graph.close();
    expect((await last).done).toBe(true);
  });
});
