/** The calls that the static graph missed, and the values that tests saw. */
import { readFileSync } from "node:fs";
import { checkGraph, type Graph } from "@dtg/sdk";
import { expect, test } from "vitest";
import { VERSIONS } from "../scripts/pythons/environments.ts";
import { writeFiles } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";
import {
  appWithTests,
  describeTraced,
  idOf,
  tracedGraph,
  tracedRun,
  writtenCall,
  writtenRun,
} from "./support/overlays.ts";

const SOURCE = readFileSync(new URL("fixtures/missed-calls.py", import.meta.url), "utf8");
const CASES = Array.from(SOURCE.matchAll(/^def (case_\w+)/gm), ([, name]) => name);
const FILES = appWithTests(SOURCE, Object.fromEntries(CASES.map((name) => [name, `app.${name}("s", "c")`])));
const SINKS = SOURCE.split("\n").flatMap((text, at) =>
  /^ +(hit|miss)\(/.test(text) ? [`arg:${text.trim().split("(")[0]}@app.py:${at + 1}`] : [],
);
const HITS = SINKS.filter((sink) => sink.startsWith("arg:hit"));
const FROM = CASES.map((name) => `param:${name}.s`);

/** With guesses, an unresolved call passes every argument to its result. */
const flowTo = (graph: Graph, to: string, test?: string[]) =>
  graph.flow({ from: FROM, to, minConfidence: "inferred", test });
const reached = (graph: Graph, test?: string[]) => SINKS.filter((to) => flowTo(graph, to, test).verdict === "found");

for (const version of VERSIONS)
  describeTraced(() => {
    test("each missed call carries a value where it went, and nowhere else", async () => {
      const graph = await graphOf(FILES);
      expect(reached(graph)).toEqual([]);
      await graph.addRun(await tracedRun(graph, version));
      expect([...graph.tests()].filter(({ outcome }) => outcome !== "passed")).toEqual([]);
      expect(reached(graph)).toEqual(HITS);
      expect(reached(graph, CASES.map(idOf))).toEqual(HITS);
      expect(checkGraph(graph)).toEqual([]);
    });
  }, version);

describeTraced(() => {
  test("what reading a method runs is no missed call", async () => {
    const source = `class Proxy:
    def __getattr__(self, name):
        return len
def main():
    return Proxy().size("text")
`;
    const graph = await graphOf(appWithTests(source, { main: "app.main()" }));
    await graph.addRun(await tracedRun(graph));
    const hooks = [...graph.calls()].filter(({ callee }) => callee.endsWith("__getattr__"));
    expect(hooks.map(({ runtime }) => runtime ?? false)).toEqual([false]);
    expect(graph.coverage().calls.map(({ callee }) => callee)).toContain("app.Proxy.__getattr__");
  });

  test("the static graph stays as it was, and each witness is a path of the whole", async () => {
    const graph = await graphOf(FILES);
    const staticEdges = () => [...graph.edges({ planes: ["value", "heap", "ffi"] })];
    const [nodes, edges, calls] = [[...graph.nodes()], staticEdges(), [...graph.calls()]];
    await graph.addRun(await tracedRun(graph));
    expect(staticEdges()).toEqual(edges);
    expect([...graph.calls()].filter(({ runtime }) => !runtime)).toEqual(calls);
    const ids = new Set(nodes.map(({ id }) => id));
    expect([...graph.nodes()].filter(({ id }) => ids.has(id)).map(({ observed, ...node }) => node)).toEqual(nodes);
    const all = new Map(Array.from(graph.edges(), (edge) => [edge.id, edge]));
    for (const [path] of HITS.map((to) => flowTo(graph, to).paths)) {
      expect(path.map(({ id }) => all.get(id))).toEqual(path);
      expect(path.slice(1).map(({ from }) => from)).toEqual(path.slice(0, -1).map(({ to }) => to));
      expect(path.map(({ plane }) => plane)).toContain("runtime");
    }
  });

  const DYNAMIC = `def hidden(name):
    return eval(name[::-1][::-1])

def scale(items, by):
    return [item * by for item in items]

def run(items):
    target = hidden("scale")
    scaled = target(items, 2)
    return scaled

def order(items):
    return sorted(items, key=hidden("weigh"))

def weigh(item):
    return item
`;

  test("a missed call is listed and marked, and lineage follows it upstream", async () => {
    const graph = await tracedGraph(appWithTests(DYNAMIC, { run: "app.run([1, 2])" }));
    expect([...graph.calls()].filter(({ runtime }) => runtime)).toMatchObject([
      { caller: "app.run", callee: "app.scale", site: { file: "app.py", line: 9 }, confidence: "exact" },
    ]);
    const { nodes } = graph.lineage({ of: "param:scale.items", direction: "upstream" });
    expect(nodes.map(({ name }) => name)).toContain("app.run.items");
  });

  test("a callback gets the parts of what outside code was given, as a guess", async () => {
    const graph = await tracedGraph(appWithTests(DYNAMIC, { order: "app.order([2, 1])" }));
    expect(graph.flow({ from: "param:order.items", to: "param:weigh.item" }).verdict).toBe("found");
    expect([...graph.calls()].find(({ callee }) => callee === "app.weigh")).toMatchObject({
      runtime: true,
      confidence: "guessed",
    });
  });

  test("a property is called under any name, and a call that a model made earlier is not missed", async () => {
    const app = `class Box:
    def _read(self):
        return self.inner
    size = property(eval("_read"[::-1][::-1]))

def measure(value):
    box = Box()
    box.inner = value
    repr(box.size)

def double(item):
    return item * 2

def doubled(items):
    lazy = map(double, items)
    return list(lazy)
`;
    const graph = await tracedGraph(appWithTests(app, { both: "app.measure(app.doubled([1]))" }));
    const missed = [...graph.calls()].filter(({ runtime }) => runtime);
    expect(missed).toMatchObject([{ callee: "app.Box._read", confidence: "inferred" }]);
    const verdict = (from: string, to: string) =>
      graph.flow({ from, to, minConfidence: "inferred", test: idOf("both") }).verdict;
    expect(verdict("param:measure.value", "arg:repr")).toBe("found");
    expect(verdict("param:doubled.items", "param:double.item")).toBe("found");
  });

  test("parameters, results and the results of calls have the types that were seen", async () => {
    const graph = await tracedGraph(appWithTests(DYNAMIC, { list: "app.run([1, 2])", tuple: "app.run((1,))" }));
    const typesOf = (selector: string) =>
      graph.select(selector).flatMap(({ observed = [] }) => observed.map(({ type }) => type));
    expect(typesOf("param:scale.items")).toEqual(["list", "tuple"]);
    expect(typesOf("param:scale.by")).toEqual(["int"]);
    expect(new Set(typesOf("run.scaled"))).toEqual(new Set(["list"]));
    expect(new Set(typesOf("app.py:5"))).toEqual(new Set(["list", "tuple", "int"]));
    expect(graph.select("param:weigh.item")[0]).not.toHaveProperty("observed");
  });

  test("the sightings of a followed value are states", async () => {
    const graph = await tracedGraph(appWithTests(DYNAMIC, { run: "app.run([1, 2])" }), undefined, "param:run.items");
    const [{ sightings }] = graph.tests();
    const states = sightings.filter(({ role }) => role === "parameter").map(({ state }) => state);
    expect(states).toEqual(graph.select(["param:run.items", "param:scale.items"]).map(({ id }) => id));
  });
});

test("a site with no columns goes to the call on its line that fits and is least known", async () => {
  const files = {
    "app.py": `def produce(first, second):
    yield second
def main(target, s, c):
    for item in target(str(c), s):
        keep(item)
`,
  };
  const graph = await graphOf(files);
  const [callee, caller] = [
    { file: "app.py", name: "produce", line: 1 },
    { file: "app.py", name: "main", line: 3 },
  ];
  const calls = [writtenCall({ caller, site: { line: 4 }, callee })];
  await graph.addRun(writtenRun(files, [{ lines: { "app.py": [2, 4, 5] }, calls }]));
  const verdict = (from: string) => graph.flow({ from, to: "arg:keep", minConfidence: "exact", test: "t0" }).verdict;
  expect(verdict("param:main.s")).toBe("found");
  expect(verdict("param:main.c")).not.toBe("found");
});

const NATIVE = {
  "fast.c": `#include <Python.h>
static void store(int size) { keep(size); }
static PyObject *run(PyObject *module, PyObject *args) {
  int size, other; PyArg_ParseTuple(args, "ii", &size, &other); store(size); drop(other);
  return PyLong_FromLong(size);
}
static PyObject *idle(PyObject *module, PyObject *value) { rest(value); Py_RETURN_NONE; }
static PyMethodDef methods[] = {{"run", run, METH_VARARGS}, {"idle", idle, METH_O}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "fast", NULL, -1, methods};
PyMODINIT_FUNC PyInit_fast(void) { return PyModule_Create(&definition); }
`,
  "app.py": `import fast
def main(target, size, other):
    result = target(size, other)
    if other:
        fast.idle(size)
    return result
`,
};

test("a native function is entered by its binding, and all that it can call counts as exercised", async () => {
  const graph = await graphOf(NATIVE);
  const verdict = (to: string, test?: string) => graph.flow({ from: "param:main.size", to, test }).verdict;
  expect(verdict("arg:keep")).not.toBe("found");
  const call = writtenCall({
    caller: { file: "app.py", name: "main", line: 2 },
    site: { line: 3, column: 13, endLine: 3, endColumn: 32 },
    callee: { module: "fast", owner: null, name: "run" },
    arguments: { 0: [{ type: "int" }] },
  });
  await graph.addRun(writtenRun(NATIVE, [{ lines: { "app.py": [3, 4, 6] }, calls: [call] }]));
  expect([verdict("arg:keep"), verdict("arg:keep", "t0"), verdict("arg:rest")]).toEqual(["found", "found", "found"]);
  expect([verdict("arg:drop"), verdict("arg:rest", "t0")]).not.toContain("found");
  expect(graph.select("arg:target#0")[0].observed).toEqual([{ type: "int" }]);
  expect(checkGraph(graph)).toEqual([]);
});

test.each([
  ["keep(size)", "keep(0)", true],
  ['{"run", run,', '{"run", idle,', true],
  ["rest(value)", "rest(NULL)", false],
  ["#include <Python.h>", "#include <Python.h>\n\n", false],
])("after %s becomes %s in C, a test that entered it is stale: %s", async (before, after, stale) => {
  const graph = await graphOf(NATIVE);
  const caller = { file: "app.py", name: "main", line: 2 };
  const call = writtenCall({ caller, site: { line: 3 }, callee: { module: "fast", owner: null, name: "run" } });
  const lines = { "app.py": [3, 4, 6] };
  await graph.addRun(writtenRun(NATIVE, [{ lines, calls: [call] }, { lines }]));
  writeFiles(graph.root, { "fast.c": NATIVE["fast.c"].replace(before, after) });
  await graph.update();
  expect(Array.from(graph.tests(), (one) => one.stale)).toEqual([stale, false]);
  expect(graph.diagnostics.some(({ reason }) => reason === "stale-overlay")).toBe(stale);
});
