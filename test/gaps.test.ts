import { buildDTG, checkGraph } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { folderWith } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";

const handlers = [1, 2, 3, 4, 5]
  .map((number) => `class Handler${number}:\n    def handle(self, item):\n        keep${number}(item, self)\n`)
  .join("\n");

const PROGRAM = `${handlers}
def dispatch(target, value, other):
    target.handle(value)
    elsewhere(other)

def run(text, value):
    eval(text)
    elsewhere(value)
`;

test.each([
  ["enters a call that may lead to the target", "param:dispatch.value", "arg:keep3#0", "unknown", "unresolved-call"],
  ["is the receiver of such a call", "param:dispatch.target", "arg:keep3#1", "unknown", "unresolved-call"],
  ["is the receiver, and the target takes an argument", "param:dispatch.target", "arg:keep3#0", "none", undefined],
  ["enters a call that cannot lead to the target", "param:dispatch.value", "arg:elsewhere", "none", undefined],
  ["enters no such call", "param:dispatch.other", "arg:keep3#0", "none", undefined],
  ["is run as code", "param:run.text", "arg:keep3#0", "unknown", "dynamic-code"],
])("a value that %s", async (_, from, to, verdict, reason) => {
  const graph = await buildDTG({ root: folderWith({ "main.py": PROGRAM }), cache: false });
  const answer = graph.flow({ from, to });
  expect([answer.verdict, answer.gaps[0]?.reason]).toEqual([verdict, reason]);
});

describe("a write that shows under too many names", () => {
  const boxes = Array.from({ length: 10 }, (_, at) => `    box${at} = [item]`).join("\n");
  const build = () =>
    graphOf({ "main.py": `def fill(item, value):\n${boxes}\n    item.text = value\n    use(box9)\n` });

  test("proves no flow", async () => {
    const answer = (await build()).flow({ from: "param:fill.value", to: "arg:use" });
    expect(answer).toMatchObject({ verdict: "unknown", gaps: [{ reason: "alias-limit" }] });
  });

  test.each([14, 60])("is not denied for the oldest of %i names, and leaves other values clear", async (count) => {
    const many = Array.from({ length: count }, (_, at) => `    box${at} = [item]`).join("\n");
    const code = `def fill(item, value, other):\n${many}\n    item.text = value\n    use(box0)\n    keep([other])\n`;
    const graph = await graphOf({ "main.py": code });
    const answer = graph.flow({ from: "param:fill.value", to: "arg:use" });
    expect(answer).toMatchObject({ verdict: "unknown", gaps: [{ reason: "alias-limit" }] });
    expect(graph.flow({ from: "param:fill.value", to: "arg:keep" }).verdict).toBe("none");
    const [{ id }] = graph.select("param:fill.value");
    expect(graph.lineage({ of: "arg:use", direction: "upstream" }).nodes.map((node) => node.id)).toContain(id);
    expect(checkGraph(graph)).toEqual([]);
  });

  test("is not denied for the last of many variables", async () => {
    const names = Array.from({ length: 40 }, (_, at) => `name${at}`);
    const copies = names.map((name) => `    ${name} = item\n`).join("");
    const code = `def fill(item, value):\n${copies}    item.text = value\n    use(${names})\n`;
    const graph = await graphOf({ "main.py": code });
    expect(graph.flow({ from: "param:fill.value", to: "arg:use#0" }).verdict).toBe("found");
    expect(graph.flow({ from: "param:fill.value", to: "arg:use#39" }).verdict).toBe("unknown");
  });

  test.each([
    ["upstream", "arg:use", "param:fill.value"],
    ["downstream", "param:fill.value", "arg:use"],
  ] as const)("is a guess in the lineage %s, or a gap if guesses are left out", async (direction, of, other) => {
    const graph = await build();
    const [{ id }] = graph.select(other);
    const whole = graph.lineage({ of, direction });
    expect(whole.nodes.map((node) => node.id)).toContain(id);
    expect(whole.edges.map(({ confidence }) => confidence)).toContain("guessed");
    expect(whole.gaps).toEqual([]);

    const sure = graph.lineage({ of, direction, minConfidence: "inferred" });
    expect(sure.nodes.map((node) => node.id)).not.toContain(id);
    expect(sure.gaps).toMatchObject([{ reason: "alias-limit" }]);
  });
});
