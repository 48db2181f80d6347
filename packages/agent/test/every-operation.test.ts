/** What must hold of every operation in the catalogue, so that a new one is held to it too. */
import { join } from "node:path";
import { catalogue, type Entry, formatAnswer, Investigation, replay } from "@dtg/agent";
import { countTokens as realTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { extensionSource } from "../../../test/support/extensions.ts";
import { folderWith, writeFiles } from "../../../test/support/folders.ts";
import { graphOf } from "../../../test/support/graphs.ts";
import { countTokens } from "../src/ask/tokens.ts";

const SHOP = `import fast

class Box:
    def __init__(self, size):
        self.size = size
    def weigh(self):
        return self.size

class Crate(Box):
    def weigh(self):
        return 2 * self.size

def pack(box, widths):
    if not widths:
        return None
    for width in widths:
        if width > 0:
            box.size = fast.run(width + box.weigh())
    return box
    print("größe")

def main(widths):
    return pack(Crate(1), widths)
`;
const FILES = { "shop.py": SHOP, "fast.c": extensionSource("fast") };
const LINE = "shop.py:18";

/** By the start of a required parameter's description. */
const SAMPLES: readonly (readonly [RegExp, string])[] = [
  [/^a class/, "Box"],
  [/^a selector/, "param:pack.box"],
  [/^a line|^FILE:LINE|^a call/, LINE],
  [/./, "pack"],
];
const SPECIAL: Readonly<Record<string, object>> = {
  "call-chain": { from: "shop.main", to: "run@fast.c" },
  "source-to-sink": { from: "param:main.widths", to: "run.size" },
  "unsanitised-flow": { from: "param:main.widths", to: "run.size", sanitisers: "Box.weigh" },
  "traceback-suspects": {
    traceback: 'Traceback (most recent call last):\n  File "shop.py", line 18, in pack\nTypeError: x',
  },
  "source-window": { at: "shop.py:13-19" },
  "diff-impact": { diff: "--- a/shop.py\n+++ b/shop.py\n@@ -19 +19 @@\n-    return None\n+    return box\n" },
  "field-flow": { field: "Box.size" },
  overrides: { method: "Box.weigh" },
  cypher: { query: "MATCH (f:Function) RETURN f.name ORDER BY f.name" },
  navigate: { to: "param:pack.widths" },
  "read-transformation": { edge: 1 },
  collapse: { module: "fast.c" },
  annotate: { type: "list[int]" },
};
/** Their arguments number lines in a form that is not FILE:LINE, so they mean other code once it has moved. */
const TIED_TO_LINES = ["traceback-suspects", "diff-impact"];

function argumentsFor({ name, parameters }: Entry): object {
  const required = Object.entries(parameters).filter(([, parameter]) => parameter.required);
  const sampled = required.map(([own, { about }]) => [own, SAMPLES.find(([start]) => start.test(about))?.[1]]);
  return SPECIAL[name] ?? Object.fromEntries(sampled);
}

test("its tokens are estimated from above and closely, and moving the code does not change its answer", async () => {
  const graph = await graphOf(FILES);
  const scratch = folderWith({});
  const trace = join(scratch, "trace.jsonl");
  const investigation = await Investigation.open(graph, { trace, annotations: join(scratch, "notes.jsonl") });
  const { capabilities, actions } = catalogue();
  const texts: string[] = [];
  for (const entry of [...capabilities, ...actions.filter(({ name }) => name !== "run-test")]) {
    const answer = await investigation.ask(entry.name, argumentsFor(entry)).catch(({ message }: Error) => {
      expect.soft(message, entry.name).toBeUndefined();
    });
    if (answer) texts.push(formatAnswer(answer), JSON.stringify(answer));
  }
  await investigation.close();
  expect.soft(texts.filter((text) => countTokens(text) < realTokens(text))).toEqual([]);
  expect.soft(countTokens(texts.join("\n")) / realTokens(texts.join("\n"))).toBeLessThan(1.35);

  writeFiles(graph.root, { "shop.py": `${"\n".repeat(100)}${SHOP}`, "fast.c": `\n\n${FILES["fast.c"]}` });
  await graph.update();
  const changed = (await replay(graph, trace)).filter(({ status }) => status === "changed");
  expect(changed.filter(({ capability }) => !TIED_TO_LINES.includes(capability))).toEqual([]);
});
