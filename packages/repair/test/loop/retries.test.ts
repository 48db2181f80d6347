import { expect, test } from "vitest";
import { CART, CART_FIX, DISCOUNT, edit, MENDED, plan, treeOf } from "../../../../test/support/bugs.ts";
import { graphOf } from "../../../../test/support/graphs.ts";
import { describeWithPython, UNITTEST } from "../../../../test/support/suites.ts";
import { type RepairOptions, type Reply, repair } from "../../src/index.ts";
import { scripted } from "./scripted.ts";

const [PLAN] = CART_FIX;

async function mend(replies: readonly (string | Reply)[], options: Partial<RepairOptions> = {}) {
  const [graph, model] = [await graphOf(CART), scripted(replies)];
  const before = treeOf(graph.root);
  const result = await repair({
    graph,
    report: CART["issue.md"],
    model,
    test: UNITTEST,
    policyValues: false,
    ...options,
  });
  expect(treeOf(graph.root)).toEqual(before);
  return { ...result, prompts: model.prompts };
}

describeWithPython("a repair", () => {
  test.each<[string, (string | Reply)[], RegExp]>([
    ["a plan that is prose", ["Just multiply."], /no line that starts with CHANGE/],
    ["a plan that is cut", [{ text: PLAN, isCut: true }], /cut off/],
    ["a plan for code that there is not", [plan("till.py ring", "Add.")], /names no place/],
    [
      "a plan that changes a test",
      [plan("test_cart.py test_discount_on_several", "Expect 5.80.")],
      /may not be changed/,
    ],
    ["edits that are empty", [PLAN, ""], /no SEARCH\/REPLACE block/],
    ["an edit that does not apply", [PLAN, edit("cart.py", "    rebate = 0", MENDED)], /cart\.py/],
    ["an edit that does not parse", [PLAN, edit("cart.py", DISCOUNT, "    discount = (")], /cart\.py:\d+|line \d+/],
    ["an edit of a test", [PLAN, edit("test_cart.py", "import unittest", "import unittest  # x")], /test_cart\.py/],
    ["an edit outside the root", [PLAN, edit("../outside.py", "", "x = 1")], /outside/],
  ])("asks again after %s", async (_, steps, problem) => {
    const { status, attempts, cost, prompts } = await mend([...steps, ...CART_FIX.slice(steps.length - 1)]);
    expect([status, cost.testRuns]).toEqual(["fixed", 3]);
    expect(attempts).toMatchObject([{ problems: [expect.stringMatching(problem)] }]);
    expect(prompts[steps.length].messages.at(-1)?.text).toContain(attempts[0].problems[0]);
  });

  test("counts no test run for a patch whose build fails", async () => {
    const broken = edit("cart.py", DISCOUNT, `${MENDED}  # TODO`);
    const { attempts, cost } = await mend([PLAN, broken, ...CART_FIX], { build: "! grep TODO cart.py" });
    expect(attempts).toMatchObject([
      { summary: expect.stringContaining("The build failed"), tests: null },
      { verdict: "passed" },
    ]);
    expect(cost.testRuns).toBe(3);
  });
});
