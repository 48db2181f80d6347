/** An overlay in JSON, NDJSON and protobuf, and in slices. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ObservedCall, ObservedCode } from "@dtg/core";
import { checkGraph, type Graph, loadDTG, type NodeRecord, type TestLimits } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import type { Region } from "../packages/export/src/regions.ts";
import { extensionSource } from "./support/extensions.ts";
import { answersOf, bytesOf, EXTENSIONS, fixture, loadBytes } from "./support/formats.ts";
import { graphOf } from "./support/graphs.ts";
import { HOSTILE_TEXTS } from "./support/hostile.ts";
import { HOSTILE_TESTS, LABELS, LOUD, observedGraph, PLAIN, rendering, SKIPPED, TESTS } from "./support/observed.ts";

const LIMITS: readonly TestLimits[] = [{ test: PLAIN }, { test: LOUD }, { test: [PLAIN, LOUD] }, { onlyFailing: true }];

function limitedAnswersOf(graph: Graph): unknown {
  const [from, ids] = ["param:render.label", Array.from(graph.nodes(), ({ id }) => id)];
  return LIMITS.map((limits) => {
    const query = { of: from, direction: "downstream", ...limits } as const;
    const first = graph.lineage({ ...query, limit: 1 });
    return [
      first,
      graph.lineage({ ...query, cursor: first.cursor }),
      ids.map((to) => graph.flow({ from, to, ...limits })),
      [...graph.slice({ around: from, ...limits }).edges()],
    ];
  });
}

const verdicts = (graph: Graph, to: string) =>
  [{}, ...LIMITS].map((limits) => graph.flow({ from: "param:render.label", to, ...limits }).verdict === "found");

interface Document {
  readonly nodes: readonly NodeRecord[];
  readonly tests: readonly { readonly index: number; readonly id: string }[];
  readonly regions: readonly Region[];
}

const documentOf = async (graph: Graph): Promise<Document> => JSON.parse(String(await bytesOf(graph, "json")));

/** As a tool that has only the file would work it out. */
function exercisedBy({ tests, regions }: Document, id: string) {
  const own = regions.filter((region) => region.tests.some((index) => tests[index].id === id));
  return {
    functions: own.flatMap(({ functions }) => functions).sort(),
    lines: own.flatMap(({ lines }) => lines.flatMap((file) => file.lines)).sort((a, b) => a - b),
    calls: own.flatMap(({ calls }) => calls.map(({ callee, site }) => `${site.line} ${callee}`)),
    states: own.flatMap(({ states }) => states).sort(),
    edges: own.flatMap(({ edges }) => edges).sort(),
    observed: own.flatMap(({ observed }) => observed),
  };
}

