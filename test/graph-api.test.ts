import { buildDTG, type FlowQuery, type Graph, type LineagePage } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { folderWith, writeFiles } from "./support/folders.ts";
import { graphOf, ORDERS } from "./support/graphs.ts";

const orders = () => graphOf({ "orders.py": ORDERS });
const failure = (code: string, message: string) =>
  expect.objectContaining({ name: "DtgError", code, message: expect.stringContaining(message) });
const idsOf = (records: Iterable<{ readonly id: string }>) => [...records].map(({ id }) => id);

describe("records", () => {
  test("a node has every field", async () => {
    const [arriving, rebound] = (await orders()).select("tidy.ref");
    expect(arriving).toEqual({
      id: "orders.py::tidy::ref#v0",
      name: "orders.tidy.ref",
      kind: "parameter",
      type: null,
      schema: null,
      constraints: [],
      metadata: {
        language: "python",
        file: "orders.py",
        function: "orders.tidy",
        span: { line: 1, column: 9, endLine: 1, endColumn: 12 },
      },
    });
    expect(rebound).toMatchObject({ type: "str", constraints: ["len(ref) == 4"] });
  });

  test("a function is an edge of the call plane", async () => {
    const graph = await orders();
    expect([...graph.edges({ planes: ["call"] })].filter(({ label }) => label === "tidy")).toMatchObject([
      {
        plane: "call",
        op: "call",
        source: { file: "orders.py", line: 1 },
        ref: { file: "orders.py", line: 11 },
        guard: [],
        confidence: "exact",
        semantics: "Normalise a reference.",
      },
    ]);
    expect(new Set([...graph.edges({ planes: ["heap"] })].map(({ plane }) => plane))).toEqual(new Set(["heap"]));
  });

  test("guards come outermost first", async () => {
    const { paths } = (await orders()).flow({ from: "param:handle_order.body", to: "handle_order.note" });
    expect(paths[0].at(-1)).toMatchObject({ guard: ["urgent", "body is not None"], ref: { line: 14 } });
  });

  test("ids are unique, even for parallel edges and functions of one name", async () => {
    const graph = await graphOf({ "a.py": "def f(x): return [x, x], x + x\ndef f(x): return x\nf(f(1))\n" });
    const ids = [...idsOf(graph.nodes()), ...idsOf(graph.edges())];
    expect(new Set(ids).size).toBe(ids.length);
  });

  test("ids survive edits outside their function", async () => {
    const inHandler = (graph: Graph) => {
      const nodes = idsOf([...graph.nodes()].filter(({ metadata }) => metadata.function === "orders.handle_order"));
      const edges = [...graph.edges()].filter(({ from, to }) => nodes.includes(from) && nodes.includes(to));
      return [...nodes, ...idsOf(edges)].sort();
    };
    const edited = `import os\ndef extra(a): return a.b\n${ORDERS.replace("    return ref", "    same = ref\n    return same")}`;
    const before = inHandler(await orders());
    expect(before).toContain("orders.py::handle_order::body#v1");
    expect(inHandler(await graphOf({ "a.py": "x = [1]\n", "orders.py": edited }))).toEqual(before);
  });

  test("calls lists each call of project code once, and no callable that is only handed over", async () => {
    const graph = await graphOf({ "a.py": "import lib\ndef f(): pass\ndef g(): pass\nf()\nlib.later(g)\n" });
    expect([...graph.calls()]).toEqual([
      {
        caller: "a",
        callee: "a.f",
        site: { file: "a.py", line: 4, column: 0, endLine: 4, endColumn: 3 },
        confidence: "exact",
      },
    ]);
    expect([...graph.bindings()]).toEqual([]);
    expect(graph.stats()).toMatchObject({
      files: 1,
      functions: 3,
      calls: 2,
      callsByResolution: { exact: 1, outside: 1 },
    });
  });
});

