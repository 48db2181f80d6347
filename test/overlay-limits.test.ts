/** Queries that keep to what some tests exercised. */
import { join } from "node:path";
import { buildDTG, checkGraph, type Graph, loadDTG, type TestLimits, writeJson } from "@dtg/sdk";
import { expect, test } from "vitest";
import { VERSIONS } from "../scripts/pythons/environments.ts";
import { folderWith } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";
import { appWithTests, describeTraced, idOf, tracedGraph, writtenCall, writtenRun } from "./support/overlays.ts";

const APP = `PREFIX = str(1)

def sink(value):
    return value

def log(value):
    pass

def pick(first, second, flag):
    log(first)
    if flag:
        chosen = first
    else:
        chosen = second
    return sink(chosen)

def keep_or_clear(secret, flag):
    value = secret
    if flag:
        value = ""
    else:
        log(None)
    return sink(value)

def arms(first, second, flag):
    return sink(
        [
            "constant",
            str(first)
            if flag
            else str(second),
        ]
    )

def labelled():
    return sink(PREFIX)

class Keeps:
    def take(self, kept):
        pass

class Drops:
    def take(self, dropped):
        pass

def give(value, flag):
    taker = [Keeps(), Drops()][flag]
    taker.take(value)

def stop(value):
    int(value)
    later = value
    sink(later)

def with_any_flag(first, second, flag):
    arms(first, second, flag)
    give(first, flag)
`;

const FILES = appWithTests(APP, {
  first: "app.pick(1, 2, True)",
  second: "self.assertEqual(app.pick(1, 2, False), 1)",
  clear: "app.keep_or_clear(1, True)",
  keep: "app.keep_or_clear(1, False)",
  arms: "app.arms(1, 2, True)",
  labelled: "app.labelled()",
  keeps: "app.give(1, 0)",
  stop: "self.assertRaises(ValueError, app.stop, 'x')",
});

const verdict = (graph: Graph, from: string, to: string, ...tests: string[]) =>
  graph.flow({ from, to, test: tests.map(idOf) }).verdict;

for (const version of VERSIONS)
  describeTraced(() => {
    test("a flow keeps to the arms, lines and calls that the tests took", async () => {
      const graph = await tracedGraph(FILES, version);
      const rows = [
        ["param:pick.first", "arg:sink", ["first"], "found"],
        ["param:pick.second", "arg:sink", ["first"], "none"],
        ["param:pick.second", "arg:sink", ["first", "second"], "found"],
        ["param:keep_or_clear.secret", "arg:sink", ["clear"], "none"],
        ["param:keep_or_clear.secret", "arg:sink", ["keep"], "found"],
        ["param:arms.first", "param:sink.value", ["arms"], "found"],
        ["param:arms.second", "param:sink.value", ["arms"], "none"],
        ["app.py:1", "param:sink.value", ["labelled"], "found"],
        ["app.py:1", "param:sink.value", ["first"], "none"],
        ["param:give.value", "param:kept", ["keeps"], "found"],
        ["param:give.value", "param:dropped", ["keeps"], "none"],
        ["param:stop.value", "arg:int", ["stop"], "found"],
        ["param:stop.value", "arg:sink", ["stop"], "none"],
        ["param:stop.value", "param:stop.value", ["first"], "none"],
      ] as const;
      expect(rows.map(([from, to, tests]) => [from, to, tests, verdict(graph, from, to, ...tests)])).toEqual(rows);
      expect(rows.map(([from, to]) => graph.flow({ from, to }).verdict)).toEqual(rows.map(() => "found"));
    });
  }, version);

