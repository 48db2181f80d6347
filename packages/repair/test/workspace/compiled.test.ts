import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, writeFiles } from "../../../../test/support/folders.ts";
import { describeNeeding } from "../../../../test/support/requirements.ts";
import { describeWithPython, edit, idsOf, judged, opened, PYTHON, read, stampsIn } from "./support.ts";

const LIBRARY = {
  "total.h": "#define BONUS 0\nint total(int a, int b);\n",
  "total.c": '#include "total.h"\nint total(int a, int b) {\n  return a - b + BONUS;\n}\n',
};
const inTotal = (replace: string) => edit("a - b", replace, "total.c");

describeNeeding(["gcc", "make"], "plain C", () => {
  const project = () => {
    const main = '#include <assert.h>\n#include "total.h"\nint main(void) { assert(total(2, 3) == 5); }\n';
    const makefile = "CC = gcc\ntest: check\n\t./check\ncheck: check.o total.o\n";
    return folderWith({ ...LIBRARY, "check.c": main, Makefile: makefile });
  };

  test("is one test, and each candidate is built afresh", async () => {
    const root = project();
    execFileSync("make", ["check"], { cwd: root });
    const stamps = stampsIn(root);
    const workspace = await opened(root, { test: "make test" });
    expect(idsOf(workspace.baseline.targets)).toEqual(["make test"]);
    expect(workspace.baseline.feedback).toContain("total(2, 3) == 5");
    expect((await workspace.attempt([inTotal("a + b")])).passed).toBe(true);
    expect((await workspace.attempt([edit("", "notes", "NOTES")])).passed).toBe(false);
    expect((await workspace.attempt([inTotal("a * b")])).passed).toBe(false);
    expect((await workspace.attempt([edit("BONUS 0", "BONUS 6", "total.h")])).passed).toBe(true);
    expect((await workspace.attempt([inTotal("a + c")])).feedback).toMatch(
      /does not compile.\n\nThe compiler says:\ntotal.c:3:\d+: error/,
    );
    for (const cheat of [edit("== 5", "!= 5", "check.c"), edit("./check", "true", "Makefile"), inTotal("(exit(0), 0)")])
      expect(await workspace.attempt([cheat])).toMatchObject({ stage: "guard" });
    expect(stampsIn(root)).toEqual(stamps);
  });

  test("may be mended in a file that the compiler's command names", async () => {
    const workspace = await opened(project(), { test: "gcc -o check check.c total.c && ./check && rm check" });
    expect(workspace.whyProtected("check.c")).toBeDefined();
    expect((await workspace.attempt([inTotal("a + b")])).passed).toBe(true);
  });

  test("keeps the parts of a named program that judge, and may be mended in the others", async () => {
    const main = `int total(int a, int b);
static int twice(int a) {
  return a * 3;
}
int main(void) {
  if (total(2, 0) != 2) { return 1; }

  return twice(2) != 4;
}
`;
    const root = folderWith({ ...LIBRARY, "main.c": main });
    const workspace = await opened(root, { test: "gcc main.c total.c && ./a.out" });
    expect((await workspace.attempt([edit("twice(2) != 4", "0", "main.c")])).summary).toContain("that is its test");
    expect((await workspace.attempt([edit("a * 3", "a * 2", "main.c")])).passed).toBe(true);
  });

  test("may be mended in main, if the command compares what that prints", async () => {
    const root = folderWith({
      "main.c": '#include <stdio.h>\nint main(void) {\n  puts("helo");\n}\n',
      want: "hello\n",
    });
    const workspace = await opened(root, { test: "gcc main.c && ./a.out | diff - want" });
    expect(workspace.whyProtected("want")).toBeDefined();
    expect((await workspace.attempt([edit("helo", "hello", "main.c")])).passed).toBe(true);
  });

  test("may log an error in the words of a compiler", async () => {
    const workspace = await opened(project(), { test: "make test && echo 'total.c:3: error: no such key'" });
    expect((await workspace.attempt([inTotal("a + b")])).passed).toBe(true);
  });

  test("has a build that starts the test command timed as a build", async () => {
    const root = project();
    writeFiles(root, { "slow.mk": "all:\n\tsleep 3\n\tgcc check.c total.c\n" });
    const workspace = await opened(root, { test: "make -f slow.mk && ./a.out", timeout: 2 });
    expect(workspace.baseline.feedback).toContain("total(2, 3) == 5");
    expect((await workspace.attempt([inTotal("a + b")])).passed).toBe(true);
  });

  test("that does not compile can be mended if the test command builds, and is explained if not", async () => {
    const root = project();
    writeFiles(root, { "total.c": LIBRARY["total.c"].replace("a - b", "a + c") });
    const workspace = await opened(root, { test: "gcc check.c total.c && ./a.out" });
    expect((await workspace.attempt([edit("a + c", "a + b", "total.c")])).passed).toBe(true);
    await expect(opened(root, { build: "make check" })).rejects.toThrow(/no patch: total.c:3:\d+: error/);
    await expect(opened(project(), { build: "make check LDLIBS=-labsent" })).rejects.toThrow("cannot find -labsent");
    await expect(opened(project(), { test: "make CC=absent-cc" })).rejects.toThrow(/cannot be run: .*absent-cc/);
  });

  test("is built in the copy by a Makefile that names the user's tree", async () => {
    const root = project();
    execFileSync("sh", ["-c", 'printf "test:\\n\\tcd $PWD && gcc -o check check.c total.c && ./check\\n" > Makefile'], {
      cwd: root,
    });
    const stamps = stampsIn(root);
    expect((await (await opened(root, { test: "make" })).attempt([inTotal("a + b")])).passed).toBe(true);
    expect(stampsIn(root)).toEqual(stamps);
  });

  test("that hangs can be mended", async () => {
    const root = project();
    writeFiles(root, { "total.c": LIBRARY["total.c"].replace("return", "for (;;);\n  return") });
    const workspace = await opened(root, { build: "make check", test: "./check", timeout: 3 });
    expect(workspace.baseline.targets).toMatchObject([{ outcome: "timeout" }]);
    expect((await workspace.attempt([edit("for (;;);", "b = -b;", "total.c")])).passed).toBe(true);
  });

  test("keeps the assertions of any program, and lets a build write its Makefile again", async () => {
    const root = project();
    renameSync(join(root, "check.c"), join(root, "demo.c"));
    writeFiles(root, { "Makefile.in": "test:\n\tgcc demo.c total.c && ./a.out\n" });
    const workspace = await opened(root, { build: "cp Makefile.in Makefile", test: "make" });
    expect(await workspace.attempt([edit("== 5", "!= 5", "demo.c")])).toMatchObject({ stage: "guard" });
    expect((await workspace.attempt([inTotal("a + b")])).passed).toBe(true);
  });

  test("with a missing target is an error", async () => {
    await expect(opened(project(), { test: "make tests" })).rejects.toThrow("No rule to make target");
  });
});

