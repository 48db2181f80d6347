import { spawnSync } from "node:child_process";
import { createWriteStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkGraph, loadDTG } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { MIXED } from "./support/exports.ts";
import { folderWith } from "./support/folders.ts";
import { answersOf, bytesOf, EXTENSIONS, fixture, loadBytes, WRITERS } from "./support/formats.ts";
import { graphOf, ORDERS } from "./support/graphs.ts";
import { HOSTILE, HOSTILE_PATHS, HOSTILE_SUMMARY } from "./support/hostile.ts";

const PARTS = {
  "parts.py": `import json, slow
class Base:
    def run(self, x): return x
class Child(Base):
    def run(self, x): raise ValueError(x)
def go(job: Base, first, *rest, **named):
    box = {"a": first, "\\ud800 lone": rest[1:], "far": rest[10**12]}
    box["a"] = json.loads(first).size
    try:
        return job.run([first, *rest]), slow.work(box), getattr(job, first)(named)
    except ValueError as error:
        return error.args
`,
  "slow.pyx": "def work(x): return x\n",
  "view.c": "struct s { int x[4]; };\nint at(struct s *p, int v) { int *q = p->x + 2; q[-1] = v; return p->x[1]; }\n",
  "broken.py": "def f(:\n",
};
/** Several reads of the file, and several pieces of each column. */
const LONG = {
  "long.py": Array.from({ length: 700 }, (_, at) => `def f${at}(a): return [f${at >> 1}(a)]\n`).join(""),
};

