import { describe, expect, test } from "vitest";
import { graphOf } from "../../../../test/support/graphs.ts";
import { describeTraced, idOf, tracedGraph, writtenCall, writtenRun } from "../../../../test/support/overlays.ts";
import { EXTENSION, SHOP } from "../control/programs.ts";
import { BYSTANDERS, ranking } from "./support.ts";

describe("suspicion spreads to code that shares no word with the report", () => {
  test("along calls, and across the bridge", async () => {
    const { names, pathTo, of } = await ranking(
      await graphOf({ ...BYSTANDERS, ...EXTENSION }),
      "brighten() is too dark",
    );
    expect(names.slice(0, 4).sort()).toEqual(["brighten", "clamp", "lift", "raised"]);
    expect(pathTo("clamp")).toEqual(["name paint.py:3", "crossing paint.py:4", "call _shade.c:11", "call _shade.c:6"]);
    expect(of("clamp")).toMatchObject({ file: "_shade.c", line: 2, endLine: 4 });
    expect(names).not.toContain("idle0");
  });

  test("to a C function by the name that Python knows", async () => {
    const files = { "_shade.c": EXTENSION["_shade.c"].replace('"lift"', '"glow_up"') };
    const { names, pathTo } = await ranking(await graphOf(files), "_shade.glow_up(3) is wrong");
    expect(names[0]).toBe("lift");
    expect(pathTo("lift")).toEqual(["name _shade.c:8"]);
  });

  test("along data, where no call leads", async () => {
    const graph = await graphOf({
      ...BYSTANDERS,
      "app.py": `STATE = {}
SOUND = {}
def configure(page_margin):
    STATE["m"] = page_margin

def draw():
    return STATE["m"] * 2

def beep():
    return SOUND["m"] * 2
`,
    });
    const { names, pathTo } = await ranking(graph, "--page-margin is doubled");
    expect(pathTo("draw")).toEqual(["name app.py:3", "data app.py:7"]);
    expect(names).not.toContain("beep");
  });

  test("from a table to the function that reads it", async () => {
    const graph = await graphOf({
      ...BYSTANDERS,
      "app.py": `TEXTS = ["the ledger cannot be balanced on holidays"]\n\ndef moan():\n    print(TEXTS[0])\n`,
    });
    const { pathTo } = await ranking(graph, "Oops\n\nthe ledger cannot be balanced on holidays");
    expect(pathTo("moan")).toEqual([expect.stringMatching(/ app\.py:1$/), "data app.py:4"]);
  });

  test("to an override", async () => {
    const graph = await graphOf({
      ...BYSTANDERS,
      "a.py": 'class A:\n    def f(self):\n        return "marmalade"\n',
      "b.py":
        "from a import A\nclass B(A):\n    def f(self):\n        return 2\nclass C:\n    def f(self):\n        return 2\n",
    });
    const { names, pathTo } = await ranking(graph, "marmalade");
    expect(pathTo("B.f")).toEqual(["words a.py:3", "override b.py:3"]);
    expect(names).not.toContain("C.f");
  });

  test("from a test that looks like the report", async () => {
    const graph = await graphOf({
      ...BYSTANDERS,
      "app.py": "def f(x):\n    return x\n",
      "test_app.py": "import app\ndef test_marmalade():\n    app.f(1)\n",
    });
    const { names, pathTo } = await ranking(graph, "marmalade");
    expect(names[0]).toBe("f");
    expect(pathTo("f")).toEqual(["words test_app.py:2", "call test_app.py:3"]);
  });
});

describeTraced(() => {
  test("what only the failing test ran outranks what the report names", async () => {
    const { names, of } = await ranking(await tracedGraph({ ...BYSTANDERS, ...SHOP }), "label is wrong");
    expect(names[0]).toBe("rate");
    expect(names.indexOf("label")).toBeGreaterThan(names.indexOf("total"));
    expect(of("rate").evidence.map(({ text }) => text)).toEqual([
      expect.stringContaining(`${idOf("member")} fails here: AssertionError`),
      "T.test_member calls total",
      "total calls discounted",
      "discounted calls rate",
      expect.stringMatching(/^1 of 1 failing and \d of 2 passing tests ran rate$/),
    ]);
  });
});

test("C that a failing test's binding leads to counts as run", async () => {
  const spare = "static int unused(int value) {\n  return value > 1 ? 1 : value;\n}\n";
  const files = { ...EXTENSION, "spare.c": `${spare}static int lift(int level) {\n  return unused(level);\n}\n` };
  const graph = await graphOf(files);
  const native = writtenCall({
    caller: { file: "paint.py", name: "brighten", line: 3 },
    site: { line: 4 },
    callee: { module: "_shade", owner: null, name: "lift" },
  });
  await graph.addRun(writtenRun(files, [{ outcome: "failed", lines: { "paint.py": [4] }, calls: [native] }]));
  const { names } = await ranking(graph, "unused");
  expect(names.filter((name) => name === "unused" || name === "clamp")).toEqual(["clamp", "unused"]);
});
