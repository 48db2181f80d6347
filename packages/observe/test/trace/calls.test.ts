import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { folderWith } from "../../../../test/support/folders.ts";
import { callsOf, callTo, onEachPython, PYTEST, type Python } from "./support.ts";

/** A line of the program says whom it calls: `# calls: f, g via heapq`. All calls with a caller must be marked. */
function expectMarkedCalls(python: Python, source: string): void {
  const marked = source
    .split("\n")
    .flatMap((line, index) => (/# calls: (.*)/.exec(line)?.[1].split(", ") ?? []).map((to) => `${index + 1} ${to}`));
  const seen = callsOf(python.script(source)).flatMap((call) => /:(.*)/.exec(call)?.[1] ?? []);
  expect(seen.sort()).toEqual(marked.sort());
}

const EXTENSION = `#include <Python.h>
static PyObject *apply(PyObject *self, PyObject *args) { return PyObject_CallNoArgs(PyTuple_GET_ITEM(args, 0)); }
static PyObject *fill(PyObject *self, PyObject *args) { Py_RETURN_NONE; }
static PyMethodDef functions[] = {{"apply", apply, METH_VARARGS}, {NULL}}, methods[] = {{"fill", fill, METH_VARARGS}, {NULL}};
static PyTypeObject Box = {PyVarObject_HEAD_INIT(NULL, 0) "Box", sizeof(PyObject), .tp_methods = methods, .tp_new = PyType_GenericNew};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "fast", NULL, -1, functions};
PyMODINIT_FUNC PyInit_fast(void) {
  PyObject *module = PyModule_Create(&definition);
  PyModule_AddType(module, &Box);
  return module;
}
`;

onEachPython((python) => {
  test("implicit calls, and callbacks through C and through outside code", () => {
    expectMarkedCalls(
      python,
      `import copy, functools
class Box:
    def __init__(self): pass
    def __add__(self, other): return self
    def __getitem__(self, key): return key
    def __enter__(self): pass
    def __exit__(self, *error): pass
    def __copy__(self): pass
    @property
    def size(self): return 1
def key(item): return item
def main():
    box = Box()  # calls: __init__
    box + box  # calls: __add__
    box[box.size]  # calls: __getitem__, size
    with box: pass  # calls: __enter__, __exit__
    sorted([1], key=key)  # calls: key
    functools.partial(key, 1)()  # calls: key
    copy.copy(box)  # calls: __copy__ via copy
    [key(item) for item in [1]]  # calls: key
    list(key(item) for item in [1])  # calls: key
    class Inner:
        field = key(1)  # calls: key
main()  # calls: main
`,
    );
  });

  test("a generator or coroutine is called where it is created, and only there", () => {
    expectMarkedCalls(
      python,
      `import asyncio, contextlib
def numbers():
    yield 1
    yield 2
def letters(): yield "a"
def wrapped(): yield
def drain(items): return list(items)
def make():
    return letters()  # calls: letters
def decorate(function):
    def wrapper(*args):
        return function(*args)  # calls: wrapped
    return wrapper
class Bag:
    def __iter__(self): yield 1
    @property
    def items(self): yield 1
@contextlib.contextmanager
def managed(): yield
async def leaf():
    await asyncio.sleep(0)
async def job(): pass
async def top():
    await leaf()  # calls: leaf
def main():
    later = numbers()  # calls: numbers
    drain(later)  # calls: drain
    drain(make())  # calls: drain, make
    hidden = decorate(wrapped)  # calls: decorate
    for _ in range(100): drain(hidden())  # calls: drain, wrapper
    for _ in Bag(): pass  # calls: __iter__
    drain(Bag().items)  # calls: drain, items
    with managed(): pass  # calls: managed via contextlib
    asyncio.run(top())  # calls: top
main()  # calls: main
`,
    );
  });

  test("finalizers, handlers and imports are not calls by the code that they interrupt", () => {
    const source = `import gc, signal, weakref
class Base:
    def __del__(self): pass
class Thing(Base):
    def __del__(self):
        super().__del__()  # calls: __del__
def gone(reference=None): pass
def handler(*args): pass
def collected(phase, info): pass
def work():
    things.clear()
    signal.raise_signal(signal.SIGUSR1)
    gc.collect()
things = [Thing()]
reference = weakref.ref(things[0], gone)
weakref.finalize(things[0], gone)
signal.signal(signal.SIGUSR1, handler)
gc.callbacks.append(collected)
work()  # calls: work
gc.callbacks.remove(collected)
`;
    expectMarkedCalls(python, source);
    const imported = python.trace({ "main.py": "import other", "other.py": "x = 1" }).test("main.py");
    expect(imported).toMatchObject({ calls: [], lines: { "main.py": [1], "other.py": [1] } });
  });

  test("sites have columns in UTF-16, which tell the lambdas of a line apart", () => {
    const { calls } = python.script('f, g = lambda: 1, lambda: 2\n"😀é", f(), g()\n');
    const places = calls.map(({ site, callee }) => [site, "within" in callee ? callee.within : undefined]);
    if (python.minor < 11) expect(places).toEqual([[{ line: 2 }, undefined]]);
    else
      expect(places).toEqual([
        [
          { line: 2, column: 7, endLine: 2, endColumn: 10 },
          { line: 1, column: 15 },
        ],
        [
          { line: 2, column: 12, endLine: 2, endColumn: 15 },
          { line: 1, column: 26 },
        ],
      ]);
  });

  test("calls into an extension are recorded, and those into the standard library are not", () => {
    const root = folderWith({
      "fast.c": EXTENSION,
      "main.py": `import fast, io, math, zlib
def back(): pass
def main(size, flag):
    fast.apply(back, size, "text", len(size) + size[0])
    box = fast.Box()
    box.fill(size if flag else 1.5)
    math.sqrt(2), zlib.crc32(b""), io.BytesIO().read(), [].append(1), dict.fromkeys(""), str.maketrans("", "")
main([1], True)
`,
    });
    const include = "import sysconfig; print(sysconfig.get_path('include'), end='')";
    const headers = execFileSync(python.program, ["-c", include], { encoding: "utf8" });
    execFileSync("gcc", ["-shared", "-fPIC", `-I${headers}`, "fast.c", "-o", "fast.so"], { cwd: root });
    const traced = python.trace({}, { root }).test("main.py");
    const constructed = python.minor >= 12 ? ["main:5 __new__"] : [];
    expect(callsOf(traced)).toEqual(["<module>:8 main", "main:4 apply", "main:4 back", ...constructed, "main:6 fill"]);
    expect(callTo(traced, "apply").callee).toEqual({ module: "fast", owner: null, name: "apply" });
    expect(callTo(traced, "fill")).toMatchObject({ callee: { module: null, owner: "Box" } });
    expect(callTo(traced, "fill").arguments).toEqual({});
    if (python.minor < 12) return;
    expect(callTo(traced, "apply").arguments).toEqual({
      0: [{ type: "function" }],
      1: [{ type: "list", shape: "[1] of int" }],
      2: [{ type: "str", shape: "[4]" }],
    });
  });

  test("a site that was the same in many tests still shows a new target", () => {
    const source = `import pytest
def usual(): pass
def rare(): pass
@pytest.mark.parametrize("last", [usual] * 20 + [rare])
def test_each(last):
    for function in [usual] * 100 + [last]: function()
`;
    const calls = python.trace({ "test_it.py": source }, { args: PYTEST }).run.tests.map(callsOf);
    const usual = ["nobody test_each", "test_each:6 usual"];
    expect(calls).toEqual([...Array(20).fill(usual), [...usual, "test_each:6 rare"].sort()]);
  });

  test("hot code still shows each new site and target, in each test", () => {
    const source = `class A:
    def visit(self): pass
    @property
    def size(self): return 1
class B:
    def visit(self): pass
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def work():
    a = A()
    for node in [a] * 500 + [B()]: node.visit(), a.size
    a.size
    fib(15)
def test_one(): work()
def test_two(): work()
`;
    const traced = python.trace({ "test_hot.py": source }, { args: PYTEST });
    const exhaustive = python.trace({ "test_hot.py": source }, { args: PYTEST, exhaustive: true });
    for (const { id, calls, lines, limits } of exhaustive.run.tests) {
      const ends = ({ site, callee }: (typeof calls)[number]) => ({ site, callee });
      expect(traced.test(id).calls.map(ends)).toEqual(calls.map(ends));
      expect(calls).toHaveLength(python.minor >= 11 ? 9 : 8);
      expect(traced.test(id).lines).toEqual(lines);
      expect(traced.test(id).calls.at(-1)?.results).toEqual([{ type: "int" }]);
      expect(limits).toEqual([]);
      expect(traced.test(id).limits.join()).toMatch(python.minor >= 12 ? /no longer watched/ : /^$/);
    }
    expect(exhaustive.run.tests).toHaveLength(2);
  });
});