describe.each(EXTENSIONS)("%s", (extension) => {
  test("a graph with an overlay answers as it did, and is written as it was", async () => {
    const graph = await observedGraph([...TESTS, ...HOSTILE_TESTS]);
    const bytes = await bytesOf(graph, extension);
    const loaded = await loadBytes(bytes);
    expect(checkGraph(loaded)).toEqual([]);
    expect([...loaded.tests()]).toEqual([...graph.tests()]);
    expect([...loaded.tests()].map(({ failure }) => failure?.message)).toEqual(
      expect.arrayContaining([...HOSTILE_TEXTS]),
    );
    expect(answersOf(loaded)).toEqual(answersOf(graph));
    expect(limitedAnswersOf(loaded)).toEqual(limitedAnswersOf(graph));
    expect((await bytesOf(loaded, extension)).equals(bytes)).toBe(true);
  });

  test("a slice loads with its overlay, and so does a run of no tests", async () => {
    const slice = (await observedGraph()).slice({ around: "param:render.label", depth: 3 });
    expect(limitedAnswersOf(await loadBytes(await bytesOf(slice, extension)))).toEqual(limitedAnswersOf(slice));
    const empty = await observedGraph([]);
    expect(answersOf(await loadBytes(await bytesOf(empty, extension)))).toEqual(answersOf(empty));
  });

  test("a graph with no overlay is still written as version 1, byte for byte", async () => {
    const file = fixture(`v1.${extension}`);
    expect((await bytesOf(await loadDTG(file), extension)).equals(readFileSync(file))).toBe(true);
  });

  // Every later release must pass this on these very files.
  test("the fixture of version 2 gives its answers", async () => {
    const graph = await loadDTG(fixture(`v2.${extension}`));
    expect(Array.from(graph.tests(), ({ id, outcome }) => [id, outcome]).sort()).toEqual([
      [SKIPPED, "skipped"],
      [LOUD, "failed"],
      [PLAIN, "passed"],
    ]);
    expect([...graph.tests()].find(({ id }) => id === LOUD)).toMatchObject({
      failure: { message: "AssertionError: not text", frames: [{ file: "labels.py", line: 5 }] },
      sightings: [{ role: "parameter", name: "label", state: graph.select("param:render.label")[0].id }],
    });
    expect(graph.select("param:loud.words")[0].observed).toEqual([{ type: "bytes", shape: "len 2" }]);
    expect(Array.from(graph.calls(), ({ callee, runtime }) => [callee, runtime]).sort()).toEqual([
      ["labels.loud", true],
      ["labels.plain", true],
    ]);
    expect(verdicts(graph, "loud.shout")).toEqual([true, false, true, true, true]);
    expect(verdicts(graph, "render.single")).toEqual([true, true, false, true, false]);
  });
});

describe("the records alone", () => {
  test("say what each test exercised and saw", async () => {
    const graph = await observedGraph();
    const document = await documentOf(graph);
    const idOf = (selector: string) => graph.select(selector)[0].id;
    const loud = exercisedBy(document, LOUD);
    expect(loud).toMatchObject({
      functions: ["labels.py::loud", "labels.py::render"],
      lines: [5, 6, 9, 10, 13, 14, 15],
      calls: ["14 labels.py::loud"],
    });
    expect(["render.many", "render.single", "unused.spare"].map((name) => loud.states.includes(idOf(name)))).toEqual([
      true,
      false,
      false,
    ]);
    const label = idOf("param:render.label");
    expect(loud.observed.filter(({ state }) => state === label)).toEqual([
      { state: label, type: "bytes", shape: "len 2" },
    ]);
    const lineage = graph.lineage({ of: label, direction: "downstream", test: LOUD }).edges;
    expect(lineage.map(({ plane }) => plane)).toContain("runtime");
    expect(loud.edges).toEqual(expect.arrayContaining(lineage.map(({ id }) => id)));
    expect(Object.values(exercisedBy(document, SKIPPED)).flat()).toEqual([]);
    expect(document.regions.filter(({ setup }) => setup).flatMap(({ functions }) => functions)).toEqual([
      "labels.py::<module>",
    ]);
  });

  test("hold a value only if it was recorded", async () => {
    const valuesIn = async (graph: Graph) =>
      new Set((await documentOf(graph)).regions.flatMap(({ observed }) => observed.map(({ value }) => value)));
    expect(await valuesIn(await observedGraph())).toEqual(new Set([undefined]));
    const recorded = await observedGraph([rendering(PLAIN, "plain", { type: "str", value: "'a'" })]);
    expect(await valuesIn(recorded)).toContain("'a'");
  });

  test("list each state and edge once, however many tests there are", async () => {
    const tests = Array.from({ length: 3000 }, (_, at) =>
      rendering(`t${at}`, at % 2 ? "loud" : "plain", { type: "str", shape: `len ${at % 10}` }),
    );
    const graph = await observedGraph(tests);
    const ids = (await documentOf(graph)).regions.flatMap(({ states, edges }) => [...states, ...edges]);
    expect(new Set(ids).size).toBe(ids.length);
    const growth = (await bytesOf(graph, "json")).length - (await bytesOf(await graphOf(LABELS), "json")).length;
    expect(growth / tests.length).toBeLessThan(250);
  });
});

