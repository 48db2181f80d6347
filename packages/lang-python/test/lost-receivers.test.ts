import { buildDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";

const NUMBERS = Array.from({ length: 20 }, (_, index) => index);

const PROGRAM = `${NUMBERS.map(
  (number) => `class K${number}:
    def __add__(self, other):
        added${number}(other)
    def __getitem__(self, key):
        return self.item
`,
).join("")}
def run(n, value, other):
${NUMBERS.map((number) => `    if n == ${number}: lost = K${number}()`).join("\n")}
    lost + value
    lost + 1
    lost - other
    lost.item = other
    read(lost[0])
`;

test("an operator on a value that is too many objects is one gap for each function and method", async () => {
  const graph = await buildDTG({ root: folderWith({ "main.py": PROGRAM }), cache: false });
  const verdict = (from: string, to: string) => graph.flow({ from, to }).verdict;
  expect(verdict("param:run.value", "arg:added0")).toBe("unknown");
  expect(verdict("param:run.value", "arg:read")).toBe("none");
  expect(verdict("param:run.other", "arg:read")).toBe("found");
  expect(graph.diagnostics.filter(({ reason }) => reason === "unresolved-operator")).toHaveLength(2);
});
