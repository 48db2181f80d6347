/** What goes wrong in `dtg repair` ends in a retry or a clear report, and never in a change to the tree. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { CART, CART_FIX, cartMistake, DISCOUNT, edit, MENDED } from "./support/bugs.ts";
import { folderWith } from "./support/folders.ts";
import type { Step } from "./support/model-server.ts";
import { ISSUE_AND_TEST, repairing } from "./support/repairs.ts";
import { describeWithPython } from "./support/suites.ts";

const [PLAN, EDIT] = CART_FIX;
const PATIENCE = { timeout: 60_000 };
const RATE_LIMIT = { status: 429, headers: { "retry-after": "0" } };

/** The patched code leaves a file, and then never returns. */
const hanging = (marker: string) =>
  edit(
    "cart.py",
    DISCOUNT,
    `${DISCOUNT}\n    import time\n    open(${JSON.stringify(marker)}, "w").close()\n    time.sleep(600)`,
  );

describeWithPython("dtg repair", () => {
  test("outlasts a rate limit, a reply that is not JSON and a dropped connection", async () => {
    const { json } = await repairing([RATE_LIMIT, { status: 200, body: "<html>" }, PLAN, { fault: "drop" }, EDIT]);
    expect(await json()).toMatchObject({ status: "fixed", cost: { requests: 5 } });
  });

  test.each<[string, Step, string[], string, RegExp]>([
    ["replies that stay malformed", "I cannot say.", ["--max-attempts", "2"], "not-fixed", /in 2 attempts/],
    ["a rate limit that stays", RATE_LIMIT, ["--retries", "1"], "model-error", /limiting the rate.*2 requests/],
    ["a key that is refused", { status: 401 }, [], "model-error", /check OPENAI_API_KEY/],
    [
      "a request that times out",
      { fault: "hang" },
      ["--request-timeout", "0.2", "--retries", "0"],
      "model-error",
      /timed out/,
    ],
    ["too few tokens for a request", PLAN, ["--max-tokens", "300"], "budget", /300 tokens has 300 left/],
    [
      "tokens that a reply used up",
      { text: PLAN, usage: { input: 900, output: 9000 } },
      ["--max-tokens", "10000"],
      "budget",
      /has 100 left/,
    ],
    ["too few steps", PLAN, ["--max-steps", "1"], "budget", /budget of 1 step/],
    ["too little time", { fault: "hang" }, ["--max-seconds", "5"], "budget", /5 seconds/],
  ])("ends with a report after %s", async (_, step, flags, status, cause) => {
    const { json, expectUntouched } = await repairing(() => step);
    const result = await json("--apply", ...flags);
    expect(result).toMatchObject({ exit: 1, status, cause: expect.stringMatching(cause), patch: null, applied: false });
    expectUntouched();
  });

  test("makes five attempts at most, and does not test a patch twice", async () => {
    const { server, run, expectUntouched } = await repairing(
      [2, 2, 4, 5, 6, 7].flatMap((factor) => cartMistake(factor)),
    );
    const { status, stdout, stderr } = await run("--apply");
    expect([status, stdout, server.requests.length]).toEqual([1, "", 10]);
    expect(stderr).toMatch(/attempt 2, repeated.*6 test runs.*not-fixed: no patch passed in 5 attempts/s);
    expect(server.requests[4].text).toContain("the same patch as in attempt 1");
    expectUntouched();
  });

  test("rejects a patch under which a test hangs, and goes on", async () => {
    const { json } = await repairing([PLAN, hanging(join(folderWith({}), "reached")), ...CART_FIX]);
    const { attempts } = await json("--test-timeout", "8");
    expect(attempts.map(({ verdict }) => verdict)).toEqual(["failed", "passed"]);
  });

  test.each(["a request", "a test run"])("stops at Ctrl-C during %s", async (during) => {
    const marker = join(folderWith({}), "reached");
    const isRequest = during === "a request";
    const { server, start, expectUntouched } = await repairing([PLAN, isRequest ? { fault: "hang" } : hanging(marker)]);
    const { child, ended } = start([...ISSUE_AND_TEST, "--apply"]);
    await vi.waitFor(() => expect(isRequest ? server.requests.length === 2 : existsSync(marker)).toBe(true), PATIENCE);
    child.kill("SIGINT");
    const stderr = expect.stringMatching(/attempt 1, unfinished.*^interrupted: /ms);
    expect(await ended).toMatchObject({ signal: "SIGINT", stdout: "", stderr });
    expectUntouched();
  });

  test("gives the patch, and keeps the user's edit, if the file changed meanwhile", async () => {
    const edited = `${CART["cart.py"]}# meanwhile\n`;
    const { root, run } = await repairing((_, index) => {
      writeFileSync(join(root, "cart.py"), edited);
      return CART_FIX[index];
    });
    const { status, stdout, stderr } = await run("--apply");
    expect([status, stdout]).toEqual([1, expect.stringContaining(`+${MENDED}`)]);
    expect(stderr).toMatch(/not applied: .*cart\.py/);
    expect(readFileSync(join(root, "cart.py"), "utf8")).toBe(edited);
  });

  test("prints a diff that can no longer go to its file", async () => {
    const { run } = await repairing(CART_FIX);
    const file = join(folderWith({}), "both");
    const { status, stdout, stderr } = await run("-o", file, "--trace", file);
    expect([status, stdout]).toEqual([1, expect.stringContaining(`+${MENDED}`)]);
    expect(stderr).toContain("other than a diff");
    expect(readFileSync(file, "utf8")).toContain('"event":"end"');
  });

  test("says so if the tests cannot be run", async () => {
    const { server, run, expectUntouched } = await repairing([]);
    const { status, stderr } = await run("--test", "no-such-runner -q");
    expect([status, server.requests]).toEqual([1, []]);
    expect(stderr).toMatch(/^dtg: .*no-such-runner.*\n$/);
    expectUntouched();
  });
});

test.each<[string[], NodeJS.ProcessEnv, number, RegExp]>([
  [["--test", "pytest"], {}, 2, /needs --issue/],
  [["--issue", "issue.md"], {}, 2, /needs --test/],
  [ISSUE_AND_TEST, { DTG_MODEL: undefined }, 2, /needs --model/],
  [ISSUE_AND_TEST, { OPENAI_API_KEY: undefined, OPENAI_BASE_URL: undefined }, 2, /set OPENAI_API_KEY/],
  [[...ISSUE_AND_TEST, "--max-attempts", "6"], {}, 2, /from 1 to 5/],
  [[...ISSUE_AND_TEST, "--policy", "random"], {}, 2, /learned, greedy/],
  [[...ISSUE_AND_TEST, "--watch"], {}, 2, /does not take --watch/],
  [[...ISSUE_AND_TEST, "--unverified", "--apply"], {}, 2, /cannot be used with/],
  [[...ISSUE_AND_TEST, "--issue", "missing.md"], {}, 1, /cannot read the report/],
  [[...ISSUE_AND_TEST, "-o", "cart.py"], {}, 1, /other than a diff/],
  [[...ISSUE_AND_TEST, "--trace", "no/trace"], {}, 1, /cannot write no\/trace/],
])("wrong use %# is found before the graph is built", async (args, env, status, message) => {
  const { start, expectUntouched } = await repairing([]);
  const result = await start([...args, "-C", "no-such-folder"], env).ended;
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
  expectUntouched();
});