describeTraced(() => {
  test("an object that the runner holds from one call to the next keeps what it was given", async () => {
    const graph = await tracedGraph({
      "shop/__init__.py": `class Cart:
    def __init__(self, coupon):
        self.coupon = coupon

    def total(self):
        return repr(self.coupon)
`,
      "test_shop.py": `import unittest, shop
class T(unittest.TestCase):
    def setUp(self):
        self.cart = shop.Cart(self.id())
    def test_total(self):
        self.cart.total()
`,
    });
    expect(graph.flow({ from: "param:coupon", to: "arg:repr", test: "test_shop.T.test_total" }).verdict).toBe("found");
  });

  test("a limited answer names its tests, and no other does", async () => {
    const graph = await tracedGraph(FILES);
    const query = { from: "param:pick.second", to: "arg:sink" };
    expect(graph.flow({ ...query, test: idOf("first") })).toMatchObject({ verdict: "none", tests: [idOf("first")] });
    expect(graph.flow({ ...query, onlyFailing: false })).not.toHaveProperty("tests");
  });

  test("onlyFailing tells a flow of the failing tests alone from one that passing tests have too", async () => {
    const graph = await tracedGraph(FILES);
    const ask = (from: string, to: string) => graph.flow({ from, to, onlyFailing: true });
    expect(ask("param:pick.second", "arg:sink")).toMatchObject({
      verdict: "found",
      inPassing: "none",
      tests: [idOf("second")],
    });
    expect(ask("param:pick.first", "arg:log")).toMatchObject({ verdict: "found", inPassing: "found" });
    expect(ask("param:pick.first", "arg:sink").verdict).toBe("none");
  });

  test("a lineage and a slice keep to a test, and with onlyFailing hold what no passing test did", async () => {
    const graph = await tracedGraph(FILES);
    const linesOf = (edges: Iterable<{ ref: { file: string; line: number } }>) =>
      [...new Set([...edges].flatMap(({ ref }) => (ref.file === "app.py" ? [ref.line] : [])))].sort((a, b) => a - b);
    const limits: [TestLimits, number[]][] = [
      [{ test: idOf("first") }, [11, 12, 15]],
      [{ onlyFailing: true }, [11, 14]],
    ];
    for (const [limit, lines] of limits) {
      expect(linesOf(graph.lineage({ of: "param:sink.value", direction: "upstream", ...limit }).edges)).toEqual(lines);
      const slice = graph.slice({ around: "param:sink.value", direction: "upstream", ...limit });
      expect(linesOf(slice.edges({ planes: ["value"] }))).toEqual(lines);
      expect(checkGraph(slice)).toEqual([]);
    }
  });

  test("pages of a limited lineage add up, and a cursor is for one limit", async () => {
    const graph = await tracedGraph(FILES);
    const query = { of: "param:sink.value", direction: "upstream", test: idOf("first") } as const;
    const { edges, cursor } = graph.lineage({ ...query, limit: 2 });
    expect([...edges, ...graph.lineage({ ...query, cursor }).edges]).toEqual(graph.lineage(query).edges);
    expect(() => graph.lineage({ ...query, test: idOf("second"), cursor })).toThrow(/another query/);
  });

  test("coverage counts failing and passing tests, and onlyFailing leaves what no passing test ran", async () => {
    const graph = await tracedGraph(FILES);
    const pick = { name: "app.pick", failing: 1, passing: 1 };
    expect(graph.coverage().functions.find(({ name }) => name === pick.name)).toMatchObject({
      ...pick,
      lines: [
        { line: 10, failing: 1, passing: 1 },
        { line: 11, failing: 1, passing: 1 },
        { line: 12, failing: 0, passing: 1 },
        { line: 14, failing: 1, passing: 0 },
        { line: 15, failing: 1, passing: 1 },
      ],
    });
    expect(graph.coverage({ onlyFailing: true })).toMatchObject({
      failing: 1,
      passing: 7,
      functions: [{ ...pick, lines: [{ line: 14 }] }, { name: idOf("second") }],
      calls: [{ caller: idOf("second"), callee: "app.pick", failing: 1, passing: 0 }],
    });
  });
});

