import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Answer } from "@dtg/agent";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { type Files, folderWith, writeFiles } from "../../../test/support/folders.ts";
import { graphOf } from "../../../test/support/graphs.ts";
import { Navigator } from "../src/navigator/navigator.ts";

const EXTENSION = `#include <Python.h>
static int apply(int kind) { return kind * 2; }
static PyObject *run(PyObject *module, PyObject *args) {
  int size, filter;
  PyArg_ParseTuple(args, "ii", &size, &filter);
  reserve(size);
  return PyLong_FromLong(apply(filter));
}
static PyMethodDef methods[] = {{"run", run, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "fast", NULL, -1, methods};
PyMODINIT_FUNC PyInit_fast(void) { return PyModule_Create(&definition); }
`;
const BRIDGED = {
  "fast.c": EXTENSION,
  "app.py": `import fast
def resize(size, resample):
    out = fast.run(size, resample)
def other(mode):
    wrong = fast.run(1, mode)
`,
};
const TIDY = `def tidy(text, unused):
    """Trim it."""
    short = text.strip()
    return short
`;
const SHOP = {
  "util.py": TIDY,
  "shop.py": `from util import tidy
def order(ref, note):
    if ref:
        key = tidy(ref, note)
    label = tidy("x", 0)
`,
};

const names = ({ items }: Answer): string[] => items.map(({ text }) => text.split(/[ :]/)[1]);

async function walking(files: Files) {
  const graph = await graphOf(files);
  const options = { annotations: join(folderWith({}), "notes.jsonl") };
  return { graph, options, navigator: new Navigator(graph, undefined, options) };
}

describe("navigate", () => {
  test("follows one argument into C, and comes back by the call that it took", async () => {
    const { navigator } = await walking(BRIDGED);
    const down = await navigator.navigate({ to: "param:resize.resample", radius: 4 });
    expect(names(down)).toEqual(["run.args[1]", "run.filter", "apply.kind", "resize.out"]);
    expect(down.items.map(({ crossing }) => crossing)).toEqual([["python→c"], undefined, undefined, ["c→python"]]);
    const up = await navigator.navigate({ to: 3, direction: "upstream" });
    expect(names(up)).toEqual(["run.filter", "run.args[1]", "resize.resample"]);
    expect(up.items[2]).toMatchObject({ at: "app.py:3", visited: true });
    expect((await navigator.navigate({ to: "back" })).summary).toContain("at resize.resample");
  });

  test("keeps to its radius, and to the part of a value", async () => {
    const { navigator } = await walking({
      "a.py": "def f(a, b):\n    box = {'a': a, 'b': b}\n    x = box['a']\n    y = box['b']\n    print(x)\n",
    });
    expect(names(await navigator.navigate({ to: "param:f.a", radius: 1 }))).toEqual(['f.box["a"]']);
    expect(names(await navigator.navigate({ to: 1, radius: 2 }))).toEqual(["f.x", "(used)"]);
  });

  test("offers the states of a selector that names several", async () => {
    const { navigator } = await walking({ "a.py": "def f(a):\n    x = a\n    x = 2\n    y = x\n" });
    expect((await navigator.navigate({ to: "f.x" })).items.map(({ at }) => at)).toEqual(["a.py:2", "a.py:3"]);
    expect(names(await navigator.navigate({ to: 2 }))).toEqual(["f.y"]);
  });

  test("pages without moving again, and refuses the cursor of an earlier view", async () => {
    const uses = Array.from({ length: 60 }, (_, at) => `    v${at} = b + ${at}\n`).join("");
    const { navigator } = await walking({ "a.py": `def f(a):\n    b = a\n${uses}` });
    await navigator.navigate({ to: "param:f.a", radius: 1 });
    const first = await navigator.navigate({ to: 1 });
    const before = navigator.toJSON();
    const second = await navigator.navigate({ to: 1 }, { cursor: first.cursor });
    expect(names(second)[0]).toBe(`f.v${first.items.length}`);
    expect(navigator.toJSON()).toEqual(before);
    await navigator.navigate({ to: "back" });
    await expect(navigator.navigate({ to: 1 }, { cursor: first.cursor })).rejects.toThrow("the navigator has moved");
  });

  test("changes nothing when it refuses a move", async () => {
    const { navigator } = await walking(SHOP);
    await navigator.navigate({ to: "param:order.note", radius: 1 });
    const before = navigator.toJSON();
    await expect(navigator.navigate({ to: 9, radius: 3 })).rejects.toThrow("no number 9; give one from 1 to 1");
    await expect(navigator.navigate({ to: "param:order.not", radius: 3 })).rejects.toThrow("matches nothing");
    expect(navigator.toJSON()).toEqual(before);
  });
});

