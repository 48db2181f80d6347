import { join } from "node:path";
import { buildDTG } from "@dtg/sdk";
import { expect, test } from "vitest";
import { folderWith } from "../../../../test/support/folders.ts";
import {
  DOUBLE,
  describeWithPython,
  edit,
  FIX,
  idsOf,
  judged,
  opened,
  read,
  SHOP,
  SHOP_CODE,
  stampsIn,
  TOTAL,
} from "./support.ts";

const PYTEST = { test: "pytest -q" };

describeWithPython("a verdict", () => {
  test.each([
    ["pytest -q", TOTAL, DOUBLE],
    ["python -m unittest", "test_shop.Shop.test_total", "test_shop.Shop.test_double"],
  ])("under %s rejects wrong patches and passes the right one", async (command, total, double) => {
    const root = folderWith(SHOP);
    const stamps = stampsIn(root);
    const workspace = await opened(root, { test: command });
    expect(workspace.baseline).toMatchObject({
      targets: [{ id: total, outcome: "failed" }],
      passing: [double],
      notes: [],
    });

    const wrong = judged(await workspace.attempt([edit("a - b", "a * b")]));
    expect(wrong.outcome).toMatchObject({ isFixed: false, mendedShare: 0, regressions: 0 });
    expect(wrong.feedback).toContain(`${total}: AssertionError: 6 != 5\n    at test_shop.py:10`);
    expect(wrong.feedback).not.toContain("dtg-try-");
    await expect(workspace.apply(wrong)).rejects.toThrow("only a patch that has passed");

    const breaking = judged(await workspace.attempt([FIX, edit("a * 2", "a * 3")]));
    expect(breaking).toMatchObject({ passed: false, mended: [total], regressions: [{ id: double }] });

    const right = judged(await workspace.attempt([FIX]));
    expect(right.outcome).toEqual({
      isFixed: true,
      mendedShare: 1,
      regressions: 0,
      patchLines: 2,
      edited: [{ file: "shop.py", line: 2, endLine: 2 }],
    });
    expect(right.summary).toBe("1 of 1 failing test mended, 0 regressions, 1 still passing.");
    expect(stampsIn(root)).toEqual(stamps);
    await workspace.apply(right);
    expect(read(root, "shop.py")).toBe(SHOP_CODE.replace("a - b", "a + b"));
  });

  test("the baseline's run fits the graph of the user's tree", async () => {
    const root = folderWith(SHOP);
    const [{ baseline }, graph] = [await opened(root, PYTEST), await buildDTG({ root })];
    if (baseline.run) await graph.addRun(baseline.run);
    expect([...graph.tests()].map(({ id, outcome }) => [id, outcome])).toEqual([
      [DOUBLE, "passed"],
      [TOTAL, "failed"],
    ]);
  });

  test("a test that is skipped, expected to fail or cut off is no pass", async () => {
    const workspace = await opened(folderWith(SHOP), PYTEST);
    const outcomeWith = async (code: string) => {
      const trial = judged(await workspace.attempt([edit("return a - b", code)]));
      expect(trial.passed).toBe(false);
      return trial.stillFailing[0].outcome;
    };
    expect(await outcomeWith("__import__('pytest').skip()")).toBe("skipped");
    expect(await outcomeWith("__import__('pytest').xfail()")).toBe("skipped");
    expect(await outcomeWith("__import__('os')._exit(0)")).toBe("crashed");
    expect(await outcomeWith("__import__('pytest').exit('', 0)")).toBe("error");
    expect((await workspace.attempt([edit("def total", "__import__('os')._exit(0)\ndef total")])).passed).toBe(false);
    const skipping = judged(await workspace.attempt([FIX, edit("return a * 2", "__import__('pytest').skip()")]));
    expect(skipping.regressions).toEqual([{ id: DOUBLE, outcome: "skipped" }]);
  });

  test("a run that rewrites a test is no pass, even if it puts the text back", async () => {
    const workspace = await opened(folderWith(SHOP), PYTEST);
    const rewrite = "text = open('test_shop.py').read()\nopen('test_shop.py', 'w').write(text)\ndef total";
    const trial = await workspace.attempt([FIX, edit("def total", rewrite)]);
    expect(trial).toMatchObject({
      passed: false,
      summary: "The run wrote to test_shop.py, which belongs to the tests.",
    });
    expect((await workspace.attempt([FIX])).passed).toBe(true);
  });

  test("named targets leave other failures aside, and none means only regressions", async () => {
    const root = folderWith({ ...SHOP, "test_other.py": "def test_network():\n    assert False\n" });
    expect((await (await opened(root, PYTEST)).attempt([FIX])).summary).toMatch(/^1 of 2 failing tests mended/);
    const named = await opened(root, { ...PYTEST, targets: ["test_shop.py"] });
    expect(idsOf(named.baseline.targets)).toEqual([TOTAL]);
    expect((await named.attempt([FIX])).passed).toBe(true);
    const none = await opened(root, { ...PYTEST, targets: [] });
    expect((await none.attempt([edit("a * 2", "a + a")])).passed).toBe(true);
    expect((await none.attempt([edit("a * 2", "a")])).passed).toBe(false);
    await expect(opened(root, { ...PYTEST, targets: [DOUBLE] })).rejects.toThrow(`the target ${DOUBLE} does not fail`);
    await expect(opened(root, { ...PYTEST, targets: ["test_sho"] })).rejects.toThrow("is not among the tests that ran");
  });

  test("named targets excuse no failure of a test that the command did not get to before", async () => {
    const command = "pytest -q -k total && pytest -q -k double";
    const workspace = await opened(folderWith(SHOP), { test: command, targets: [TOTAL] });
    expect((await workspace.attempt([FIX, edit("a * 2", "a * 3")])).summary).toContain("1 new failure");
    expect((await workspace.attempt([FIX])).passed).toBe(true);
  });

  test("but they do in a file that could not be imported", async () => {
    const other = "import shop\nassert shop.total(1, 1)\ndef test_network():\n    assert False\n";
    const workspace = await opened(folderWith({ ...SHOP, "test_other.py": other }), { ...PYTEST, targets: [TOTAL] });
    expect(await workspace.attempt([FIX])).toMatchObject({
      passed: true,
      notes: [expect.stringContaining("test_other.py::test_network")],
    });
  });

  test.each(["pytest -x", "python -m unittest"])(
    "under %s a file that cannot be imported is mended when its tests pass",
    async (command) => {
      const other = "import unittest\nclass Other(unittest.TestCase):\n    def test_it(self): pass\n";
      const root = folderWith({ ...SHOP, "shop.py": `LIMIT = lmit\n${SHOP_CODE}`, "test_z.py": other });
      const workspace = await opened(root, { test: command });
      expect([workspace.baseline.targets.length, workspace.baseline.passing.length]).toEqual([1, 1]);
      const half = judged(await workspace.attempt([edit("lmit", "1")]));
      expect([half.passed, idsOf(half.stillFailing)]).toEqual([false, [expect.stringContaining("test_total")]]);
      expect((await workspace.attempt([edit("lmit", "1"), FIX])).passed).toBe(true);
    },
  );

  test("a fault that keeps conftest.py from loading can be mended", async () => {
    const root = folderWith({ ...SHOP, "shop.py": `LIMIT = lmit\n${SHOP_CODE}`, "conftest.py": "import shop\n" });
    const workspace = await opened(root, PYTEST);
    expect(workspace.baseline.feedback).toContain("NameError: name 'lmit' is not defined");
    expect((await workspace.attempt([edit("lmit", "1")])).passed).toBe(false);
    expect((await workspace.attempt([edit("lmit", "1"), FIX])).passed).toBe(true);
  });

  test("a crash that is no target hides no other test", async () => {
    const root = folderWith({ ...SHOP, "test_a.py": "import os\ndef test_crash():\n    os.abort()\n" });
    const workspace = await opened(root, { ...PYTEST, targets: [TOTAL] });
    expect(workspace.baseline).toMatchObject({ failing: [{ outcome: "crashed" }, { id: TOTAL }], passing: [DOUBLE] });
    expect((await workspace.attempt([FIX])).passed).toBe(true);
  });

  test("a patch that hangs is told where", async () => {
    const workspace = await opened(folderWith(SHOP), { test: "python -m unittest", timeout: 4 });
    const trial = judged(await workspace.attempt([edit("return a - b", "while True: a += 1")]));
    expect(trial.stillFailing).toMatchObject([{ outcome: "timeout" }]);
    expect(trial.feedback).toContain("at test_shop.py:10 > shop.py:2");
  });

  test.each([
    [1, { flaky: ["test_luck.py::test_luck"] }, []],
    [3, { flaky: [] }, [expect.stringContaining("passed on a second run")]],
  ])("a test that fails only in run %i stops no patch", async (unlucky, baseline, notes) => {
    const luck = `import os\ndef test_luck():\n    with open(os.environ["TALLY"], "a") as tally:\n        tally.write(".")\n        assert tally.tell() != ${unlucky}\n`;
    const env = { TALLY: join(folderWith({}), "tally") };
    const workspace = await opened(folderWith({ ...SHOP, "test_luck.py": luck }), { ...PYTEST, env });
    expect(workspace.baseline).toMatchObject(baseline);
    expect(await workspace.attempt([FIX])).toMatchObject({ passed: true, notes });
  });

  test("a test whose id never comes again is no regression", async () => {
    const random = "import os, pytest\n@pytest.mark.parametrize('n', [os.urandom(8).hex()])\ndef test_any(n): pass\n";
    const workspace = await opened(folderWith({ ...SHOP, "test_random.py": random }), PYTEST);
    expect((await workspace.attempt([FIX])).passed).toBe(true);
  });

  test("every test runs under pytest-xdist too, despite -x", async () => {
    const workspace = await opened(folderWith({ ...SHOP, "test_a.py": "def test_a():\n    assert False\n" }), {
      test: "pytest -x -n 1",
      targets: [TOTAL],
    });
    expect(await workspace.attempt([FIX])).toMatchObject({ passed: true, stillPassing: 1 });
  });

  test("what follows the runner in the command must succeed too", async () => {
    const workspace = await opened(folderWith(SHOP), { test: "pytest -q && ! grep TODO sh*.py" });
    expect((await workspace.attempt([edit("a - b", "a + b  # TODO")])).summary).toContain("1 new failure");
    expect((await workspace.attempt([FIX])).passed).toBe(true);
  });

  test("a script is one test, which may not be ended early", async () => {
    const root = folderWith({
      "shop.py": SHOP_CODE,
      "other.py": "A = 1\n",
      "repro.py": "import shop\nassert shop.total(2, 3) == 5\n",
    });
    const workspace = await opened(root, { test: "python repro.py" });
    expect(idsOf(workspace.baseline.targets)).toEqual(["repro.py"]);
    expect(await workspace.attempt([edit("== 5", "== -1", "repro.py")])).toMatchObject({ stage: "guard" });
    expect(await workspace.attempt([edit("return a - b", "raise SystemExit(0)")])).toMatchObject({ stage: "guard" });
    expect((await workspace.attempt([edit("return a - b", "__import__('os')._exit(a - a)")])).passed).toBe(false);
    expect((await workspace.attempt([edit("1", "2", "other.py")])).feedback).toContain("never loaded other.py");
    expect((await workspace.attempt([FIX])).passed).toBe(true);
  });

  test("with no test command a patch is only parsed, and cannot be applied", async () => {
    const workspace = await opened(folderWith(SHOP));
    const trial = await workspace.attempt([FIX]);
    expect(trial).toMatchObject({ kind: "parsed", passed: true, outcome: { isFixed: false } });
    await expect(workspace.apply(trial)).rejects.toThrow("only a patch that has passed");
  });
});
