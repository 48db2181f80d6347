/** What the page's worker chooses to draw. No browser is needed for that. */
import { type Direction, Graph, storeTables } from "@dtg/core";
import { describe, expect, test } from "vitest";
import type { Files } from "../../../test/support/folders.ts";
import { graphOf } from "../../../test/support/graphs.ts";
import { MOST_STATES, type Scene, type View } from "../browser/protocol.ts";
import { Project } from "../browser/worker/project.ts";
import { Runs } from "../browser/worker/runs.ts";
import { Scenes } from "../browser/worker/scene.ts";
import { Finder } from "../browser/worker/search.ts";

const PLAIN: View = {
  of: "",
  to: "",
  direction: "downstream",
  size: 64,
  showsTemporaries: false,
  test: "",
  onlyFailing: false,
  showsIdle: false,
  expansions: [],
  folded: [],
};

async function open(files: Files) {
  const graph = await graphOf(files);
  const sources = new Map(graph.files.map(({ path }) => [path, graph.sourceText(path) ?? ""]));
  const project = new Project({ tables: storeTables(Graph.tablesOf(graph)), sources });
  const scenes = new Scenes(project, new Runs(project));
  return { graph, finder: new Finder(project), draw: (view: Partial<View>) => scenes.of({ ...PLAIN, ...view }) };
}

const labels = ({ nodes }: Scene) => nodes.map(({ label }) => label);
const idOf = ({ nodes }: Scene, label: string) => nodes.find((node) => node.label === label)?.id ?? "";

function folds({ nodes, links }: Scene): string[] {
  const name = (end: string) => nodes.find(({ id }) => id === end)?.label;
  return links
    .filter(({ fold }) => fold)
    .map(({ from, label, to }) => `${name(from)} ${label} ${name(to)}`)
    .sort();
}

const CALLS = {
  "m.py": `def inner(deep):
    return deep

def same(value):
    return inner(value)

def swallow(lost):
    kept = lost + 1

def first(one, two):
    box = {"x": one, "y": two}
    return box["x"]

def main(a, b):
    from_a = same(a)
    from_b = same(b)
    swallow(a)
    picked = first(a, b)
`,
};

describe("a lineage", () => {
  test.each<[string, Direction]>([
    ["param:main.a", "downstream"],
    ["param:main.b", "downstream"],
    ["main.picked", "upstream"],
    ["main.from_b", "upstream"],
  ])("of %s, %s, is edge for edge the graph's", async (of, direction) => {
    const { graph, draw } = await open(CALLS);
    const expected = new Set(graph.lineage({ of, direction }).edges.map(({ id }) => id));
    for (const showsTemporaries of [true, false]) {
      const { links, hasMore } = draw({ of, direction, showsTemporaries });
      expect(new Set(links.flatMap(({ ways }) => ways.flat().map(({ id }) => id)))).toEqual(expected);
      expect(hasMore).toBe(false);
    }
  });

  test("expanded step by step, still returns only to the call that it came by", async () => {
    const { draw } = await open(CALLS);
    let view: Partial<View> = { of: "param:main.b", size: 1, expansions: [] };
    for (let round = 0; round < 10; round++) {
      const more = draw(view).nodes.map(({ id }) => ({ state: id, direction: "downstream" as const }));
      view = { ...view, expansions: [...(view.expansions ?? []), ...more] };
    }
    expect(labels(draw(view))).toContain("from_b");
    expect(labels(draw(view))).not.toContain("from_a");
    expect(labels(draw(view))).not.toContain("picked");
  });

  test("expanded the other way, shows what else feeds a state", async () => {
    const { draw } = await open({ "m.py": "def f(a, b):\n    total = a + b\n" });
    const before = draw({ of: "param:f.a" });
    expect(labels(before)).toEqual(["a", "total"]);
    const expansions = [{ state: idOf(before, "total"), direction: "upstream" as const }];
    expect(labels(draw({ of: "param:f.a", expansions }))).toEqual(["a", "total", "b"]);
  });

  test("draws no state before the way by which the value gets there", async () => {
    const { draw } = await open({
      "m.py": `def take(pair):
    near = pair[0]
    far = pair[1]

def main(a):
    b = a + 1
    c = b + 1
    d = c + 1
    take((a, d))
`,
    });
    const pictures = [2, 3, 4, 5, 6, 7, 8].map((size) => labels(draw({ of: "param:main.a", size })));
    expect(pictures.at(-1)).toContain("far");
    expect(pictures.filter((drawn) => drawn.includes("far") && !drawn.includes("d"))).toEqual([]);
  });

  test("is bounded, and says what it leaves out", async () => {
    const uses = Array.from({ length: 6000 }, (_, at) => `    use${at} = a + 1\n`).join("");
    const { draw } = await open({ "m.py": `def f(a):\n${uses}` });
    const small = draw({ of: "param:f.a", size: 10 });
    expect([small.nodes.length, small.hasMore]).toEqual([10, true]);
    expect(small.nodes[0]).toMatchObject({ beyond: { downstream: 4991, upstream: "unsought" } });
    const full = draw({ of: "param:f.a", size: MOST_STATES });
    expect([full.nodes.length, full.hasMore]).toEqual([MOST_STATES, false]);
    expect(full.notes.join()).toMatch(/holds 256 states.*beyond its nearest 5,000 edges/);
  });

  test("of many selected states says how many it traces", async () => {
    const { draw } = await open({ "m.py": Array.from({ length: 20 }, (_, at) => `def f${at}(x): pass\n`).join("") });
    expect(draw({ of: "x", size: 8 })).toMatchObject({
      hasMore: true,
      notes: ["Only the first 4 of 20 selected states are traced."],
    });
  });

  test("runs from left to right, and has room for a loop on one state", async () => {
    const { draw } = await open({ "m.py": "def f(n):\n    half = n / 2\n    f(n - 1)\n" });
    const scene = draw({ of: "param:f.n" });
    const { boxes, routes } = scene.layout;
    expect(boxes.get(idOf(scene, "n"))?.x).toBeLessThan(boxes.get(idOf(scene, "half"))?.x ?? 0);
    expect(scene.links.filter(({ from, to }) => from === to)).toHaveLength(1);
    expect([...boxes.values(), ...[...routes.values()].flat()].filter(({ x, y }) => !Number.isFinite(x + y))).toEqual(
      [],
    );
  });
});

