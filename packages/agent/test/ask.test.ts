import { ask, formatAnswer } from "@dtg/agent";
import { describe, expect, test } from "vitest";
import { graphOf, ORDERS } from "../../../test/support/graphs.ts";
import { pageOf } from "../src/ask/answer.ts";
import { countTokens } from "../src/ask/tokens.ts";
import { programOf } from "../src/program/program.ts";
import { resolveClass, resolveFunction } from "../src/program/resolve.ts";

const CHAIN = `def run(v0):\n${Array.from({ length: 200 }, (_, at) => `    v${at + 1} = v${at} + 1\n`).join("")}`;
const QUESTION = { from: "param:run.v0", to: "run.v200" };

describe("an answer", () => {
  test("comes in pages that fit, and together hold every item once", async () => {
    const graph = await graphOf({ "chain.py": CHAIN });
    const seen: string[] = [];
    let cursor: string | null = null;
    do {
      const answer = await ask(graph, "source-to-sink", QUESTION, { cursor });
      expect(countTokens(JSON.stringify(answer))).toBeLessThanOrEqual(1000);
      expect(countTokens(formatAnswer(answer))).toBeLessThanOrEqual(1000);
      seen.push(...answer.items.map(({ at }) => at));
      cursor = answer.cursor;
    } while (cursor);
    expect(seen).toEqual(Array.from({ length: 200 }, (_, at) => `chain.py:${at + 2}`));
  });

  test("cuts an item that is larger than a page", () => {
    const long = "word ".repeat(5000);
    const finding = { summary: long, scope: long, items: [{ at: "a.py:1", text: long, names: long.split(" ") }] };
    const answer = pageOf("any", finding, { offset: 0, tokens: 250, cursorAt: String });
    expect(answer).toMatchObject({ items: [{ at: "a.py:1", text: expect.stringMatching(/^word.*…$/) }], cursor: null });
    expect(countTokens(JSON.stringify(answer))).toBeLessThanOrEqual(250);
  });
});

test.each([
  ["source-to-snik", QUESTION, "there is no capability 'source-to-snik'; did you mean source-to-sink"],
  ["source_to_sink", { from: "run.v0" }, "source-to-sink needs 'to'"],
  ["source-to-sink", { ...QUESTION, scop: "call" }, "has no argument 'scop' (did you mean 'scope'?)"],
  [
    "source-to-sink",
    { ...QUESTION, scope: "all" },
    "'scope' must be one of call, program; call it as source-to-sink(from: text",
  ],
])("%s with %j says how to correct the call", async (name, args, message) => {
  await expect(ask(await graphOf({ "chain.py": CHAIN }), name, args)).rejects.toThrow(message);
});

test.each(["x y ".repeat(3000), "𝔵".repeat(3000)])("an error does not quote a long argument whole (%#)", async (at) => {
  const graph = await graphOf({ "chain.py": CHAIN });
  const error = await ask(graph, "blocks-at", { at }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "usage", message: expect.stringMatching(/….*FILE:LINE/) });
  expect(countTokens(error.message)).toBeLessThanOrEqual(1000);
  await expect(ask(graph, at)).rejects.toThrow(/^there is no capability '.{1,80}'; the catalogue/);
});

test("a slice does not deny what lies outside it", async () => {
  const graph = await graphOf({
    "app.py": "def _join(a, b):\n    return a + b\ndef main():\n    box = []\n    _join(box, box)\n",
  });
  const question = ["aliased-parameters", { function: "_join" }] as const;
  expect(await ask(graph, ...question)).toMatchObject({ verdict: "found", gaps: [] });
  const slice = graph.slice({ around: "param:_join.a", direction: "downstream", depth: 1 });
  expect(await ask(slice, ...question)).toMatchObject({
    verdict: "unknown",
    scope: expect.stringMatching(/^within a slice only/),
    gaps: [{ reason: "slice-boundary" }],
  });
});

describe("a name", () => {
  const files = {
    "orders.py": ORDERS,
    "other.py": "class Box:\n    def tidy(self): pass\n",
    "tidy.c": "struct box { int size; };\nint tidy(struct box *b) { return b->size; }\n",
  };

  test("that is ambiguous gets spellings that are not", async () => {
    const program = programOf(await graphOf(files));
    const choices = ["orders.tidy", "other.Box.tidy", "tidy@tidy.c"];
    expect(() => resolveFunction(program, "tidy")).toThrow(
      `'tidy' names 3 functions; pass one of: ${choices.join(", ")}`,
    );
    expect(choices.map((choice) => program.functionName(resolveFunction(program, choice)))).toEqual([
      "orders.tidy",
      "other.Box.tidy",
      "tidy",
    ]);
  });

  test("may be a line or an id, and a wrong one gets near matches", async () => {
    const program = programOf(await graphOf(files));
    expect(resolveFunction(program, "orders.py:3")).toBe(resolveFunction(program, "orders.py::tidy"));
    expect(program.tables.classes[resolveClass(program, "box")].language).toBe("c");
    expect(() => resolveFunction(program, "handle_ordr")).toThrow("near matches: orders.handle_order");
    expect(() => resolveFunction(program, "orders.py:99")).toThrow("orders.py has no line 99");
  });
});