describeTraced(() => {
  test("a loop that was no longer watched casts doubt only on the values that come to it", async () => {
    const app = `def step(item):
    return item

def repeat(start):
    for _ in range(500):
        step(start)

def apart(kept, dropped):
    keep(kept)
    return [dropped]

def keep(value):
    pass
`;
    const graph = await tracedGraph(appWithTests(app, { both: "app.repeat(1); app.apart(2, 3)" }));
    const file = join(folderWith({}), "graph.json");
    await writeJson(graph, file);
    const stored = await buildDTG({ root: graph.root, overlay: await graph.saveOverlay(`${file}.overlay`) });
    for (const one of [graph, stored, await loadDTG(file)]) {
      const ask = (from: string) => one.flow({ from, to: "param:keep.value", test: idOf("both") });
      expect(ask("param:apart.dropped")).toMatchObject({ verdict: "none", gaps: [] });
      expect(ask("param:repeat.start")).toMatchObject({ verdict: "unknown", gaps: [{ reason: "partial-record" }] });
    }
  });
});

const SMALL = { "app.py": "def f(a, b):\n    keep(a)\n" };
const RAN = { lines: { "app.py": [2] } };

test("a record that was cut makes none unknown, and leaves found alone", async () => {
  const graph = await graphOf(SMALL);
  await graph.addRun(
    writtenRun(SMALL, [RAN, { ...RAN, limits: ["The log is full."] }, { ...RAN, outcome: "timeout" }]),
  );
  const ask = (from: string, test: string) => graph.flow({ from, to: "arg:keep", test });
  expect(ask("param:f.b", "t0")).toMatchObject({ verdict: "none", gaps: [] });
  for (const id of ["t1", "t2"]) {
    expect(ask("param:f.b", id)).toMatchObject({ verdict: "unknown", gaps: [{ reason: "partial-record" }] });
    expect(ask("param:f.a", id)).toMatchObject({ verdict: "found", gaps: [] });
  }
  const { gaps } = graph.lineage({ of: "param:f.b", direction: "downstream", test: "t1" });
  expect(gaps[0].message).toContain("The log is full.");
});

test("where the record of the setup was cut, a call that it may have missed counts", async () => {
  const files = { "app.py": "def f(a):\n    keep(a)\nf(str(1))\nf(str(2))\n" };
  const [caller, callee] = ["<module>", "f"].map((name) => ({ file: "app.py", name, line: 1 }));
  const setup = { lines: { "app.py": [1, 2, 3, 4] }, calls: [writtenCall({ caller, site: { line: 3 }, callee })] };
  const graph = await graphOf(files);
  const verdicts = [];
  for (const limits of [[], ["Some calls were not watched."]]) {
    await graph.addRun(writtenRun(files, [{}], { ...setup, limits }));
    verdicts.push(graph.flow({ from: "ret:str@app.py:4", to: "arg:keep", test: "t0" }).verdict);
  }
  expect(verdicts).toEqual(["none", "found"]);
});

test("a wrong limit gets an error that says what is wrong", async () => {
  const graph = await graphOf(SMALL);
  const ask = (limits: object) => () => graph.flow({ from: "param:f.a", to: "arg:keep", ...limits });
  expect(ask({ test: "t0" })).toThrow(/has no overlay/);
  expect(() => graph.coverage()).toThrow(/has no overlay/);
  await graph.addRun(writtenRun(SMALL, [{ ...RAN, id: "test_app.py::test_total" }]));
  for (const test of ["test_app.py::test_totla", "test_total"])
    expect(ask({ test })).toThrow(/no recorded test .* did you mean test_app.py::test_total\?/);
  expect(ask({ test: [] })).toThrow(/test must be a test's id or a list of them, not an empty list/);
  expect(ask({ onlyFailing: "yes" })).toThrow(/onlyFailing must be true or false/);
  expect(ask({ onlyFailing: true })).toThrow(/none of the recorded tests failed/);
});
