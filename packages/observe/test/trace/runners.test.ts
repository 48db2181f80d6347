import { expect, test } from "vitest";
import { readRun, testsUnderWay } from "../../src/trace/index.ts";
import { callsOf, onEachMechanism, onEachPython, outcomesOf, PYTEST } from "./support.ts";

const LIBRARY = "def check(x):\n    assert x, 'no good'\ndef before(): pass\ndef after(): pass\n";

const PYTEST_SUITE = `import pytest, lib
@pytest.fixture
def around():
    lib.before()
    yield
    lib.after()
@pytest.fixture
def broken(): raise OSError("gone")
@pytest.fixture
def messy():
    yield
    raise OSError
def test_pass(around): lib.check(1)
def test_fail(): lib.check(0)
def test_setup(broken): pass
def test_teardown(messy): pass
def test_skip(): pytest.skip()
@pytest.mark.xfail
def test_xfail(): assert 0
@pytest.mark.xfail(strict=True)
def test_strict(): pass
@pytest.mark.parametrize("x", ["a b"])
def test_each(x): pass
`;

const PYTEST_OUTCOMES = {
  "test_it.py::test_pass": "passed",
  "test_it.py::test_fail": "failed",
  "test_it.py::test_setup": "error",
  "test_it.py::test_teardown": "error",
  "test_it.py::test_skip": "skipped",
  "test_it.py::test_xfail": "skipped",
  "test_it.py::test_strict": "failed",
  "test_it.py::test_each[a b]": "passed",
};

const UNITTEST_SUITE = `import unittest, lib
class Case(unittest.TestCase):
    def setUp(self): lib.before()
    def test_pass(self): self.assertRaises(AssertionError, lib.check, 0)
    def test_fail(self): lib.check(0)
    def test_error(self): raise OSError
    @unittest.skip("")
    def test_skip(self): pass
    @unittest.expectedFailure
    def test_expected(self): assert 0
    def test_sub(self):
        for x in (1, 0, 1):
            with self.subTest(x): lib.check(x)
    def test_nested(self): Case("test_fail").run(unittest.TestResult())
class Broken(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise OSError
    def test_never(self): pass
if __name__ == "__main__": unittest.main()
`;

onEachPython((python) => {
  test("pytest's outcomes, with what each test did from setup to teardown", () => {
    const files = { "lib.py": LIBRARY, "test_it.py": PYTEST_SUITE, "test_bad.py": "import absent" };
    const traced = python.trace(files, { args: [...PYTEST, "--continue-on-collection-errors"] });
    expect(outcomesOf(traced.run)).toEqual({ ...PYTEST_OUTCOMES, "test_bad.py": "error" });
    expect(traced.test("test_it.py::test_fail").failure).toEqual({
      message: "AssertionError: no good",
      frames: [
        { file: "test_it.py", line: 14 },
        { file: "lib.py", line: 2 },
      ],
    });
    expect(traced.test("test_bad.py").failure?.message).toMatch(/No module named 'absent'/);
    const passed = traced.test("test_it.py::test_pass");
    expect(passed.lines).toEqual({ "lib.py": [2, 3, 4], "test_it.py": [4, 5, 6, 13] });
    expect(callsOf(passed).join()).toBe(
      "around:4 before,around:6 after,nobody around,nobody test_pass,test_pass:13 check",
    );
    expect(traced.run.setup.lines["lib.py"]).toEqual([1, 3, 4]);
    expect(traced.run.files["test_bad.py"]).toMatch(/^[0-9a-f]{64}$/);
  });

  test.each([[["-m", "unittest"]], [["test_it.py"]]])("unittest's outcomes, run as %s", (args) => {
    const traced = python.trace({ "lib.py": LIBRARY, "test_it.py": UNITTEST_SUITE }, { args });
    expect(outcomesOf(traced.run)).toEqual({
      "test_it.Broken": "error",
      "test_it.Case.test_pass": "passed",
      "test_it.Case.test_fail": "failed",
      "test_it.Case.test_error": "error",
      "test_it.Case.test_skip": "skipped",
      "test_it.Case.test_expected": "skipped",
      "test_it.Case.test_sub": "failed",
      "test_it.Case.test_nested": "passed",
    });
    expect(callsOf(traced.test("test_it.Case.test_pass"))).toEqual([
      "nobody setUp",
      "nobody test_pass",
      "setUp:3 before",
      "test_pass:4 check via unittest",
    ]);
  });

  test("threads, forks and subprocesses are part of the test that starts them", () => {
    const source = `import os, subprocess, sys, threading, lib
def test_thread():
    thread = threading.Thread(target=lib.before)
    thread.start(), thread.join()
def test_fork():
    child = os.fork()
    if not child:
        lib.after(), os._exit(0)
    os.waitpid(child, 0)
    lib.before()
def test_subprocess(): subprocess.run([sys.executable, "-c", "import lib; lib.check(0)"])
def test_inner_runner(): subprocess.run([sys.executable, "-m", "unittest", "inner"])
`;
    const files = { "lib.py": LIBRARY, "test_it.py": source, "inner.py": UNITTEST_SUITE };
    const { run } = python.trace(files, { args: PYTEST });
    expect(run.tests.map(({ outcome }) => outcome)).toEqual(Array(4).fill("passed"));
    const [thread, fork, subprocess, inner] = run.tests.map(callsOf);
    expect(thread).toContain("nobody before");
    expect(fork).toEqual(["nobody test_fork", "test_fork:10 before", "test_fork:8 after"]);
    expect(subprocess).toContain("nobody check");
    expect(inner).toContain("test_fail:5 check");
  });
});

