/** Tests that misbehave, and commands that cannot run them. */
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type RunTestsOptions, runTraced, type TestRun } from "@dtg/observe";
import { describe, expect, test, vi } from "vitest";
import { problemWithPython, programIn, VERSIONS } from "../../../scripts/pythons/environments.ts";
import { folderWith } from "../../../test/support/folders.ts";
import {
  describeWithPython,
  expectAllEnded,
  PYTEST,
  PYTHON,
  SHOP,
  UNITTEST,
  UNRULY,
  untilHanging,
} from "../../../test/support/suites.ts";
import { Excerpt } from "../src/process/excerpt.ts";

/** In seconds. No machine is so slow that a test meets it by itself. */
const TIMEOUT = 600;

/** Lets the limit pass once the test has written the file `pids`, however long it took to get there. */
async function outwaited(root: string, running: Promise<TestRun>): Promise<TestRun> {
  await untilHanging(root);
  const clocks = [Date, performance].map((clock: { now(): number }) => {
    const now = clock.now.bind(clock);
    return vi.spyOn(clock, "now").mockImplementation(() => now() + 1000 * TIMEOUT);
  });
  return running.finally(() => {
    for (const clock of clocks) clock.mockRestore();
  });
}

const ANNOUNCE = 'import os; print(os.getpid(), os.getpid(), sep="\\n", file=open("pids", "w"), flush=True)';

const outcomes = ({ run }: TestRun) => run.tests.map(({ id, outcome }) => `${/\w+$/.exec(id)} ${outcome}`);
const failure = (code: string, text: string) => ({ code, message: expect.stringContaining(text) });