describe("the state", () => {
  test("goes on from JSON in another graph, with its part, its calls and its hypothesis", async () => {
    const { navigator } = await walking(BRIDGED);
    await navigator.navigate({ to: "param:resize.resample", hypothesis: "swapped arguments", radius: 3 });
    const here = await navigator.navigate({ to: 1 });
    const { graph, options } = await walking({ ...BRIDGED, "aaa.py": "def f(x): return x.y\n" });
    const restored = new Navigator(graph, JSON.parse(JSON.stringify(navigator)), options);
    expect(await restored.navigate()).toEqual(here);
    expect(here.summary).toContain("hypothesis: swapped arguments");
    expect(names(here)).toEqual(["run.filter", "apply.kind", "resize.out"]);
  });

  test.each([
    [{ version: 2 }, "has version 2"],
    [{ radius: 0 }, "'radius' must be a whole number"],
    [{ current: { node: "a" } }, "'current' must be a stop or null"],
  ])("with %j is refused", async (damage, message) => {
    const { graph, navigator } = await walking(SHOP);
    expect(() => new Navigator(graph, Object.assign(navigator.toJSON(), damage))).toThrow(message);
  });

  test("outlives an update, and says what has vanished", async () => {
    const { graph, navigator } = await walking(SHOP);
    await navigator.navigate({ to: "param:order.ref" });
    writeFiles(graph.root, { "util.py": "def tidy(word, unused):\n    return word\n" });
    await graph.update();
    expect((await navigator.navigate({ to: 1 })).summary).toMatch(/::text#v\d is no longer there.*at order.ref/);
    writeFiles(graph.root, { "shop.py": "x = 1\n" });
    await graph.update();
    for (const answer of [await navigator.navigate(), await navigator.inspectData()])
      expect(answer).toMatchObject({ summary: expect.stringContaining("is no longer there"), items: [] });
  });
});

test("a compiled module is collapsed by the name that Python imports, though it has a stub", async () => {
  const { navigator } = await walking({ ...BRIDGED, "fast.pyi": "def run(size: int, filter: int) -> int: ...\n" });
  await navigator.navigate({ to: "param:resize.resample", radius: 1 });
  const closed = await navigator.collapse({ module: "fast" });
  expect(closed.summary).toMatch(/^collapsed fast\.c;/);
  expect(names(closed)).toEqual(["resize.out"]);
});

test.each([{ function: "tidy" }, { module: "util" }])(
  "collapsing %j gives one edge, where the value gets through",
  async (what) => {
    const { navigator } = await walking(SHOP);
    const open = await navigator.navigate({ to: "param:order.ref", radius: 1 });
    expect(names(open)).toEqual(["tidy.text"]);
    const closed = await navigator.collapse(what);
    expect(closed.items[0]).toMatchObject({ text: expect.stringContaining("order.key"), through: ["util.tidy"] });
    expect(names(closed)).not.toContain("order.label");
    expect((await navigator.navigate({ to: "param:order.note" })).items).toMatchObject([{ endsIn: ["util.tidy"] }]);
    expect(names(await navigator.expand(what))).toEqual(["tidy.unused"]);
    await expect(navigator.expand(what)).rejects.toThrow("is not collapsed");
  },
);

test("a view that runs out of its budget says so", async () => {
  const graph = await graphOf({ "app.py": "def f(a):\n    b = ((a + 1) * 2) - 3\n" });
  const view = (budget?: number) =>
    new Navigator(graph, undefined, { viewBudget: budget }).navigate({ to: "param:f.a" });
  expect(await view()).toMatchObject({ total: 1, gaps: [] });
  expect(await view(2)).toMatchObject({ total: 0, gaps: [{ reason: "view-limit" }] });
  expect(() => view(0)).toThrow("'viewBudget' must be a whole number");
});

test("inspect-data and read-transformation give what the graph knows", async () => {
  const { navigator } = await walking({ ...SHOP, ...BRIDGED });
  await navigator.navigate({ to: "param:order.ref" });
  expect((await navigator.readTransformation({ edge: 1 })).items).toMatchObject([
    { at: "shop.py:4", text: "key = tidy(ref, note)", when: ["ref"], callee: "util.py:1", semantics: "Trim it." },
  ]);
  expect((await navigator.inspectData({ state: "param:apply.kind" })).items).toMatchObject([
    { at: "fast.c:2", kind: "parameter", type: "int" },
  ]);
});

describe("an annotation", () => {
  const noted = async () => {
    const walk = await walking(SHOP);
    await walk.navigator.navigate({ to: "param:tidy.text" });
    await walk.navigator.annotate({ edge: 1, semantics: "drops spaces" });
    await walk.navigator.annotate({ state: 1, type: "Sku", constraints: "not empty" });
    const look = async () =>
      (await new Navigator(walk.graph, undefined, walk.options).navigate({ to: "param:tidy.text" })).items[0];
    return { ...walk, look };
  };
  const NOTES = { agentSemantics: ["drops spaces"], agentType: ["Sku"], agentConstraints: ["not empty"] };

  test.each([
    ["an edit elsewhere", { "util.py": `import os\ndef first(): pass\n\n${TIDY}` }],
    ["a move to another file", { "util.py": "from text import tidy\n", "text.py": TIDY }],
  ])("survives %s", async (_, files) => {
    const { graph, look } = await noted();
    writeFiles(graph.root, files);
    await graph.update();
    expect(await look()).toMatchObject(NOTES);
  });

  test("is out of view while its function differs", async () => {
    const { graph, look } = await noted();
    writeFiles(graph.root, { "util.py": TIDY.replace("strip", "lower") });
    await graph.update();
    expect(Object.keys(await look())).toEqual(["at", "text"]);
  });

  test("stands beside what the analysis found, until it is removed", async () => {
    const { navigator } = await walking(BRIDGED);
    const state = "param:apply.kind";
    await navigator.annotate({ state, type: "enum filter" });
    expect((await navigator.inspectData({ state })).items).toMatchObject([{ type: "int", agentType: ["enum filter"] }]);
    expect((await navigator.annotate({ state, remove: true })).items[0]).not.toHaveProperty("agentType");
    await expect(navigator.annotate({ state, semantics: "x" })).rejects.toThrow("'edge' with 'semantics'");
  });

  test("on top-level code hangs on its own line", async () => {
    const { graph, navigator } = await walking({ "a.py": "import os\nlimit = os.cpu_count()\n" });
    const [{ id }] = (await navigator.inspectData({ state: "a.limit" })).items;
    await navigator.annotate({ state: String(id), type: "Cores" });
    writeFiles(graph.root, { "a.py": "import os\nprint(1)\nlimit = os.cpu_count()\n" });
    await graph.update();
    expect((await navigator.inspectData({ state: "a.limit" })).items[0]).toMatchObject({ agentType: ["Cores"] });
  });

  test("is not lost to others written at once, in the user's state folder", async () => {
    vi.stubEnv("DTG_STATE_DIR", folderWith({}));
    onTestFinished(() => void vi.unstubAllEnvs());
    const parameters = Array.from({ length: 20 }, (_, at) => `p${at}`);
    const graph = await graphOf({ "a.py": `def f(${parameters}): pass\n` });
    await Promise.all(
      parameters.map((name) => new Navigator(graph).annotate({ state: `param:f.${name}`, type: name })),
    );
    const { items } = await new Navigator(graph).inspectData({ state: "a.py:1" }, { tokens: 9000 });
    expect(items.flatMap(({ agentType }) => agentType ?? [])).toEqual(parameters);
  });

  test.each([
    ['{"version":1,"on":', "is damaged"],
    ['{"version":2}\n', "has version 2"],
  ])("is not added to a file that ends in %s", async (damage, message) => {
    const { navigator, options } = await noted();
    const text = readFileSync(options.annotations, "utf8") + damage;
    writeFileSync(options.annotations, text);
    await expect(navigator.annotate({ type: "Other" })).rejects.toThrow(message);
    expect(readFileSync(options.annotations, "utf8")).toBe(text);
    expect(await navigator.navigate({ radius: 1 })).toMatchObject({
      items: [NOTES],
      gaps: [{ reason: "damaged-annotations" }],
    });
  });
});