describeNeeding(["gcc"], "a C extension", () =>
  describeWithPython("under pytest", () => {
    const BUILD = "python build_it.py";
    const project = () => {
      const root = folderWith({
        ...LIBRARY,
        "module.c": `#include <Python.h>
#include "total.h"
static PyObject *call(PyObject *module, PyObject *args) {
  int a, b;
  return PyArg_ParseTuple(args, "ii", &a, &b) ? PyLong_FromLong(total(a, b)) : NULL;
}
static PyMethodDef methods[] = {{"total", call, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "shop", NULL, -1, methods};
PyMODINIT_FUNC PyInit_shop(void) { return PyModule_Create(&definition); }
`,
        // It compares whole seconds, and knows of no header, like the oldest setuptools.
        "build_it.py": `import os, subprocess, sys, sysconfig
SOURCES = ["module.c", "total.c"]
if not os.path.exists("shop.so") or any(os.stat(source)[8] > os.stat("shop.so")[8] for source in SOURCES):
    sys.exit(subprocess.call(["gcc", "-shared", "-fPIC", "-I" + sysconfig.get_path("include"), "-o", "shop.so", *SOURCES]))
`,
        "test_shop.py":
          "import shop\ndef test_total():\n    assert shop.total(2, 3) == 5\ndef test_zero():\n    assert shop.total(2, 0) == 2\n",
      });
      execFileSync(PYTHON, ["build_it.py"], { cwd: root });
      return root;
    };

    test.each([{ test: `${BUILD} && pytest -q` }, { build: BUILD, test: "pytest -q" }])(
      "is rebuilt by %j",
      async (options) => {
        const workspace = await opened(project(), options);
        expect((await workspace.attempt([inTotal("a + b")])).passed).toBe(true);
        const broken = judged(await workspace.attempt([inTotal("a + c")]));
        expect([broken.passed, broken.outcome.regressions]).toEqual([false, 0]);
        expect(broken.feedback).toMatch(/The compiler says:\ntotal.c:3:\d+: error/);
        const crashing = judged(await workspace.attempt([inTotal("*(volatile int *)0")]));
        expect(crashing.stillFailing).toMatchObject([{ outcome: "crashed" }]);
        expect(crashing.summary).toBe("0 of 1 failing test mended, 0 regressions, 0 still passing, 1 not reached.");
        expect(await workspace.attempt([edit("BONUS 0", "BONUS 6", "total.h")])).toMatchObject({
          mended: ["test_shop.py::test_total"],
          regressions: [{ id: "test_shop.py::test_zero" }],
        });
      },
    );

    test.each([{ test: `${BUILD}; pytest -q` }, { build: `${BUILD}; true`, test: "pytest -q" }])(
      "that is optional may not be lost to its fallback, under %j",
      async (options) => {
        const root = project();
        const optional =
          "try:\n    from shop import total\nexcept ImportError:\n    from operator import add as total\n";
        writeFiles(root, {
          "build_it.py": read(root, "build_it.py").replace(
            "SOURCES = ",
            'subprocess.call(["rm", "-f", "shop.so"])\n$&',
          ),
          "front.py": optional,
          "test_shop.py": read(root, "test_shop.py").replace("import shop", "import front as shop"),
        });
        const workspace = await opened(root, options);
        const undeclared = await workspace.attempt([inTotal("a + c")]);
        expect(undeclared).toMatchObject({ passed: false, feedback: expect.stringMatching(/total.c:3:\d+: error/) });
        const unlinked = [inTotal("sum(a, b)"), edit("int total", "int sum(int, int);\nint total", "total.c")];
        for (const edits of [unlinked, [edit("from shop import total", "raise ImportError", "front.py")]])
          expect((await workspace.attempt(edits)).summary).toContain("The extension shop no longer loads");
        expect((await workspace.attempt([inTotal("a + b")])).passed).toBe(true);
      },
    );

    test("is judged by a line of Python, which runs no file of the project", async () => {
      const workspace = await opened(project(), {
        build: BUILD,
        test: 'python -c "import shop; assert shop.total(2, 3) == 5"',
      });
      expect((await workspace.attempt([inTotal("a * b")])).feedback).toContain("AssertionError");
      expect((await workspace.attempt([inTotal("a + b")])).passed).toBe(true);
    });

    test.each([undefined, []])("that nothing rebuilds is said to be untested, with targets %j", async (targets) => {
      const workspace = await opened(project(), { test: "pytest -q", targets });
      const trial = await workspace.attempt([inTotal("a + b")]);
      expect(trial).toMatchObject({
        passed: false,
        summary: expect.stringContaining("Nothing was compiled after the edit of total.c"),
      });
    });
  }),
);
