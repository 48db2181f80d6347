/** `dtg repair` from end to end. The model is a script, so this tests the machinery and measures no repair rate. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CART, CART_FIX, CLAMP, cartMistake, DISCOUNT, edit, MENDED, PHOTO, plan, treeOf } from "./support/bugs.ts";
import { dtg } from "./support/command.ts";
import { folderWith } from "./support/folders.ts";
import { PROTOCOL_NAMES } from "./support/model-protocols.ts";
import { SERVER_KEY } from "./support/model-server.ts";
import { ISSUE_AND_TEST, repairing } from "./support/repairs.ts";
import { describeNeeding } from "./support/requirements.ts";
import { describeWithPython, PYTEST, PYTHON } from "./support/suites.ts";

const FIXED_CART = CART["cart.py"].replace(DISCOUNT, MENDED);
const UNDER_PYTEST = ["--test", JSON.stringify(PYTEST)];

function gitApply(root: string, input: Uint8Array): void {
  expect(spawnSync("git", ["apply"], { cwd: root, input, encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
}

describeWithPython("dtg repair", () => {
  test.each(PROTOCOL_NAMES)("rejects a wrong patch and accepts the next, over %s", async (protocol) => {
    const { root, server, run, expectUntouched } = await repairing([...cartMistake(), ...CART_FIX], CART, protocol);
    const { status, bytes, stderr } = await run();
    expect([status, server.rejections], stderr).toEqual([0, []]);

    const [firstPlan, firstEdit, secondPlan] = server.requests.map(({ text }) => text);
    for (const part of ["Three pens at 200 cents", "def test_discount_on_several", "total 5.80", DISCOUNT])
      expect(firstPlan).toContain(part);
    for (const part of ["Multiply the discount by 3.", DISCOUNT, "from dataclasses import"])
      expect(firstEdit).toContain(part);
    expect(firstPlan).not.toContain("total 1.40");
    for (const part of [`+${DISCOUNT} * 3`, "test_discount_on_one", "total 1.40"]) expect(secondPlan).toContain(part);

    expect(stderr).toContain("before: 1 failing, 2 passing");
    expect(stderr).toContain("patch: cart.py (+1 -1), not applied");
    expect(stderr).toMatch(/attempt 1, failed.*broken: \S+test_discount_on_one.*attempt 2, passed/s);
    expect(stderr).toMatch(/^cost: \d+ steps, [\d,]+ tokens .*, 4 requests, 5 test runs, [\d.]+ s$/m);
    expectUntouched();
    gitApply(root, bytes);
    expect(readFileSync(join(root, "cart.py"), "utf8")).toBe(FIXED_CART);
  });

  describeNeeding(["gcc"], "with a bug in a C extension", () => {
    const attempt = (line: string) => [plan("native.c narrow", "Clamp at 255."), edit("native.c", CLAMP, line)];
    const RIGHT = "    return value > 255 ? 255 : value;";

    test.each(PROTOCOL_NAMES)("compiles each patch and accepts the second, over %s", async (protocol) => {
      const script = [...attempt("    return value > 255 ? 254 : value;"), ...attempt(RIGHT)];
      const { root, server, json } = await repairing(script, PHOTO, protocol);
      const before = treeOf(root);
      const result = await json(...UNDER_PYTEST, "--build", JSON.stringify([PYTHON, "compile.py"]), "--apply");
      expect(result).toMatchObject({ exit: 0, status: "fixed", applied: true, patch: { files: ["native.c"] } });
      expect(result.attempts).toMatchObject([
        { verdict: "failed", tests: { regressions: [{ id: "test_photo.py::test_white" }] } },
        { verdict: "passed", tests: { mended: ["test_photo.py::test_edge"], stillPassing: 2 } },
      ]);
      expect(result.attempts[0].edges.some(({ isCrossing }) => isCrossing)).toBe(true);
      expect(server.requests[0].text).toContain(CLAMP);
      expect(server.requests[0].text).toContain("crossing between languages");
      expect(server.requests[2].text).toContain("[254] == [255]");
      expect(treeOf(root)).toEqual({ ...before, "native.c": before["native.c"].replace(CLAMP, RIGHT) });
    });
  });

  test("gives a diff that git applies to a file in Latin-1 with CRLF", async () => {
    const encoded = (text: string) =>
      Buffer.from(`# coding: latin-1\n${text}`.replace("def line_total", "# é\n$&").replaceAll("\n", "\r\n"), "latin1");
    const { root, run } = await repairing(CART_FIX, { ...CART, "cart.py": encoded(CART["cart.py"]) });
    gitApply(root, (await run()).bytes);
    expect(readFileSync(join(root, "cart.py"))).toEqual(encoded(FIXED_CART));
  });

  test("reads the report from standard input, and writes the diff to a file", async () => {
    const { root, start } = await repairing(CART_FIX);
    const file = join(folderWith({ "fix.diff": "--- an earlier one" }), "fix.diff");
    const { child, ended } = start([...ISSUE_AND_TEST, "--issue", "-", "-o", file, "--policy", "greedy"]);
    child.stdin.end(CART["issue.md"]);
    expect(await ended).toMatchObject({ status: 0, stdout: "" });
    gitApply(root, readFileSync(file));
    expect(readFileSync(join(root, "cart.py"), "utf8")).toBe(FIXED_CART);
  });

  test("keeps keys from the tests, the prompts, the report and the trace", async () => {
    const tests = `${CART["test_cart.py"]}
def test_environment():
    import os
    assert "OPENAI_API_KEY" not in os.environ
`.replace('"total 5.40")', '"total 5.40", open("settings.txt").read())');
    const files = {
      ...CART,
      "test_cart.py": tests,
      "settings.txt": SERVER_KEY,
      "issue.md": `${CART["issue.md"]}${SERVER_KEY}`,
    };
    const { server, json } = await repairing([...cartMistake(2), ...CART_FIX], files);
    const trace = join(folderWith({}), "trace.jsonl");
    const result = await json(...UNDER_PYTEST, "--trace", trace);
    expect(result).toMatchObject({ status: "fixed", baseline: { failing: 1, passing: 3 } });
    const written = readFileSync(trace, "utf8");
    for (const text of [written, JSON.stringify(result), ...[0, 2].map((at) => server.requests[at].text)]) {
      expect(text).toContain(" : [key]");
      expect(text).not.toContain(SERVER_KEY);
    }
    const events = written
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(events.every(({ dtgRepairTrace }) => dtgRepairTrace === 1)).toBe(true);
    const attempt = "prompt reply prompt reply trial attempt";
    expect(events.flatMap(({ event }) => (event === "step" ? [] : [event])).join(" ")).toBe(
      `start baseline suspects ${attempt} ${attempt} end`,
    );
    expect(events.filter(({ event }) => event === "step")).toHaveLength(result.cost.steps);
  });

  test("mends the tests that are named, and is not misled by others or by a stored run", async () => {
    const other = {
      "other.py": "def broken():\n    return 1 / 0\n",
      "test_other.py": "import other\ndef test_other():\n    other.broken()\n",
    };
    const { root, server, json } = await repairing(CART_FIX, { ...CART, ...other });
    expect(dtg(root, "observe", "--", ...PYTEST).stdout).toContain("2 failed");
    const result = await json(...UNDER_PYTEST, "--must-pass", "test_cart.py");
    expect(result).toMatchObject({ status: "fixed", baseline: { failing: 2, targets: [{}] } });
    expect(result.suspects.flatMap(({ evidence }) => evidence.map(({ text }) => text)).join()).not.toContain(
      "test_other",
    );
    expect(server.requests[0].text).toContain("Other tests fail too");
    expect(server.requests[0].text).not.toContain("### test_other.py");
  });

  const PASSING = { ...CART, "test_cart.py": CART["test_cart.py"].replace("5.40", "5.80") };

  test("spends nothing if no test fails", async () => {
    const { server, run, expectUntouched } = await repairing([], PASSING);
    const { status, stdout, stderr } = await run("--apply");
    expect([status, stdout, server.requests]).toEqual([1, "", []]);
    expect(stderr).toMatch(/^no-failing-test: no test fails.*\n.*--unverified$/m);
    expectUntouched();
  });

  test("with --unverified still rejects a regression, and needs no tests", async () => {
    const harmless = [plan("cart.py line_total", "Say so."), edit("cart.py", DISCOUNT, `${DISCOUNT} + 0`)];
    const { json, start, expectUntouched } = await repairing([...cartMistake(), ...harmless, ...CART_FIX], PASSING);
    expect(await json("--unverified")).toMatchObject({
      exit: 0,
      status: "unverified",
      attempts: [{ verdict: "failed" }, { verdict: "passed" }],
    });
    const { status, stdout, stderr } = await start(["--issue", "issue.md", "--unverified"]).ended;
    expect([status, stdout]).toEqual([0, expect.stringContaining(`+${MENDED}`)]);
    expect(stderr).toMatch(/0 test runs.*^unverified: /ms);
    expectUntouched();
  });
});
