import { buildDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { folderWith } from "./support/folders.ts";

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
