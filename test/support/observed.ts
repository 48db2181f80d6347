/** A small project with a run of its tests, written out so that no interpreter is needed. */
import { createHash } from "node:crypto";
import type { ObservedCall, ObservedCode, ObservedTest, ObservedValue, Run } from "@dtg/core";
import type { ProjectGraph } from "@dtg/sdk";
import type { Files } from "./folders.ts";
import { graphOf } from "./graphs.ts";
import { HOSTILE_TEXTS } from "./hostile.ts";

/** Only a run shows which function `handler` is. */
export const LABELS: Files = {
  "labels.py": `def plain(text):
    return text

def loud(words):
    shout = words.upper()
    return shout

def render(style, label, count):
    if count > 1:
        many = label * count
    else:
        single = label
    handler = eval(style)
    shown = handler(label)
    return shown

def unused(spare):
    return spare
`,
};

export const [PLAIN, LOUD, SKIPPED] = ["test_plain", "test_loud", "test_later"].map(
  (name) => `test_labels.py::${name}`,
);

const code = (name: string, line: number): ObservedCode => ({ file: "labels.py", name, line });
const RENDER = code("render", 8);
const NOTHING = { lines: {}, calls: [], sightings: [], limits: [] };

/** `render` is given the label, and hands it to the function of that style. */
export function rendering(id: string, style: "plain" | "loud", label: ObservedValue): ObservedTest {
  const isLoud = style === "loud";
  const ends = { results: [label], raised: [] };
  const calls: ObservedCall[] = [
    { caller: null, site: null, callee: RENDER, arguments: { label: [label], count: [{ type: "int" }] }, ...ends },
    {
      caller: RENDER,
      site: { line: 14, column: 12, endLine: 14, endColumn: 26 },
      callee: code(style, isLoud ? 4 : 1),
      arguments: { [isLoud ? "words" : "text"]: [label] },
      ...ends,
    },
  ];
  const lines = { "labels.py": isLoud ? [5, 6, 9, 10, 13, 14, 15] : [2, 9, 12, 13, 14, 15] };
  return { ...NOTHING, id, outcome: "passed", lines, calls };
}

export const TESTS: readonly ObservedTest[] = [
  rendering(PLAIN, "plain", { type: "str", shape: "len 1" }),
  {
    ...rendering(LOUD, "loud", { type: "bytes", shape: "len 2" }),
    outcome: "failed",
    failure: { message: "AssertionError: not text", frames: [{ file: "labels.py", line: 5 }] },
    sightings: [{ code: RENDER, line: 8, role: "parameter", name: "label", path: "" }],
  },
  { ...NOTHING, id: SKIPPED, outcome: "skipped" },
];

/** A failing test for each hostile text, which it has wherever a run holds text. */
export const HOSTILE_TESTS: readonly ObservedTest[] = HOSTILE_TEXTS.map((text, index) => ({
  ...rendering(`${index} ${text}`, "loud", { type: `type ${text}`, shape: text, value: text }),
  outcome: "error",
  failure: { message: text, frames: [{ file: "labels.py", line: 14 }] },
  limits: [text],
}));

export function runOf(tests: readonly ObservedTest[]): Run {
  const files = { "labels.py": createHash("sha256").update(LABELS["labels.py"]).digest("hex") };
  const imported = { caller: null, site: null, callee: code("<module>", 1), arguments: {}, results: [], raised: [] };
  return { files, tests, setup: { ...NOTHING, lines: { "labels.py": [1, 4, 8, 17] }, calls: [imported] } };
}

export async function observedGraph(tests = TESTS, otherFiles: Files = {}): Promise<ProjectGraph> {
  const graph = await graphOf({ ...LABELS, ...otherFiles });
  await graph.addRun(runOf(tests));
  return graph;
}