onEachPython(
  (python) =>
    test("a subtest of pytest fails its test", () => {
      const source = "def test_sub(subtests):\n    with subtests.test(): assert 0, 'inner'\n";
      const [sub] = python.trace({ "test_it.py": source }, { args: PYTEST }).run.tests;
      expect(sub).toMatchObject({ outcome: "failed", failure: { message: expect.stringContaining("inner") } });
    }),
  ["3.12"],
);

onEachMechanism((python) => {
  test("the workers of xdist", () => {
    const files = { "lib.py": LIBRARY, "test_it.py": PYTEST_SUITE };
    const traced = python.trace(files, { args: [...PYTEST, "-n", "2"] });
    expect(outcomesOf(traced.run)).toEqual(PYTEST_OUTCOMES);
    expect(callsOf(traced.test("test_it.py::test_fail"))).toContain("test_fail:14 check");
  });

  test("a server that outlives the test that started it works for each later test", () => {
    const source = `import multiprocessing, lib
pools = []
def test_first():
    pools.append(multiprocessing.get_context("spawn").Pool(1))
    pools[0].apply(lib.before)
def test_second():
    pools[0].apply(lib.before), pools[0].apply(lib.after)
    pools[0].terminate()
`;
    const [first, second] = python.trace({ "lib.py": LIBRARY, "test_it.py": source }, { args: PYTEST }).run.tests;
    expect(callsOf(first)).toEqual(["nobody before", "nobody test_first"]);
    expect(callsOf(second)).toContain("nobody after");
  });

  test.each([
    ["pass", "passed", undefined],
    ["raise KeyError('k')", "failed", "KeyError: 'k'"],
    ["raise SystemExit(3)", "failed", "It exited with status 3."],
    ["import os; os._exit(0)", "crashed", "Python ended in the middle of it."],
    ["import os; os.abort()", "crashed", "Python ended in the middle of it, by SIGABRT."],
  ])("a script that does `%s` has %s", (source, outcome, message) => {
    const script = python.trace({ "main.py": source }).test("main.py");
    expect([script.outcome, script.failure?.message, script.lines]).toEqual([outcome, message, { "main.py": [1] }]);
  });

  test.each(["ctypes.string_at(0)", "os._exit(0)", "os.kill(os.getpid(), 9)"])("all is kept up to %s", (end) => {
    const source = `import ctypes, os, lib\ndef test_one(): pass\ndef test_two():\n    lib.before()\n    ${end}\n`;
    const { run, folder, root } = python.trace({ "lib.py": LIBRARY, "test_it.py": source }, { args: PYTEST });
    expect(Object.values(outcomesOf(run))).toEqual(["passed", "crashed"]);
    expect(run.tests[1].lines).toEqual({ "lib.py": [3], "test_it.py": [4, 5] });
    expect(testsUnderWay(folder)).toMatchObject([{ id: "test_it.py::test_two" }]);
    expect(readRun(folder, root, { timedOut: true }).tests[1].outcome).toBe("timeout");
  });

  test("tests with huge ids stay apart", () => {
    const source = `import pytest
@pytest.mark.parametrize("text", ["x" * 70000 + end for end in "ab"])
def test_huge(text): assert text[-1] == "a"
`;
    const { run } = python.trace({ "test_it.py": source }, { args: PYTEST });
    expect(Object.values(outcomesOf(run))).toEqual(["passed", "failed"]);
  });

  test("a full log still takes outcomes", () => {
    const source = `import pytest
@pytest.mark.parametrize("n", range(40))
def test_long(n):
${"    n = n\n".repeat(1000)}    assert n < 39
`;
    const { run } = python.trace({ "test_it.py": source }, { args: PYTEST, maxLogBytes: 2 ** 18 });
    expect(run.tests).toHaveLength(40);
    expect(run.tests[0].lines["test_it.py"]).toHaveLength(1001);
    expect(run.tests[39]).toMatchObject({ outcome: "failed", limits: [expect.stringContaining("log reached")] });
    expect(run.tests[39].lines).toEqual({});
  });
});

onEachPython((python) => {
  test("unittest's outcomes go on after the recursion limit is hit", () => {
    const suite = `import copy, json, unittest
def deep(n): return deep(abs(n) + 1)
class Deep(unittest.TestCase):
    def test_a_caught(self):
        nested = []
        for _ in range(3000): nested = [nested]
        for _ in range(3):
            with self.assertRaises(RecursionError): deep(0)
            with self.assertRaises(RecursionError): copy.deepcopy(nested)
            with self.assertRaises(RecursionError): json.dumps(object(), default=lambda one: [one], check_circular=False)
    def test_b_raised(self): deep(0)
    def test_c_later(self): self.fail()
`;
    const traced = python.trace({ "test_it.py": suite }, { args: ["-m", "unittest"] });
    expect(Object.values(outcomesOf(traced.run))).toEqual(["passed", "error", "failed"]);
    expect(traced.test("test_it.Deep.test_b_raised").failure?.frames.at(-1)).toEqual({ file: "test_it.py", line: 2 });
  });
});