describe("flow", () => {
  const query = { from: "param:handle_order.ref", to: "param:store.key" };

  test("a witness is a connected path of the graph's own edges", async () => {
    const graph = await orders();
    const [path] = graph.flow(query).paths;
    expect([path[0].from, ...path.map(({ to }) => to)]).toEqual([
      "orders.py::handle_order::ref#v0",
      ...path.slice(1).map(({ from }) => from),
      "orders.py::store::key#v0",
    ]);
    expect([...graph.edges()]).toEqual(expect.arrayContaining(path));
  });

  test("avoid and minConfidence close paths", async () => {
    const graph = await graphOf({ "orders.py": ORDERS, "b.py": "import lib\ndef f(x):\n    y = lib.g(x)\n" });
    expect(graph.flow({ ...query, avoid: "ret:tidy" }).verdict).toBe("none");
    expect(graph.flow({ from: "f.x", to: "f.y" }).verdict).toBe("found");
    expect(graph.flow({ from: "f.x", to: "f.y", minConfidence: "inferred" }).verdict).toBe("none");
  });

  test("a spent budget is a gap", async () => {
    expect((await orders()).flow({ ...query, budget: 1 })).toMatchObject({
      verdict: "unknown",
      paths: [],
      gaps: [{ reason: "search-budget", location: { file: "orders.py" } }],
    });
  });

  test.each([
    [{ to: undefined }, "to must be a selector or a list of them, not undefined"],
    [{ budget: 0 }, "budget must be a whole number from 1, not 0"],
    [{ minConfidence: "sure" }, "minConfidence must be one of exact, inferred, guessed, not 'sure'"],
    [{ avoids: "x" }, "flow has no option 'avoids'"],
    [{ avoid: "tidy.ref[0]" }, "avoid takes whole states, but 'tidy.ref[0]' names a part"],
  ])("%o is rejected", async (options, message) => {
    const graph = await orders();
    expect(() => graph.flow({ ...query, ...options } as FlowQuery)).toThrow(failure("usage", message));
  });
});

describe("lineage", () => {
  const query = { of: "param:handle_order.ref", direction: "downstream" } as const;

  test("pages add up to the whole, with each node once", async () => {
    const graph = await orders();
    const whole = graph.lineage(query);
    const pages: LineagePage[] = [];
    do pages.push(graph.lineage({ ...query, limit: 3, cursor: pages.at(-1)?.cursor }));
    while (pages.at(-1)?.cursor);
    expect(whole.cursor).toBeNull();
    expect(pages).toHaveLength(Math.ceil(whole.edges.length / 3));
    expect(pages.flatMap(({ edges }) => edges)).toEqual(whole.edges);
    expect(pages.flatMap(({ nodes }) => nodes)).toEqual(whole.nodes);
    expect(whole.nodes[0].name).toBe("orders.handle_order.ref");
  });

  test("a cursor serves only its own query on an unchanged graph", async () => {
    const root = folderWith({ "orders.py": ORDERS });
    const graph = await buildDTG({ root });
    const { cursor } = graph.lineage({ ...query, limit: 1 });
    expect(() => graph.lineage({ ...query, cursor: "page 2" })).toThrow(failure("bad-cursor", "not a cursor"));
    expect(() => graph.lineage({ ...query, direction: "upstream", cursor })).toThrow(failure("bad-cursor", "another"));
    writeFiles(root, { "orders.py": `${ORDERS}handle_order(1, 2, 3)\n` });
    await graph.update();
    expect(() => graph.lineage({ ...query, cursor })).toThrow(failure("bad-cursor", "stale"));
    await graph.close();
  });
});

test("alias tells one object from two", async () => {
  const graph = await graphOf({ "m.py": "def f():\n    a = []\n    b = a\n    c = []\n" });
  expect(graph.alias("f.a", "f.b")).toEqual({ verdict: "found" });
  expect(graph.alias("f.a", "f.c")).toEqual({ verdict: "none" });
});

test("toGraphlib gives the whole, or what lies either side of a selector", async () => {
  const graph = await orders();
  const whole = graph.toGraphlib();
  expect(whole.isMultigraph()).toBe(true);
  expect(whole.nodes()).toEqual(idsOf(graph.nodes()));
  expect(whole.edges().map((edge) => whole.edge(edge))).toEqual([...graph.edges()]);
  const slice = graph.toGraphlib("handle_order.key");
  const names = slice.nodes().map((id) => slice.node(id).name);
  expect(names).toEqual(expect.arrayContaining(["orders.handle_order.ref", "orders.store.key"]));
  expect(names).not.toContain("orders.handle_order.body");
});

test("a closed graph says so", async () => {
  const graph = await orders();
  await graph.close();
  for (const query of [() => graph.select("ref"), () => graph.nodes(), () => graph.sourceText("orders.py")]) {
    expect(query).toThrow(failure("closed", "the graph has been closed"));
  }
});

test("what is given to every caller cannot be changed by one", async () => {
  const graph = await graphOf({ "a.py": 'point = {"x": 1}\n', "bad.py": "x = = 1\n" });
  const { files, diagnostics } = graph;
  const fields = graph.select("point")[0].schema?.fields;
  for (const shared of [files, files[0], diagnostics, diagnostics[0].location, fields, fields?.[0]]) {
    expect(() => Object.assign(shared ?? {}, { changed: true })).toThrow("not extensible");
  }
});
