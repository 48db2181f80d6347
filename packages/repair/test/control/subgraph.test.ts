import type { ProjectGraph } from "@dtg/sdk";
import { expect, test } from "vitest";
import { graphOf } from "../../../../test/support/graphs.ts";
import { describeTraced, tracedGraph, writtenRun } from "../../../../test/support/overlays.ts";
import { excerptOf } from "../../src/control/excerpt.ts";
import type { FaultFunction } from "../../src/control/handover.ts";
import { EXTENSION, exploring, FIXED, SHOP } from "./programs.ts";

async function around(graph: ProjectGraph, focus: string, report = "") {
  return (await exploring(graph, { [focus]: 1 }, () => FIXED, { policy: "greedy", report })).subgraphs[0];
}

const namesOf = (functions: readonly FaultFunction[]): string[] => functions.map((one) => one.function);

describeTraced(() => {
  test("the focus comes first, with its neighbours, their data, what was seen and the failing test", async () => {
    const { functions, edges, tests } = await around(await tracedGraph(SHOP), "discounted");
    expect(namesOf(functions)).toEqual(["discounted", "rate", "total"]);
    expect(functions[0].code).toEqual([
      { line: 6, text: "def discounted(price, member):\n    off = price * rate(member)\n    return price - off" },
    ]);
    expect(functions[0].notes).toContain("price was seen as int");
    expect(functions[1].notes).toContain("the lines most particular to the failing tests: 3");
    expect(edges).toContainEqual({
      from: "rate",
      to: "discounted.(call-result)",
      at: "app.py:3",
      text: "return 0.5",
      isCrossing: false,
    });
    expect(edges.map(({ at }) => at)).not.toContain("app.py:4");
    expect(tests).toMatchObject([
      { function: "T.test_member", code: [{ text: expect.stringContaining("True), 90)") }] },
    ]);
    expect(tests[0].notes[0]).toBe("test_app.T.test_member: AssertionError: 50.0 != 90");
  });
});

test("a Python focus comes with the C behind its binding", async () => {
  const { functions, edges } = await around(await graphOf(EXTENSION), "brighten");
  expect(namesOf(functions)).toEqual(["brighten", "lift", "raised", "clamp"]);
  expect(functions[3].code[0].text).toContain("value > 254");
  expect(edges).toContainEqual(expect.objectContaining({ to: "lift.args[0]", at: "paint.py:4", isCrossing: true }));
});

test("a C focus comes with the Python that calls it", async () => {
  expect(namesOf((await around(await graphOf(EXTENSION), "lift")).functions)).toContain("brighten");
});

test("a field's reader comes with its writer", async () => {
  const box =
    "class Box:\n    def fill(self, n):\n        self.size = n + 1\n    def read(self):\n        return self.size\n";
  expect(namesOf((await around(await graphOf({ "box.py": box }), "Box.read")).functions)).toEqual([
    "Box.read",
    "Box.fill",
  ]);
});

test.each(["test_app.py::T::test_guest[a::b]", "test_app.T.test_guest", "test_app.T.test_guest (n=1)"])(
  "the test %s is found by its id",
  async (id) => {
    const graph = await graphOf(SHOP);
    await graph.addRun(writtenRun(SHOP, [{ id, outcome: "crashed" }]));
    expect(namesOf((await around(graph, "rate")).tests)).toEqual(["T.test_guest"]);
  },
);

test("with no run, the tests are those that the report names", async () => {
  expect(namesOf((await around(await graphOf(SHOP), "rate", "test_label fails")).tests)).toEqual(["T.test_label"]);
});

test("a function with many long callees is handed over with few, and little of each", async () => {
  const names = Array.from({ length: 20 }, (_, index) => `f${index}`);
  const callees = names.map(
    (name) => `def ${name}(x):\n${`    x = x + len("${"a".repeat(200)}")\n`.repeat(30)}    return x\n`,
  );
  const graph = await graphOf({ "a.py": `${callees.join("")}def hub(x):\n    return ${names.join("(x) + ")}(x)\n` });
  const subgraph = await around(graph, "hub");
  expect(subgraph.functions).toHaveLength(7);
  expect(JSON.stringify(subgraph).length).toBeLessThan(25_000);
});

test("long code is cut to whole lines, around its start and the lines of interest", () => {
  const source = Array.from({ length: 50 }, (_, index) => `line ${index + 1} `.padEnd(9)).join("\r\n");
  expect(excerptOf(source, { line: 11, endLine: 50 }, [30], 50)).toEqual([
    { line: 11, text: "line 11  \nline 12  " },
    { line: 29, text: "line 29  \nline 30  \nline 31  " },
  ]);
});

test("a nested function is handed over within its outer one", async () => {
  const graph = await graphOf({ "a.py": "def adder(n):\n    def add(x):\n        return x - n\n    return add\n" });
  expect((await around(graph, "adder.add")).functions).toMatchObject([{ function: "adder", line: 1, endLine: 4 }]);
});

test("a suspect's namesake is tried if the failing test ran that one", async () => {
  const files = {
    "a.py":
      "class A:\n    @property\n    def n(self):\n        return self._n\n    @n.setter\n    def n(self, value):\n        self._n = -value\n",
  };
  const graph = await graphOf(files);
  await graph.addRun(writtenRun(files, [{ outcome: "failed", lines: { "a.py": [7] } }]));
  expect((await around(graph, "A.n")).functions[0].code[0].text).toContain("-value");
});
