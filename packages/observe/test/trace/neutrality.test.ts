import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Files, folderWith } from "../../../../test/support/folders.ts";
import { readRun } from "../../src/trace/index.ts";
import { callsOf, callTo, onEachMechanism, onEachPython, outcomesOf, PYTEST } from "./support.ts";

const STATE = `import builtins, sys
print(sys.path, sorted({*sys.modules, "atexit"}), len(sys.meta_path), getattr(builtins, "customized", None))
print(getattr(sys.modules.get("sitecustomize"), "__file__", None))`;

const HOSTILE = `import builtins, os, signal, sys, time, warnings
from unittest import mock
import pytest
def work(x=None): return [x]
def test_patches():
    names = ["builtins.open", "builtins.len", "builtins.id", "builtins.type", "os.stat", "os.open", "os.write", "time.time_ns"]
    with open("late.py") as file: code = compile(file.read(), "late.py", "exec")
    patches = [mock.patch(name, side_effect=AssertionError) for name in names]
    mocks = [patch.start() for patch in patches[4:]]
    saved, calls = dict(vars(builtins)), []
    for name in ("open", "len", "id", "type", "map"): setattr(builtins, name, calls.append)
    try: exec(code, {"work": work})
    finally: vars(builtins).update(saved), mock.patch.stopall()
    assert not calls and not any(m.called for m in mocks)
def test_recursion():
    def deep(): return deep()
    with pytest.raises(RecursionError): deep()
def test_after_recursion(): work()
def test_warnings():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        work(lambda: 1)[0]()
def test_alarm():
    def ring(*_): raise TimeoutError
    signal.signal(signal.SIGALRM, ring)
    for _ in range(20):
        with pytest.raises(TimeoutError):
            signal.setitimer(signal.ITIMER_REAL, 0.002)
            for _ in range(10**7): work()
def test_own_tracer():
    seen = []
    def tracer(frame, event, argument):
        seen.append(frame.f_code.co_name)
        return tracer
    old = sys.gettrace()
    sys.settrace(tracer)
    result = work(3)
    sys.settrace(old)
    assert result == [3] and set(seen) == {"work"}
    for tool in range(4) if sys.version_info >= (3, 12) else ():
        sys.monitoring.use_tool_id(tool, "other")
`;

onEachPython((python) => {
  test.each<Files>([{}, { "sitecustomize.py": "import builtins; builtins.customized = 1" }])(
    "the program's Python is as it would be, with %o",
    (files) => {
      const env = { PYTHONPATH: folderWith(files) };
      const { root, output } = python.trace({ "main.py": STATE }, { env });
      expect(output).toBe(execFileSync(python.program, ["main.py"], { cwd: root, env, encoding: "utf8" }));
      expect(readdirSync(root)).toEqual(["main.py"]);
    },
  );

  test.each([false, true])("tests that patch, recurse, warn, ring and trace pass (exhaustive: %s)", (exhaustive) => {
    const traced = python.trace({ "test_it.py": HOSTILE, "late.py": "work()" }, { args: PYTEST, exhaustive });
    expect(Object.values(outcomesOf(traced.run)), traced.output).toEqual(Array(6).fill("passed"));
    expect(callsOf(traced.test("test_it.py::test_patches"))).toContain("<module>:1 work");
    expect(callsOf(traced.test("test_it.py::test_after_recursion"))).toContain("test_after_recursion:18 work");
  });

  test("a program may close every descriptor and reuse the numbers", () => {
    const source = `import os
os.closerange(3, 100)
files = [open("kept%d" % n, "w") for n in range(5)]
with open("long.py", "w") as long: long.write("x = 1\\n" * 30000)
import long
for file in files: file.write("text"), file.close()
`;
    expect(python.script(source).lines["long.py"]).toHaveLength(30000);
  });

  test("coverage.py measures what it would", () => {
    const files = { "test_it.py": "def f(x):\n    if x:\n        return 1\ndef test_f():\n    f(0)\n" };
    const env = python.minor >= 12 ? { COVERAGE_CORE: "sysmon" } : {};
    const traced = python.trace(files, { args: ["-m", "coverage", "run", ...PYTEST], env });
    const report = execFileSync(python.program, ["-m", "coverage", "report", "-m"], { cwd: traced.root });
    expect(String(report)).toMatch(/test_it.py +5 +1 +80% +3\n/);
    const [only] = traced.run.tests;
    expect(callTo(only, "f").arguments).toEqual({ x: [{ type: "int" }] });
    if (python.minor >= 12) expect(only.lines).toEqual({ "test_it.py": [2, 5] });
    else expect(only.limits.join()).toMatch(/hook for lines/);
  });
});