describe("a folded function", () => {
  const BOTH = "m.py:14";

  test("is one arrow for each call, and hides what it calls", async () => {
    const { draw } = await open(CALLS);
    const scene = draw({ of: "param:main.a", folded: ["m.py::same"] });
    expect(folds(scene)).toEqual(["a m.same from_a"]);
    expect(labels(scene)).not.toContain("deep");
    expect(folds(draw({ of: BOTH, folded: ["m.py::same"] }))).toEqual(["a m.same from_a", "b m.same from_b"]);
    expect(folds(draw({ of: "main.from_b", direction: "upstream", folded: ["m.py::same"] }))).toEqual([
      "b m.same from_b",
    ]);
  });

  test("lets through only the part that it loads", async () => {
    const { draw } = await open(CALLS);
    expect(folds(draw({ of: BOTH, folded: ["m.py::first"] }))).toEqual(["a m.first picked"]);
  });

  test("is a box if the value ends in it", async () => {
    const { draw } = await open(CALLS);
    const scene = draw({ of: "param:main.a", folded: ["m.py::swallow"] });
    expect(scene.nodes.filter(({ kind }) => kind === "fold")).toMatchObject([{ label: "m.swallow" }]);
    expect(labels(scene)).not.toContain("kept");
  });

  test("folds in a witness too", async () => {
    const { draw } = await open(CALLS);
    expect(folds(draw({ of: "param:main.a", to: "main.from_a", folded: ["m.py::same"] }))).toEqual(["a m.same from_a"]);
  });
});

describe("search", () => {
  test("puts a parameter of that very name first, and gives selectors that tell namesakes apart", async () => {
    const twin = "static int scale(int size) { int sizes = size; return sizes; }\n";
    const { graph, finder } = await open({ "a.c": twin, "b.c": twin });
    const selectors = finder.search("SIZE scale").matches.map(({ selector }) => selector);
    expect(selectors).toEqual(["param:scale.size@a.c", "param:scale.size@b.c", "scale.sizes@a.c", "scale.sizes@b.c"]);
    expect(selectors.map((selector) => graph.select(selector).length)).toEqual([1, 1, 1, 1]);
  });

  test("takes selectors, and says what is wrong with one", async () => {
    const { finder } = await open(CALLS);
    expect(finder.search("arg:same#0").matches).toMatchObject([
      { selector: "arg:same#0", detail: "selector · 2 states" },
    ]);
    expect(finder.search("main.pickde")).toMatchObject({ matches: [], advice: expect.stringContaining("picked") });
    expect(finder.search("a[")).toMatchObject({ matches: [], advice: expect.stringContaining("a[") });
  });
});
