/** The stored overlay, and what becomes of it when the code changes. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, buildDTG, checkGraph, type ProjectGraph, type Run } from "@dtg/sdk";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, writeFiles } from "./support/folders.ts";
import { writtenCall, writtenRun } from "./support/overlays.ts";

const APP = `LIMIT = str(1)

def main(target, value):
    return target(value, LIMIT)

@staticmethod
def helper(given, limit):
    keep(given, limit)

def other(value):
    return value
`;
const FILES = { "app.py": APP };
const [MAIN, HELPER] = [
  { file: "app.py", name: "main", line: 3 },
  { file: "app.py", name: "helper", line: 6 },
];
const CALL = writtenCall({
  caller: MAIN,
  site: { line: 4, column: 11, endLine: 4, endColumn: 31 },
  callee: HELPER,
  arguments: { given: [{ type: "int" }] },
});
const FAILURE = { message: "no", frames: [{ file: "app.py", line: 8 }] };
const RUN = writtenRun(
  FILES,
  [
    { id: "main", outcome: "failed", failure: FAILURE, lines: { "app.py": [4, 8] }, calls: [CALL] },
    { id: "other", lines: { "app.py": [11] } },
  ],
  { lines: { "app.py": [1, 3, 6, 7, 10] } },
);

async function open(options: BuildOptions): Promise<ProjectGraph> {
  const graph = await buildDTG({ jobs: 1, ...options });
  onTestFinished(() => graph.close());
  return graph;
}

async function stored() {
  const [root, cache] = [folderWith(FILES), folderWith({})];
  const graph = await open({ root, cache });
  await graph.addRun(RUN);
  return { root, cache, graph, file: await graph.saveOverlay() };
}

const runtimeLines = (graph: ProjectGraph) =>
  [...graph.calls()].flatMap(({ runtime, site }) => (runtime ? [site.line] : []));
const staleTests = (graph: ProjectGraph) => [...graph.tests()].flatMap(({ id, stale }) => (stale ? [id] : []));
const dropped = (graph: ProjectGraph) =>
  graph.diagnostics.flatMap(({ reason, message }) => (reason === "stale-overlay" ? [message] : []));
const everything = (graph: ProjectGraph) => [[...graph.nodes()], [...graph.edges()], [...graph.tests()]];

test("it is stored outside the tree, applied only on request, and gives the same graph again", async () => {
  const { root, cache, graph, file } = await stored();
  expect(readdirSync(root)).toEqual(["app.py"]);
  expect([...(await open({ root, cache })).tests()]).toEqual([]);
  const again = await open({ root, cache, overlay: true });
  expect(again.overlayFile).toBe(file);
  expect(runtimeLines(again)).toEqual([4]);
  expect(everything(again)).toEqual(everything(graph));
  expect((await open({ root: folderWith(FILES), cache, overlay: true })).overlayFile).toBeUndefined();
});

test("a missed call is wired though the cache has lost its units", async () => {
  const { root, cache, graph } = await stored();
  const sizeOf = (name: string) => readFileSync(join(cache, name)).length;
  const [unit] = readdirSync(cache)
    .filter((name) => name.endsWith(".dtg"))
    .sort((a, b) => sizeOf(a) - sizeOf(b));
  rmSync(join(cache, unit));
  expect(everything(await open({ root, cache, overlay: true }))).toEqual(everything(graph));
});

test("a shift, or an edit of a function that no test of interest ran, keeps the rest", async () => {
  const { root, cache, graph } = await stored();
  writeFiles(root, { "app.py": `# Moved.\n\n${APP.replace("return value", "value += 1\n    return value")}` });
  await graph.update();
  for (const one of [graph, await open({ root, cache, overlay: true })]) {
    expect(runtimeLines(one)).toEqual([6]);
    expect(staleTests(one)).toEqual(["other"]);
    expect(dropped(one)).toEqual([expect.stringContaining("app.py::other has changed")]);
    expect([...one.tests()][0].failure?.frames).toEqual([{ file: "app.py", line: 10 }]);
    expect(one.flow({ from: "param:main.value", to: "arg:keep", test: "main" }).verdict).toBe("found");
    expect(checkGraph(one)).toEqual([]);
  }
});

test.each([
  ["a changed callee", APP.replace("keep(given, limit)", "keep(limit, given)"), "app.py::helper has changed"],
  ["a changed caller", APP.replace("target(value, LIMIT)", "target(LIMIT, value)"), "app.py::main has changed"],
  ["a deleted callee", APP.replace("def helper", "def aide"), "app.py::helper is gone"],
])("what concerns %s is dropped, until the edit is undone", async (_, text, message) => {
  const { root, graph } = await stored();
  const before = everything(graph);
  writeFiles(root, { "app.py": text });
  await graph.update();
  expect([runtimeLines(graph), staleTests(graph)]).toEqual([[], ["main"]]);
  expect(dropped(graph)).toContainEqual(expect.stringContaining(message));
  const answer = graph.flow({ from: "param:main.value", to: "arg:keep", test: "main" });
  expect(answer.verdict).toBe("unknown");
  expect(answer.gaps.map(({ reason }) => reason)).toContain("stale-test");
  writeFiles(root, FILES);
  await graph.update();
  expect(everything(graph)).toEqual(before);
});

test("the state of a module stays in reach of a test when its top-level code changes", async () => {
  const { root, graph } = await stored();
  writeFiles(root, { "app.py": `${APP}\nMORE = 2\n` });
  await graph.update();
  expect(staleTests(graph)).toEqual([]);
  expect(graph.flow({ from: "app.py:1", to: "param:helper.limit", test: "main" }).verdict).toBe("found");
});

test("watching drops what an edit touches", async () => {
  const { root, graph } = await stored();
  const updates = graph.watch();
  const next = updates.next();
  writeFiles(root, { "app.py": APP.replace("keep(", "hold(") });
  await next;
  expect([runtimeLines(graph), staleTests(graph)]).toEqual([[], ["main"]]);
});

test("a file that changed between the run and the build is dropped", async () => {
  const graph = await open({ root: folderWith({ "app.py": `\n${APP}` }) });
  await graph.addRun(RUN);
  expect([runtimeLines(graph), staleTests(graph)]).toEqual([[], ["main", "other"]]);
  expect(dropped(graph)).toEqual([expect.stringContaining("app.py changed after the tests ran")]);
});

test("graphs that save at once all keep their tests, and a newer result is not undone", async () => {
  const { root, cache } = await stored();
  const graphs = await Promise.all([0, 1, 2, 3].map(() => open({ root, cache, overlay: true })));
  for (const [at, graph] of graphs.entries())
    await graph.addRun(writtenRun(FILES, [{ id: at === 0 ? "main" : `new${at}` }]));
  await graphs[0].saveOverlay();
  await Promise.all(graphs.map((graph) => graph.saveOverlay()));
  const tests = [...(await open({ root, cache, overlay: true })).tests()];
  expect(tests.map(({ id, outcome }) => `${id} ${outcome}`).sort()).toEqual(
    ["main", "new1", "new2", "new3", "other"].map((id) => `${id} passed`),
  );
});

test("the lock of a killed process is broken", async () => {
  const { graph, file } = await stored();
  mkdirSync(`${file}.lock`);
  utimesSync(`${file}.lock`, 0, 0);
  await graph.saveOverlay();
  expect(existsSync(`${file}.lock`)).toBe(false);
});

test.each([
  [(text: string) => text.slice(0, -20), /is a damaged overlay: it is not whole JSON/],
  [(text: string) => text.replace('"failed"', '"odd"'), /is a damaged overlay: \/tests\/0\/outcome/],
  [(text: string) => text.replace('"function":0', '"function":99'), /is a damaged overlay: it names function 99/],
  [(text: string) => text.replace('"version":1', '"version":2'), /is an overlay of version 2/],
  [() => "print('mine')\n", /is no dtg overlay/],
])("a file that is no sound overlay is reported and left as it is: %#", async (spoil, message) => {
  const { root, graph, file } = await stored();
  const text = spoil(readFileSync(file, "utf8"));
  writeFileSync(file, text);
  await expect(open({ root, overlay: file })).rejects.toThrow(message);
  await expect(graph.saveOverlay()).rejects.toThrow(message);
  expect(readFileSync(file, "utf8")).toBe(text);
});

test("wrong paths and runs get clear errors", async () => {
  const { root, graph } = await stored();
  await expect(open({ root, overlay: join(root, "none.json") })).rejects.toThrow(/no such overlay/);
  await expect(open({ root, overlay: root })).rejects.toThrow(/is not a file/);
  await expect(graph.saveOverlay(join(root, "no/such.json"))).rejects.toThrow(/its folder does not exist/);
  await expect((await open({ root })).saveOverlay()).rejects.toThrow(/no overlay to save/);
  const wrong: unknown[] = [
    null,
    { ...RUN, tests: [{ id: "x" }] },
    { ...RUN, tests: [{ ...RUN.tests[1], outcome: "odd" }] },
  ];
  for (const run of wrong) await expect(graph.addRun(run as Run)).rejects.toThrow(/addRun takes a run/);
  expect([...graph.tests()]).toHaveLength(2);
});

test("a second graph has only the run that it is given, and leaves the first as it was", async () => {
  const { graph } = await stored();
  const before = everything(graph);
  const second = await graph.withOnlyRun(writtenRun(FILES, [{ id: "new", lines: { "app.py": [11] } }]));
  expect([...second.tests()].map(({ id }) => id)).toEqual(["new"]);
  expect([runtimeLines(second), second.overlayFile]).toEqual([[], undefined]);
  expect([...(await graph.withOnlyRun()).tests()]).toEqual([]);
  await second.close();
  expect(everything(graph)).toEqual(before);
});
