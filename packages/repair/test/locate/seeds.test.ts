import { describe, expect, test } from "vitest";
import { graphOf } from "../../../../test/support/graphs.ts";
import { locate } from "../../src/locate/locate.ts";
import { readReport } from "../../src/locate/report.ts";
import { standingOf } from "../../src/standing.ts";
import { BYSTANDERS, ranking } from "./support.ts";

const SHOP = {
  ...BYSTANDERS,
  "shop/__init__.py": "",
  "shop/store.py": `class Disk:
    def save(self, item):
        return item

class Cloud:
    def save(self, item):
        return item

def admit(age):
    if age < 0:
        raise ValueError(f"customer {age} was born after the shop closed its doors")
    return age

def split_bill(total, heads):
    def share():
        return total / heads
    return share()

def showreceipts(rows):
    return rows
`,
  "shop/names.py": "show_x = show_y = show_z = x_receipt = y_receipt = z_receipt = 1\n",
  "tests/test_store.py": "def test_split_bill():\n    'split_bill divides a bill among heads'\n",
};

describe("a report's seeds", () => {
  test("a qualified name picks among methods of one name", async () => {
    const graph = await graphOf(SHOP);
    for (const owner of ["Disk", "Cloud"]) {
      const { names, of } = await ranking(graph, `\`${owner}.save()\` loses data`);
      expect(names[0]).toBe(`${owner}.save`);
      expect(of(names[0])).toMatchObject({ file: "shop/store.py", evidence: [{ kind: "name" }] });
    }
  });

  test("a message is found though values are filled into it", async () => {
    const report = "Crash on start\n\nIt says: customer -3 was born after the shop closed its doors";
    const { names, pathTo } = await ranking(await graphOf(SHOP), report);
    expect(names[0]).toBe("admit");
    expect(pathTo("admit")).toEqual(["message shop/store.py:11"]);
  });

  test("a frame from another machine counts for the function around a closure", async () => {
    const report = `Traceback (most recent call last):\r\n  File "C:\\env\\shop\\store.py", line 16, in share\r\nZeroDivisionError`;
    const { names, pathTo } = await ranking(await graphOf(SHOP), report);
    expect(names[0]).toBe("split_bill");
    expect(names).not.toContain("split_bill.share");
    expect(pathTo("split_bill")).toEqual(["traceback shop/store.py:16"]);
  });

  test("a traceback counts at the end of a long log", async () => {
    const report = `Crash\n${"noise\n".repeat(100_000)}  File "/env/shop/store.py", line 16, in share`;
    expect((await ranking(await graphOf(SHOP), report)).pathTo("split_bill")).toEqual(["traceback shop/store.py:16"]);
  });

  test("a link to a line names its function", async () => {
    const report = "Odd\n\nSee https://example.org/x/blob/abc/shop/store.py#L7";
    const { names, pathTo } = await ranking(await graphOf(SHOP), report);
    expect(pathTo(names[0])).toEqual(["name shop/store.py:7"]);
    expect(names[0]).toBe("Cloud.save");
  });

  test("a word meets a name in which nothing sets it apart", async () => {
    const { names } = await ranking(await graphOf(SHOP), "Receipts come out twice");
    expect(names).toContain("showreceipts");
  });

  test("a test that repeats the report comes after the code", async () => {
    const { names } = await ranking(await graphOf(SHOP), "split_bill divides a bill among heads");
    expect([names[0], names.at(-1)]).toEqual(["split_bill", "test_split_bill"]);
  });

  test("a report that matches nothing has no suspects", async () => {
    expect(await locate(await graphOf(SHOP), { report: "zzz qqq 雪" })).toEqual([]);
  });

  test("overloads and a property's two halves are one suspect, at the longest", async () => {
    const graph = await graphOf({
      "a.py":
        "class Lamp:\n    @property\n    def glow(self): ...\n    @glow.setter\n    def glow(self, to):\n        self.to = to\n",
    });
    const { suspects } = await ranking(graph, "Lamp.glow is wrong");
    expect(suspects.filter((suspect) => suspect.function === "Lamp.glow")).toMatchObject([{ endLine: 6 }]);
  });

  test("scores fall, sum to at most 1, and are cut at the limit", async () => {
    const graph = await graphOf(SHOP);
    const { suspects } = await ranking(graph, "save an item, admit, split_bill");
    const scores = suspects.map(({ score }) => score);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(scores.reduce((a, b) => a + b)).toBeLessThanOrEqual(1 + 1e-9);
    expect(await locate(graph, { report: "save an item, admit, split_bill", limit: 2 })).toEqual(suspects.slice(0, 2));
  });

  test.each([
    [{ report: " " }, "report must be"],
    [{ report: "x", limit: 0 }, "limit must be"],
    [{ report: "x", top: 3 }, "no option top"],
    [{ report: "x", build: "make" }, "needs a test command"],
    ["x", "an object"],
  ])("refuses %j", async (options, message) => {
    await expect(locate(await graphOf(SHOP), options as never)).rejects.toMatchObject({
      code: "usage",
      message: expect.stringContaining(message),
    });
  });
});

describe("readReport", () => {
  test("keeps title, prose and code apart, and drops the tracker's form", () => {
    const report = readReport(
      [
        "<!-- Thanks for your report -->",
        "Totals are off",
        "### Steps to reproduce",
        "- [x] I searched the tracker",
        "It rounds down, see https://example.org/floor",
        "```python",
        "# 2 pens",
        "total(2)",
        "numpy==1.26.4",
        "```",
        ">>> total(3)",
        "pandas: 2.2.0",
      ].join("\n"),
    );
    expect([report.title, report.prose.trim(), report.code]).toEqual([
      "Totals are off",
      "It rounds down, see",
      "# 2 pens\ntotal(2)\n>>> total(3)",
    ]);
  });

  test("keeps both ends of a long log", () => {
    const { text } = readReport(`first\n${"noise\n".repeat(200_000)}last`);
    expect(text).toMatch(/^first\n.*last$/s);
    expect(text.length).toBeLessThan(300_000);
  });
});

test.each([
  ["pkg/core.py", "source"],
  ["pkg/test/client.py", "source"],
  ["pkg/contest.py", "source"],
  ["pkg/sub/tests/helpers.py", "test"],
  ["Tests/helper.py", "test"],
  ["pkg/conftest.py", "test"],
  ["docs/conf.py", "aside"],
  ["pkg/_vendor/six.py", "vendored"],
])("%s is %s", (path, standing) => expect(standingOf(path)).toBe(standing));