describeWithPython("running", () => {
  describe.each([
    { runner: "pytest", command: PYTEST, prefix: "test_unruly.py::Unruly::" },
    { runner: "unittest", command: UNITTEST, prefix: "test_unruly.Unruly." },
  ])("under $runner", ({ command, prefix }) => {
    const run = (root: string, names: readonly string[], options?: Partial<RunTestsOptions>) =>
      runTraced({ root, command: [...command, ...names.map((name) => `${prefix}test_${name}`)], ...options });

    test("a hang is ended with its daemon, and what ran before it and in it is kept", async () => {
      const root = folderWith(UNRULY);
      const result = await outwaited(root, run(root, ["a_fine", "b_hang", "z_last"], { timeout: TIMEOUT }));
      expect(outcomes(result)).toEqual(["test_a_fine passed", "test_b_hang timeout"]);
      expect(result.run.tests[1].lines["test_unruly.py"]).toContain(25);
      expect(result.run.tests[1].failure?.frames[0]).toEqual({
        file: "test_unruly.py",
        line: expect.toBeOneOf([25, 26]),
      });
      expect(result.problems).toMatchObject([{ kind: "timeout", test: `${prefix}test_b_hang` }]);
      expect(result.notRun).toEqual([`${prefix}test_z_last`]);
      expectAllEnded(root);
    });

    test("a crash names its test and signal", async () => {
      const result = await run(folderWith(UNRULY), ["a_fine", "c_crash", "z_last"]);
      expect(outcomes(result)).toEqual(["test_a_fine passed", "test_c_crash crashed"]);
      expect(result.problems).toEqual([
        { kind: "crash", test: `${prefix}test_c_crash`, message: expect.stringContaining("SIGKILL") },
      ]);
      expect(result).toMatchObject({ status: null, notRun: [`${prefix}test_z_last`] });
    });

    test.runIf(process.platform === "linux")("a flood is ended, even if the runner captures it", async () => {
      const root = folderWith(UNRULY);
      const result = await run(root, ["d_flood"], { maxOutput: 1e6, keepOutput: 2000 });
      expect(result.problems).toMatchObject([{ kind: "flood", test: `${prefix}test_d_flood` }]);
      expect(result.output.length).toBeLessThan(2100);
      expectAllEnded(root);
    });

    test.runIf(process.platform === "linux").each(["e_daemon", "f_program"])("%s is found and ended", async (name) => {
      const root = folderWith(UNRULY);
      const result = await run(root, [name]);
      expect(outcomes(result)).toEqual([`test_${name} passed`]);
      expect(result.problems).toMatchObject([{ kind: "stray-processes", test: `${prefix}test_${name}` }]);
      expectAllEnded(root);
    });

    test("an unknown id gets near matches, in the command or by itself", async () => {
      const root = folderWith(UNRULY);
      const near = failure("no-match", `did you mean ${prefix}test_a_fine`);
      await expect(run(root, ["a_fnie"])).rejects.toMatchObject(near);
      await expect(run(root, [], { test: `${prefix}test_a_fnie` })).rejects.toMatchObject(near);
      await expect(run(root, [], { test: `${prefix.replace("unruly", "unrly")}test_a_fine` })).rejects.toMatchObject(
        near,
      );
      expect(outcomes(await run(root, [], { test: `${prefix}test_a_fine` }))).toEqual(["test_a_fine passed"]);
    });
  });

  test("an abort ends every process and gives what was recorded", async () => {
    const root = folderWith(UNRULY);
    const controller = new AbortController();
    const running = runTraced({ root, command: PYTEST, signal: controller.signal });
    await untilHanging(root).finally(() => controller.abort());
    const result = await running;
    expect(outcomes(result)).toEqual(["test_a_fine passed", "test_b_hang error"]);
    expect(result.problems).toMatchObject([{ kind: "aborted" }]);
    expectAllEnded(root);
  });

  test("a worker that crashes costs only its own test", async () => {
    const command = [...PYTEST, "-n", "1", "-k", "crash or last"];
    const result = await runTraced({ root: folderWith(UNRULY), command });
    expect(outcomes(result)).toEqual(["test_c_crash crashed", "test_z_last passed"]);
    expect(result.notRun).toEqual([]);
  });

  test.each([{ timeout: TIMEOUT }, { timeout: 2 * TIMEOUT, runTimeout: TIMEOUT }])(
    "a script is bounded by %o",
    async (limit) => {
      const root = folderWith({ "spin.py": `${ANNOUNCE}\nwhile True:\n    pass\n` });
      const { run, problems } = await outwaited(root, runTraced({ root, command: [PYTHON, "spin.py"], ...limit }));
      expect(run.tests).toMatchObject([{ id: "spin.py", outcome: "timeout" }]);
      expect(problems).toMatchObject([{ kind: "timeout", test: "spin.py" }]);
    },
  );

  test.each(VERSIONS.filter((version) => !problemWithPython(version)))(
    "a hang has its frames on %s",
    async (version) => {
      const root = folderWith({
        "main.py": "import waits\nwaits.forever()\n",
        "waits.py": `import threading\ndef forever():\n    ${ANNOUNCE}; threading.Event().wait()\n`,
      });
      const { run } = await outwaited(
        root,
        runTraced({ root, command: [programIn(version), "main.py"], timeout: TIMEOUT }),
      );
      expect(run.tests[0].failure?.frames).toEqual([
        { file: "main.py", line: 2 },
        { file: "waits.py", line: 3 },
      ]);
    },
  );

  test("a hang in collection belongs to no test", async () => {
    const root = folderWith({ "test_slow.py": `import time\n${ANNOUNCE}; time.sleep(600)\n` });
    const { run, problems } = await outwaited(root, runTraced({ root, command: UNITTEST, timeout: TIMEOUT }));
    expect(problems).toMatchObject([{ kind: "timeout", test: null }]);
    expect(run).toMatchObject({ tests: [], setup: { lines: { "test_slow.py": [1, 2] } } });
  });

  test.each([
    ["import no_such_module", "-q", "No module named 'no_such_module'"],
    ["import shop", "--no-such-flag", "unrecognized arguments: --no-such-flag"],
  ])("a pytest that cannot start after %j is an error, and no failing script", async (conftest, flag, text) => {
    const root = folderWith({ ...SHOP, "conftest.py": conftest });
    await expect(runTraced({ root, command: [...PYTEST, flag] })).rejects.toMatchObject(failure("input", text));
  });

  test("arguments, the folder and the environment arrive as given, and there is no input", async () => {
    const script = 'import os, sys\nprint(sys.argv[1:], os.environ["MOOD"], os.listdir("."), repr(sys.stdin.read()))\n';
    const { output, status } = await runTraced({
      root: folderWith({ "sub/show.py": script }),
      command: [PYTHON, "show.py", "$(touch x); *", ""],
      cwd: "sub",
      env: { MOOD: "calm" },
    });
    expect([status, output]).toEqual([0, "['$(touch x); *', ''] calm ['show.py'] ''\n"]);
  });

  test("a failure has its frames, and a selection that is empty is said to be", async () => {
    const root = folderWith(SHOP);
    const { run, status, problems } = await runTraced({ root, command: PYTEST, test: "test_shop.py::test_single" });
    expect([status, problems]).toEqual([1, []]);
    expect(run.tests[0].failure).toEqual({
      message: "KeyError: 'cost'",
      frames: [
        { file: "test_shop.py", line: 7 },
        { file: "shop.py", line: 7 },
      ],
    });
    const none = await runTraced({ root, command: [...PYTEST, "-k", "nothing"] });
    expect(none.problems).toMatchObject([{ kind: "no-tests" }]);
  });

  test.each([
    [["no-such-python"], "'no-such-python': it is not on the PATH"],
    [["pytest -q"], "give each word as its own argument"],
    [["./shop.py"], "not an executable file"],
    [["true"], "No Python was traced"],
    [[PYTHON, "-I", "shop.py"], "ignores PYTHONPATH"],
    [[PYTHON, "-m", "pytset"], "has no module pytset"],
    [[PYTHON, "shpo.py"], "can't open file"],
  ])("%j is an error", async (command, text) => {
    await expect(runTraced({ root: folderWith(SHOP), command })).rejects.toMatchObject(failure("input", text));
  });

  test.each([
    ["--collect-only", "usage"],
    [" -x", "usage"],
    ["@shop.py", "usage"],
    ["test_shop.py\n-x", "usage"],
    ["test_shop.py\0", "usage"],
    ["../test_shop.py::test_single", "usage"],
    ["outside/test_other.py", "usage"],
    ["outside.test_other", "usage"],
    ["::test_single", "no-match"],
    ["test_shop.py -x", "no-match"],
    ["discover", "no-match"],
    ["os.getcwd", "no-match"],
    ["shop.codecs.getdecoder", "no-match"],
    ["shop.double", "no-match"],
  ])("the id %j starts nothing", async (id, code) => {
    const root = folderWith(SHOP);
    symlinkSync(folderWith({ "test_other.py": "" }), join(root, "outside"));
    const command = [PYTHON, "-c", "open('started', 'w')"];
    await expect(runTraced({ root, command, test: id })).rejects.toMatchObject({ code });
    expect(existsSync(join(root, "started"))).toBe(false);
  });

  test("an id is one argument, whatever its parameters hold", async () => {
    const source = 'import pytest\n@pytest.mark.parametrize("x", ["a b; $HOME ../-x", "c"])\ndef test_it(x): pass\n';
    const id = "test_odd.py::test_it[a b; $HOME ../-x]";
    const { run } = await runTraced({ root: folderWith({ "test_odd.py": source }), command: PYTEST, test: id });
    expect(run.tests).toMatchObject([{ id, outcome: "passed" }]);
  });
});

test.each([
  [{ command: "pytest -q" }, "command must be a list"],
  [{ command: [] }, "command must be a list"],
  [{ timeout: 0 }, "timeout must be"],
  [{ timout: 1 }, "has no option 'timout'"],
  [{ cwd: "nowhere" }, "it is not a folder"],
])("the option %j is refused", async (options, text) => {
  const given = { root: folderWith({}), command: ["true"], ...options } as RunTestsOptions;
  await expect(runTraced(given)).rejects.toThrow(text);
});

test.each([
  ["aé€bcdef€", 20, "aé€bcdef€"],
  ["0123456789abcdefghij", 8, "0123\n[12 bytes left out]\nghij"],
])("an excerpt of %s keeps both ends, however it is cut up", (text, room, kept) => {
  const pieces: string[] = [];
  const excerpt = new Excerpt(room, (piece) => pieces.push(piece));
  for (const byte of Buffer.from(text)) excerpt.add(Buffer.of(byte));
  expect([excerpt.finish(), pieces.join("")]).toEqual([kept, kept]);
});