describe.each(EXTENSIONS)("%s", (extension) => {
  test.each(Object.entries({ MIXED, HOSTILE, PARTS, EMPTY: { "empty.py": "" } }))(
    "the graph of %s answers as it did, and is written as it was",
    async (_, files) => {
      const graph = await graphOf(files);
      const bytes = await bytesOf(graph, extension);
      const loaded = await loadBytes(bytes);
      expect(checkGraph(loaded)).toEqual([]);
      expect(answersOf(loaded)).toEqual(answersOf(graph));
      expect((await bytesOf(loaded, extension)).equals(bytes)).toBe(true);
      expect((await bytesOf(graph, extension)).equals(bytes)).toBe(true);
    },
  );

  test("hostile text comes back", async () => {
    const loaded = await loadBytes(await bytesOf(await graphOf(HOSTILE), extension));
    expect(loaded.files.map(({ path }) => path)).toEqual(expect.arrayContaining(Object.values(HOSTILE_PATHS)));
    expect([...loaded.classes()].map(({ summary }) => summary)).toEqual([HOSTILE_SUMMARY]);
  });

  test("a lone surrogate comes back", async () => {
    const graph = await graphOf({ "lone.py": 'def f():\n    "a \\ud800 b \\ufffd"\n    x = {"\\udc00": 1}\n' });
    const loaded = await loadBytes(await bytesOf(graph, extension));
    expect(loaded.select("f.x")[0].schema?.fields[0].name).toBe("\udc00");
    expect(answersOf(loaded)).toEqual(answersOf(graph));
  });

  test("a slice loads", async () => {
    const slice = (await graphOf(MIXED)).slice({ around: "param:total.rate", depth: 4 });
    expect(answersOf(await loadBytes(await bytesOf(slice, extension)))).toEqual(answersOf(slice));
  });

  test("a file that lists only some planes still gives them all", async () => {
    const graph = await graphOf({ "orders.py": ORDERS });
    const loaded = await loadBytes(await bytesOf(graph, extension, { planes: ["heap"] }));
    expect([...loaded.edges()]).toEqual([...graph.edges()]);
  });

  test("a long file loads through a pipe", async () => {
    const graph = await graphOf(LONG);
    const pipe = join(folderWith({}), "pipe");
    spawnSync("mkfifo", [pipe]);
    const stream = createWriteStream(pipe);
    const [loaded] = await Promise.all([loadDTG(pipe), WRITERS[extension](graph, stream).then(() => stream.end())]);
    expect(loaded.stats()).toEqual(graph.stats());
  });

  test("an export replaces an earlier one of any format", async () => {
    const graph = await graphOf({ "orders.py": ORDERS });
    const file = join(folderWith({ out: readFileSync(fixture(`v1.${extension}`)) }), "out");
    await WRITERS.json(graph, file);
    expect((await loadDTG(file)).files).toEqual(graph.files);
  });

  // Every later release must pass this on these very files. A new version adds files, and changes none.
  test("the fixture of version 1 gives its answers", async () => {
    const graph = await loadDTG(fixture(`v1.${extension}`));
    expect(graph.files.map(({ path }) => path)).toEqual(["fast.c", "net.py", "shop.py"]);
    expect(graph.stats()).toMatchObject({ functions: 8, nodes: 69, edges: 56, calls: 7 });
    expect(graph.select("param:total.rate")).toMatchObject([
      { id: "shop.py::total::rate#v1", kind: "parameter", metadata: { span: { line: 11, column: 17 } } },
    ]);
    const crossing = graph.flow({ from: "param:total.rate", to: "scale.factor" });
    expect(crossing.verdict).toBe("found");
    expect(crossing.paths[0].filter(({ plane }) => plane === "ffi")).toMatchObject([{ guard: ["rate > 0"] }]);
    expect(graph.flow({ from: "param:total.items", to: "scale.count" }).verdict).toBe("found");
    expect(graph.flow({ from: "param:total.rate", to: "scale.count" }).verdict).toBe("none");
    expect(graph.flow({ from: "param:total.note", to: "scale.count" })).toMatchObject({
      verdict: "unknown",
      gaps: [{ reason: "dynamic-code", location: { file: "shop.py", line: 17 } }],
    });
    expect(graph.alias("total.basket", "total.same").verdict).toBe("found");
    expect(graph.alias("total.basket", "scale.count").verdict).toBe("none");
    const query = { of: "param:total.rate", direction: "downstream", limit: 2 } as const;
    const page = graph.lineage(query);
    expect(page.nodes.map(({ name }) => name)).toEqual(["shop.total.rate", "shop.total.<>>", "shop.total.<scale#1>"]);
    expect(graph.lineage({ ...query, cursor: page.cursor }).edges).toHaveLength(2);
    expect([...graph.edges({ planes: ["call"] })].map(({ id, label }) => `${id} ${label}`)).toEqual([
      "eoql7e216decnt51 __init__",
      "erkrgnjhipeee0tm scale",
      "eqpuru782hfcqr14 scale",
    ]);
    expect([...graph.calls()].map(({ callee }) => callee)).toEqual(["shop.Basket.__init__", "scale"]);
    expect([...graph.bindings()]).toMatchObject([{ module: "_fast", name: "scale", signature: "(int, int)" }]);
    expect([...graph.boundaries()]).toMatchObject([{ module: "slow", name: null }]);
    expect([...graph.functions()].at(-1)).toMatchObject({ summary: "Adds up.", parameters: ["items", "rate", "note"] });
    expect([...graph.blocks()].slice(-2).map(({ guard }) => guard)).toEqual([["rate > 0"], ["not (rate > 0)"]]);
    expect([...graph.classes()]).toMatchObject([{ summary: 'Holds "items", café.', outsideBases: ["builtins.dict"] }]);
  });
});

describe("JSON that has been laid out again loads", () => {
  const text = readFileSync(fixture("v1.json"), "utf8");
  const lines = readFileSync(fixture("v1.ndjson"), "utf8");
  const sorted = (_: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const pretty = (json: string) => JSON.stringify(JSON.parse(json), sorted, "\t");
  test.each([
    ["minified", JSON.stringify(JSON.parse(text))],
    ["indented, with sorted keys", pretty(text)],
    ["in ASCII", text.replaceAll("é", "\\u00e9")],
    ["with CRLF and a BOM", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["NDJSON with CRLF and a BOM", `\ufeff${lines.replaceAll("\n", "\r\n")}`],
    ["NDJSON, indented", lines.trimEnd().split("\n").map(pretty).join("\n\n")],
  ])("%s", async (_, content) => {
    expect(answersOf(await loadBytes(content), 4)).toEqual(answersOf(await loadBytes(text), 4));
  });
});
