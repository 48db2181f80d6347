import { fileURLToPath } from "node:url";
import { buildDTG, checkGraph, type Graph } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { graphOf } from "./support/graphs.ts";

const CHAIN = `def same(value):
    return value

def run(first, second, flag):
    a = first
    b = a
    if flag:
        c = same(b)
        sink(second, c)
    other = same(second)
    return other

def unrelated(secret_name):
    return {"secret_key": secret_name}
`;

const variables = (graph: Graph) =>
  [...graph.nodes()].map(({ name }) => name.replace("chain.", "")).filter((name) => !name.includes("<"));
const chain = () => graphOf({ "chain.py": CHAIN });

describe("a slice", () => {
  test("reaches as far as its depth, both ways or one", async () => {
    const graph = await chain();
    expect(variables(graph.slice({ around: "run.a", depth: 0 }))).toEqual(["run.a"]);
    expect(variables(graph.slice({ around: "run.a", depth: 1 }))).toEqual(["run.first", "run.a", "run.b"]);
    expect(variables(graph.slice({ around: "run.b", depth: 1, direction: "upstream" }))).toEqual(["run.a", "run.b"]);
  });

  test("returns from a call only to where it was made", async () => {
    const names = variables((await chain()).slice({ around: "param:run.first", depth: 50 }));
    expect(names).toEqual(["same.value", "run.first", "run.a", "run.b", "run.c"]);
  });

  test("has the records of the whole, and nothing of the rest", async () => {
    const graph = await chain();
    const slice = graph.slice({ around: "param:run.first", depth: 50 });
    expect([...graph.nodes()]).toEqual(expect.arrayContaining([...slice.nodes()]));
    expect([...graph.edges()]).toEqual(expect.arrayContaining([...slice.edges()]));
    expect([...slice.edges()].some(({ guard }) => guard[0] === "flag")).toBe(true);
    expect([...slice.functions()].map(({ name }) => name)).toEqual(["chain.same", "chain.run"]);
  });

  test("makes up no call edge from an argument whose variable it has cut off", async () => {
    const graph = await chain();
    const slice = graph.slice({ around: "run.c", depth: 5, direction: "upstream" });
    const depths = [0, 1, 2, 3, 4, 5].map((depth) => slice.slice({ around: "run.c", depth }));
    const calls = (part: Graph) => [...part.edges({ planes: ["call"] })];
    expect(calls(slice)).toHaveLength(1);
    expect(calls(graph)).toEqual(expect.arrayContaining(depths.flatMap(calls)));
  });

  test("keeps the positions of the arguments that it has", async () => {
    const graph = await chain();
    const slice = graph.slice({ around: "param:run.first", depth: 50 });
    expect(slice.select("arg:sink#1")).toEqual(graph.select("arg:sink#1"));
    expect(slice.select("arg:sink#0")).toEqual([]);
    expect(slice.flow({ from: "param:run.first", to: "arg:sink#1" }).verdict).toBe("found");
  });

  test("does not deny a flow that goes round outside it", async () => {
    const slice = (await chain()).slice({ around: ["run.a", "run.c"], depth: 0 });
    expect(slice.flow({ from: "run.a", to: "run.c" })).toMatchObject({
      verdict: "unknown",
      gaps: [{ reason: "slice-boundary" }],
    });
  });

  test("needs a selector that matches and a depth that is a count", async () => {
    const graph = await chain();
    expect(() => graph.slice({ around: "run.nothing" })).toThrow(/matches nothing/);
    expect(() => graph.slice({ around: "run.a", depth: -1 })).toThrow(/depth/);
  });
});

test.each(["python", "c", "ffi"])("slices of the %s cases, and slices of those, are sound graphs", async (kind) => {
  const graph = await buildDTG({ root: fileURLToPath(new URL(`cases/${kind}`, import.meta.url)), cache: false });
  const nodes = [...graph.nodes()];
  const edges = new Map([...graph.edges()].map((edge) => [edge.id, edge]));
  for (const node of nodes.filter((_, row) => row % Math.ceil(nodes.length / 25) === 0)) {
    const slice = graph.slice({ around: node.id, depth: 6 });
    expect(checkGraph(slice)).toEqual([]);
    expect(checkGraph(slice.slice({ around: node.id, depth: 2 }))).toEqual([]);
    expect(slice.select(node.id)).toEqual([node]);
    for (const edge of slice.edges()) expect(edge).toEqual(edges.get(edge.id));
  }
});

test("a slice that cuts no edge still says that it is one", async () => {
  const slice = (await chain()).slice({ around: "param:unrelated.secret_name", depth: 50 });
  expect(slice.diagnostics.map(({ reason }) => reason)).toEqual(["slice-boundary"]);
});