onEachMechanism((python) => {
  const PACKAGE = "def f(): pass\n";

  test("environments inside the root are outside code", () => {
    const files = {
      "main.py": "import a, b",
      "env/pyvenv.cfg": "",
      "env/tools/a.py": "x = 1",
      "vendor/site-packages/b.py": "x = 1",
    };
    const { run } = python.trace(files, { env: { PYTHONPATH: "env/tools:vendor/site-packages" } });
    expect([Object.keys(run.files), run.tests[0].outcome]).toEqual([["main.py"], "passed"]);
  });

  test("an installed copy counts as the root's files if it equals them", () => {
    const installed = join(folderWith({ "site-packages/pkg/__init__.py": PACKAGE }), "site-packages");
    const options = { args: ["-c", "import pkg; pkg.f()"], env: { PYTHONPATH: installed } };
    const same = python.trace({ "src/pkg/__init__.py": PACKAGE }, options).run;
    expect(callTo(same.tests[0], "f").callee).toEqual({ file: "src/pkg/__init__.py", name: "f", line: 1 });
    const { setup } = python.trace({ "src/pkg/__init__.py": `\n${PACKAGE}` }, options).run;
    expect(setup.limits.join("\n")).toMatch(/None of the code in .* ran\.\n.* ran in place of src\/pkg\/__init__.py/);
  });

  test("a Python that ignores PYTHONPATH is reported", () => {
    const { run } = python.trace({ "main.py": "" }, { args: ["-I", "main.py"] });
    expect(run.setup.limits.join()).toMatch(/No Python was traced/);
  });

  test("a Python that is too old runs untraced, and is reported", () => {
    const { folder, root } = python.trace({}, { args: ["-I", "-c", ""] });
    const pretend = `import sys; sys.version_info = (3, 8); sys.version = "3.8.0"; sys.path.insert(0, sys.argv[1])
try: import sitecustomize
except ImportError: print("ran")`;
    const output = execFileSync(python.program, ["-S", "-c", pretend, join(folder, "tracer")], { encoding: "utf8" });
    expect([output, readRun(folder, root).setup.limits]).toEqual([
      "ran\n",
      ["Python 3.8.0 ran untraced: the tracer needs Python 3.9 or later."],
    ]);
  });

  test("a fault in the tracer does not reach the program", () => {
    const { folder, root } = python.trace({ "main.py": "def f(x): return x\nprint(f(1))" }, { args: ["-I", "-c", ""] });
    appendFileSync(join(folder, "tracer/dtg_tracer/values.py"), "Values.describe = None\n");
    const env = { PYTHONPATH: join(folder, "tracer") };
    expect(execFileSync(python.program, ["main.py"], { cwd: root, env, encoding: "utf8" })).toBe("1\n");
    expect(readRun(folder, root).tests[0].limits.join()).toMatch(/The tracer failed \(TypeError in describe\)/);
  });

  test("a torn line loses only itself", () => {
    const { folder, root, run } = python.trace({ "main.py": "def f(): pass\nf()\n" });
    const log = join(folder, readdirSync(folder).find((name) => name.endsWith(".log")) ?? "");
    writeFileSync(log, readFileSync(log, "latin1").replace('["exit"]\n', '["l",0\n["exit"]\n["c",'), "latin1");
    expect(readRun(folder, root)).toEqual(run);
  });
});
