import { expect, test } from "vitest";
import { CART, CART_FIX, DISCOUNT, edit, MENDED, plan } from "../../../../test/support/bugs.ts";
import type { Files } from "../../../../test/support/folders.ts";
import { graphOf } from "../../../../test/support/graphs.ts";
import { type Model, ModelError, type RepairOptions, repair } from "../../src/index.ts";
import { fingerprintOf } from "../../src/loop/anchor.ts";
import { scripted } from "./scripted.ts";

const ELSEWHERE = "ELSEWHERE: the sum is made further up";

/** With no tests, and so with no need of Python. */
async function mend(model: Model, options: Partial<RepairOptions> = {}, files: Files = CART) {
  return repair({ graph: await graphOf(files), report: CART["issue.md"], model, unverified: true, ...options });
}

test("a fault that is elsewhere sends the search on, and costs no attempt", async () => {
  const model = scripted([ELSEWHERE, ...CART_FIX]);
  const steps: string[] = [];
  const { status, attempts } = await mend(model, {
    budget: { attempts: 1 },
    onProgress: (event) => event.event === "step" && event.action === "validate" && steps.push(event.function),
  });
  expect([status, attempts.length, new Set(steps).size]).toEqual(["unverified", 1, 2]);
  expect(model.prompts[1].messages[0].text).toContain("the sum is made further up");
});

test("a model that only sends the search on is in the end asked for a plan", async () => {
  const model = scripted([...Array(6).fill(ELSEWHERE), ...CART_FIX]);
  const { status, attempts } = await mend(model);
  expect([status, attempts[0].problems]).toEqual(["unverified", [expect.stringContaining("No other code")]]);
  expect(model.prompts.slice(4, 6).map(({ messages }) => messages[0].text.includes("ELSEWHERE:"))).toEqual([
    true,
    false,
  ]);
});

const TABLES = {
  "main.c": '#include "rates.h"\nint price(int cents) { return TAXED(cents); }\n',
  "rates.h": `#define TAXED(cents) \\\n${"  /* more */ \\\n".repeat(30)}  (cents * 7)\n`,
};

test("code that the maintenance agent asks for is handed over next, though it is no function", async () => {
  const replies = [
    `${ELSEWHERE}\nSHOW: \`TAXED\``,
    plan("rates.h TAXED", "Double."),
    edit("rates.h", "  (cents * 7)", "  (cents * 2)"),
  ];
  const model = scripted(replies);
  const { patch, cost } = await mend(model, { report: "price is too high" }, TABLES);
  expect([patch?.files, cost.steps]).toEqual([["rates.h"], 3]);
  expect(model.prompts.map(({ messages }) => messages[0].text.includes("(cents * 7)"))).toEqual([false, true, true]);
});

test("a function that it asks for comes from the context agent, with the data that passes through it", async () => {
  const files = {
    ...CART,
    "far.py": "def scale(size):\n    return size * 7\n\ndef area(side):\n    return scale(side)\n",
  };
  const model = scripted([`${ELSEWHERE}\nSHOW: scale`, ...CART_FIX]);
  await mend(model, {}, files);
  const [first, second] = model.prompts.map(({ messages }) => messages[0].text);
  expect(first).not.toContain("far.py");
  expect(second).toMatch(/### far.py scale.*### cart.py .*### far.py area.*area.side -> scale.size/s);
});

test.each([2, 3, 4, 5])("such requests keep within a budget of %i steps", async (steps) => {
  const model = scripted(Array(9).fill(`${ELSEWHERE}\nSHOW: money`));
  const { status, cost } = await mend(model, { budget: { steps } });
  expect([status, cost.steps]).toEqual(["budget", steps]);
});

test("a prompt that is too long for the model is shortened", async () => {
  const model = scripted([new ModelError("too-long", "no room"), ...CART_FIX]);
  expect(await mend(model, { report: CART["issue.md"].repeat(200) })).toMatchObject({ status: "unverified" });
  const [long, short] = model.prompts;
  expect(long.messages[0].text.length - short.messages[0].text.length).toBeGreaterThan(4000);
  expect(short.maxOutputTokens).toBe(long.maxOutputTokens / 2);
});

test("tokens that the model does not count are estimated, and a reply gets only what is left", async () => {
  const model = scripted(CART_FIX);
  const { cost } = await mend(model, { budget: { tokens: 5000 } });
  expect(cost).toMatchObject({ isEstimated: true, requests: 2, testRuns: 0 });
  expect(cost.inputTokens).toBeGreaterThan(500);
  expect(model.prompts[1].maxOutputTokens).toBeLessThan(5000 - cost.inputTokens);
});

test("an edit goes where the editor was looking, though its text is in the file twice", async () => {
  const twin = `def twin(line):\n${DISCOUNT}\n    return discount\n`;
  const files = { ...CART, "cart.py": `${CART["cart.py"]}\n\n${twin}` };
  const { patch } = await mend(
    scripted([plan("cart.py twin", "Count."), edit("cart.py", DISCOUNT, MENDED)]),
    {},
    files,
  );
  expect(patch?.diff).toContain(` def twin(line):\n-${DISCOUNT}\n+${MENDED}\n`);
});

test("a last line with no line end can be edited", async () => {
  const replies = [plan("cart.py receipt", "Double."), edit("cart.py", "    return lines", "    return lines * 2")];
  const { patch } = await mend(scripted(replies), {}, { "cart.py": "def receipt(lines):\n    return lines" });
  expect(patch?.diff).toContain("+    return lines * 2\n");
});

test("a model that heeds no signal does not hold up an interruption", async () => {
  const controller = new AbortController();
  const model: Model = { name: "deaf", complete: () => new Promise(() => controller.abort()) };
  expect(await mend(model, { signal: controller.signal })).toMatchObject({ status: "interrupted", patch: null });
});

test("whatever a model throws is a result", async () => {
  expect(await mend(scripted([new TypeError("no\nway")]))).toMatchObject({
    status: "model-error",
    cause: "scripted failed: TypeError: no way",
  });
});

test("a project with nothing to edit costs no request", async () => {
  const result = await mend(scripted([]), {}, { "test_cart.py": CART["test_cart.py"] });
  expect(result).toMatchObject({ status: "not-fixed", cost: { requests: 0 } });
});

test("one change has one fingerprint, whatever lines are repeated around it", () => {
  const of = (line: number, search: string, replace: string) =>
    fingerprintOf([{ file: "a.py", line, search, replace }]);
  expect(of(1, "a\nb\nc\n", "a\nB\nc\n")).toBe(of(2, "b\n", "B\n"));
  expect(of(2, "b\n", "B\n")).not.toBe(of(9, "b\n", "B\n"));
});

test.each<[object, RegExp]>([
  [{ graph: undefined }, /graph must be/],
  [{ report: " " }, /report must be/],
  [{ model: "openai/x" }, /model must be/],
  [{ tests: "pytest" }, /no option tests/],
  [{ test: [] }, /test must be a command/],
  [{ budget: { attempts: 6 } }, /budget.attempts must be .* 1 to 5/],
  [{ budget: { time: 1 } }, /no option budget.time/],
  [{ unverified: false }, /needs a test command/],
  [{ apply: true }, /apply cannot go with unverified/],
])("%j is wrong use", async (options, message) => {
  await expect(mend(scripted([]), options)).rejects.toMatchObject({
    code: "usage",
    message: expect.stringMatching(message),
  });
});

test("a trace is not added to another kind of file", async () => {
  const graph = await graphOf(CART);
  await expect(mend(scripted([]), { graph, trace: `${graph.root}/cart.py` })).rejects.toThrow(/other than the trace/);
});
