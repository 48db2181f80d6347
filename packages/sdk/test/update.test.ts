import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, writeFiles } from "../../../test/support/folders.ts";
import { buildDTG, type Progress, type ProjectGraph } from "../src/index.ts";

const FILES = {
  "main.py": "from helper import pick\ndef run(a, b):\n    print(pick(a, b))\n",
  "helper.py": "def pick(a, b):\n    return a\n",
  "old.py": "x = 1\n",
};
const EDIT = { "helper.py": "def pick(a, b):\n    return b\n" };
const NOTHING = { added: [], changed: [], removed: [] };

const reachesPrint = (graph: ProjectGraph) =>
  ["a", "b"].filter((name) => graph.flow({ from: `param:run.${name}`, to: "arg:print" }).verdict === "found");
const contents = (graph: ProjectGraph) => [[...graph.nodes()], [...graph.edges()], graph.diagnostics];

test("an update gives the graph of a clean build", async () => {
  const root = folderWith(FILES);
  const graph = await buildDTG({ root });
  expect(reachesPrint(graph)).toEqual(["a"]);

  writeFiles(root, { ...EDIT, "new.py": "y = 2\n" });
  rmSync(join(root, "old.py"));
  expect(graph.sourceText("helper.py")).toBe(FILES["helper.py"]);
  expect(await graph.update()).toEqual({ added: ["new.py"], changed: ["helper.py"], removed: ["old.py"] });
  expect(reachesPrint(graph)).toEqual(["b"]);
  expect([graph.sourceText("helper.py"), graph.sourceText("old.py")]).toEqual([EDIT["helper.py"], undefined]);
  expect(contents(graph)).toEqual(contents(await buildDTG({ root })));
});

test("only changed files are lowered, and nothing is linked if there are none", async () => {
  const root = folderWith(FILES);
  const seen: Progress[] = [];
  const graph = await buildDTG({ root, cache: false, onProgress: (progress) => seen.push(progress) });
  seen.length = 0;
  expect(await graph.update()).toEqual(NOTHING);
  expect(seen.map(({ stage }) => stage)).toEqual(["discover"]);
  writeFiles(root, EDIT);
  await graph.update();
  expect(seen.filter(({ stage }) => stage === "lower")).toEqual([{ stage: "lower", done: 1, total: 1 }]);
});

test("library files come and go with the imports that reach them", async () => {
  const root = folderWith({ "a.py": "import one" });
  const graph = await buildDTG({ root, libraries: [folderWith({ "one.py": "", "two.py": "" })] });
  writeFiles(root, { "a.py": "import two" });
  expect(await graph.update()).toEqual({ added: [".lib1/two.py"], changed: ["a.py"], removed: [".lib1/one.py"] });
});

test("an update that fails leaves the graph as it was, and updates run in turn", async () => {
  const root = folderWith(FILES);
  const graph = await buildDTG({ root });
  writeFiles(root, EDIT);
  await expect(graph.update({ signal: AbortSignal.abort(new Error("enough")) })).rejects.toThrow("enough");
  expect(reachesPrint(graph)).toEqual(["a"]);
  expect(await Promise.all([graph.update(), graph.update()])).toEqual([
    { ...NOTHING, changed: ["helper.py"] },
    NOTHING,
  ]);
});

test("a closed graph cannot be updated", async () => {
  const graph = await buildDTG({ root: folderWith(FILES) });
  await graph.close();
  await expect(graph.update()).rejects.toThrow("closed");
});