test.each([
  ["an outcome", '"outcome":"failed"', '"outcome":"passed"', /it has been edited: tests\[\d\] \("test_labels/],
  ["a region", '"setup":true', '"setup":false', /it has been edited: regions\[\d+\] does not agree/],
  ["the version", '"schemaVersion":2', '"schemaVersion":1', /it is damaged: it has an unknown column, "overlay\./],
  ["a reference", /(overlay\.observations\.node","integers":\[)\d+/, "$19999", /overlay.observations.node is out of/],
  ["a count", /(overlay\.firstEdge","integers":\[)/, "$11,", /overlay.firstEdge has 2 rows/],
])("a file is refused if %s was changed", async (_, from, to, message) => {
  const text = String(await bytesOf(await observedGraph(), "json"));
  await expect(loadBytes(text.replace(from, to))).rejects.toThrow(message);
});

/** Whether its states ran hangs on what lies far from them: native code, a global, and what is thrown through calls. */
async function graphOfFarCauses(): Promise<Graph> {
  const source = `import _fast
def check(size):
    if size > 1:
        raise ValueError(size)
def keep(size):
    global last
    check(size)
    last = _fast.run(size)
def go(size):
    keep(size)
    return last
`;
  const code = (name: string, line: number) => ({ file: "m.py", name, line });
  const [check, keep, go] = [code("check", 2), code("keep", 5), code("go", 9)];
  const call = (caller: ObservedCode, line: number, callee: ObservedCall["callee"]): ObservedCall => {
    return { caller, site: { line }, callee, arguments: {}, results: [], raised: [] };
  };
  const calls = [
    call(go, 10, keep),
    call(keep, 7, check),
    call(keep, 8, { module: "_fast", owner: null, name: "run" }),
  ];
  const nothing = { lines: {}, calls: [], sightings: [], limits: [] };
  const graph = await graphOf({ "m.py": source, "fast.c": extensionSource("_fast") });
  await graph.addRun({
    files: { "m.py": createHash("sha256").update(source).digest("hex") },
    setup: nothing,
    tests: [
      { ...nothing, id: PLAIN, outcome: "passed", lines: { "m.py": [3, 7, 8, 10, 11] }, calls },
      { ...nothing, id: LOUD, outcome: "failed", lines: { "m.py": [3, 4, 7, 10] }, calls: calls.slice(0, 2) },
    ],
  });
  const native = graph.select("param:run.args")[0].id;
  const document = await documentOf(graph);
  expect([PLAIN, LOUD].map((id) => exercisedBy(document, id).states.includes(native))).toEqual([true, false]);
  return graph;
}

test.each([
  ["runtime edges", () => observedGraph()],
  ["far causes", graphOfFarCauses],
])("a slice keeps every test, and what each did within it: %s", async (_, make) => {
  const graph = await make();
  const whole = await documentOf(graph);
  for (const { id: around } of graph.nodes()) {
    for (const depth of [0, 2]) {
      const slice = graph.slice({ around, depth });
      expect(checkGraph(slice)).toEqual([]);
      const part = await documentOf(slice);
      const edges = [...slice.edges({ planes: ["value", "heap", "ffi", "runtime"] })];
      const kept = new Set([...part.nodes, ...edges].map(({ id }) => id));
      expect(part.nodes).toEqual(whole.nodes.filter(({ id }) => kept.has(id)));
      expect(edges).toEqual([...graph.edges()].filter(({ id }) => kept.has(id)));
      for (const id of [PLAIN, LOUD, SKIPPED]) {
        const { states, edges } = exercisedBy(whole, id);
        expect(exercisedBy(part, id), `${id} around ${around}`).toMatchObject({
          states: states.filter((state) => kept.has(state)),
          edges: edges.filter((edge) => kept.has(edge)),
        });
      }
    }
  }
});
