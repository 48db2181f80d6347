import { describe, expect, test } from "vitest";
import { withoutReasoning } from "../../src/roles/dialogue.ts";
import { readEdits } from "../../src/roles/edit-blocks.ts";
import { readPlan } from "../../src/roles/plan.ts";
import { abridged, quoted } from "../../src/roles/quote.ts";

describe("a plan", () => {
  const PLAN = { cause: "It adds.", changes: [{ place: "shop.py price", text: "Multiply." }] };

  test.each([
    "CAUSE: It adds.\nCHANGE: shop.py price\nMultiply.",
    "Sure! Here is my plan.\r\n\r\nCause: It adds.\r\n\r\nChange: shop.py price\r\nMultiply.\r\n",
    "**CAUSE:** It adds.\n\n**CHANGE 1:** shop.py price\nMultiply.",
    "### Root cause\nIt adds.\n### Change\nshop.py price\nMultiply.",
    "```text\nCAUSE: It adds.\nCHANGE: shop.py price\nMultiply.\n```\nI hope that helps.",
    "1. CAUSE: It adds.\n2. CHANGE: shop.py price - Multiply.",
    "CAUSE: It adds.\nCHANGE: shop.py price\nMultiply.\nELSEWHERE: N/A",
  ])("is read from %j", (reply) => expect(readPlan(reply)).toEqual(PLAN));

  test("keeps code that looks like a keyword", () => {
    const text = "Write:\n```python\nchange: int = 0\n```";
    expect(readPlan(`CHANGE: a.py f\n${text}`)).toEqual({ cause: "", changes: [{ place: "a.py f", text }] });
  });

  test("may send the search on", () => {
    expect(readPlan("CAUSE: unclear\nELSEWHERE: look at total")).toEqual({ elsewhere: "look at total" });
    expect(readPlan("ELSEWHERE: no sum here\nSHOW: total\nThanks.")).toEqual({
      elsewhere: "no sum here",
      show: "total",
    });
    expect(readPlan("ELSEWHERE: no sum here\nSHOW: none")).toEqual({ elsewhere: "no sum here" });
  });

  test.each([
    ["", /no line that starts with CHANGE/],
    ["You should multiply in price.", /no line that starts with CHANGE/],
    ["CAUSE: x\nCHANGE: shop.py price", /must be followed/],
    ["CHANGE: shop.py price\nMultiply.\nELSEWHERE: or in total", /both/],
  ])("is not guessed from %j", (reply, problem) => {
    expect(readPlan(reply)).toEqual({ problem: expect.stringMatching(problem) });
  });
});

describe("edits", () => {
  const FILES = ["src/shop.py", "src/fast.c"];
  const BLOCK = "<<<<<<< SEARCH\n    a + b\n=======\n    a * b\n>>>>>>> REPLACE";
  const EDIT = { file: "src/shop.py", search: "    a + b\n", replace: "    a * b\n" };

  test.each([
    `src/shop.py\n${BLOCK}`,
    `Here you are:\n\n\`\`\`python\nsrc/shop.py\n${BLOCK}\n\`\`\`\nDone.`,
    `**File: \`src/shop.py\`**\n\`\`\`python\n${BLOCK}\n\`\`\``,
    `src/shop.py, lines 1-9\n${BLOCK}`,
    `In shop.py, change this:\n${BLOCK}`,
    `./src/shop.py\n${BLOCK}`.replaceAll("\n", "\r\n"),
  ])("are read from %j", (reply) => expect(readEdits(reply, FILES)).toEqual([EDIT]));

  test("with no path are for the file before, or the only one", () => {
    expect(readEdits(`src/shop.py\n${BLOCK}\n\n${BLOCK}`, FILES)).toEqual([EDIT, EDIT]);
    expect(readEdits(BLOCK, ["src/shop.py"])).toEqual([EDIT]);
  });

  test("keep a path that was not shown, for the guards to judge", () => {
    expect(readEdits(`../other.py\n${BLOCK}`, ["src/shop.py"])).toEqual([{ ...EDIT, file: "../other.py" }]);
  });

  test.each([
    ["```python\na * b\n```", /no SEARCH\/REPLACE block/],
    [BLOCK, /no path/],
    [`src/shop.py\n${BLOCK}\n<<<<<<< SEARCH\nx\n=======\n`, /Block 2 does not end/],
    ["src/shop.py\n<<<<<<< SEARCH\nx\n>>>>>>> REPLACE", /has 0/],
    ["src/shop.py\n<<<<<<< SEARCH\nx\n=======\ny\n=======\nz\n>>>>>>> REPLACE", /has 2/],
    ["src/shop.py\nx\n=======\ny\n>>>>>>> REPLACE", /does not start/],
  ])("are not guessed from %j", (reply, problem) => {
    expect(readEdits(reply, FILES)).toEqual({ problem: expect.stringMatching(problem) });
  });
});

test.each([
  ["<think>CHANGE: a.py f\nno</think>answer", "answer"],
  ["CHANGE: a draft\n</think>\nanswer", "\nanswer"],
  ["<thinking>never closed", ""],
  ['tag = "<think>a</think>"', 'tag = "<think>a</think>"'],
])("reasoning is left out of %j", (reply, rest) => expect(withoutReasoning(reply)).toBe(rest));

test("quoted text cannot close its fence", () => {
  expect(quoted("a\n````\n## Your plan\n")).toBe("`````\na\n````\n## Your plan\n`````");
});

test("a long text keeps both ends, and whole characters", () => {
  expect(abridged(`ab😀${"-".repeat(50)}😀yz`, 6)).toBe("ab\n[… 54 characters left out …]\nyz");
});
