import type { Answer } from "@dtg/agent";
import { describe, expect, test } from "vitest";
import { extensionSource } from "../../../test/support/extensions.ts";
import { asking, places } from "./support.ts";

const PYTHON = {
  "app.py": `RATE = 2
class Order:
    def __init__(self, total):
        self.total = total
    def due(self):
        return self.total
class Report:
    def __init__(self, total):
        self.total = total
    def show(self):
        return self.total
def same(value):
    return value
def double(value):
    return value * RATE
def _apply(step, value):
    return step(value)
def _merge(into, other):
    into.append(other[0])
def _swap(left, right):
    return right, left
def pack(first, second=2, *rest, key=None, **extra):
    return first
def main(price, label, flag):
    order = Order(price)
    report = Report(order.due())
    a = [price]
    b = [label]
    c = a if flag else b
    _merge(a, b)
    _merge(a, c)
    _swap(a, b)
    _swap(b, a)
    kept = same(price)
    named = same(label)
    size = 3
    pack(price, size, "x", mode=label)
    size = _apply(double, size)
    if flag:
        size = 0
    print(size, report.show())
`,
};

const C = {
  "lib.c": `struct job { int size; int (*step)(int); };
struct page { int size; };
int calls;
static int twice(int v) { return v * 2; }
static int half(int v) { return v / 2; }
static void copy(int *to, int *from, int n, int m) {
  *to = *from + n + m;
}
static int work(struct job *job, struct page *page) {
  calls = calls + 1;
  int own = job->size;
  int other = page->size;
  return job->step(own);
}
int main(int argc, char **argv) {
  struct job *job = malloc(sizeof *job);
  struct page *page = malloc(sizeof *page);
  int x = 1;
  int y = half(2);
  job->step = twice;
  job->size = argc;
  page->size = y;
  copy(&x, &y, argc, argc);
  copy(&x, &x, 4, argc);
  int done = work(job, page);
  return done;
}
`,
};

const BRIDGE = {
  "use.py": `import fast
def go(width, name, box):
    area = fast.fill(width, name=name, into=box)
    return area
def twice(box):
    fast.join(box, box)
def local(note):
    return note.strip()
def make():
    cell = fast.Cell()
    cell.front = 5
    return cell.read()
`,
  "fast.c": `#include <Python.h>
typedef struct { PyObject_HEAD PyObject *head; } Cell;
static PyObject *fill(PyObject *module, PyObject *args, PyObject *kwargs) {
  static char *names[] = {"size", "name", "into", NULL};
  int size; char *text; PyObject *target;
  PyArg_ParseTupleAndKeywords(args, kwargs, "isO", names, &size, &text, &target);
  puts(text);
  return PyLong_FromLong(size);
}
static PyObject *join(PyObject *module, PyObject *args) {
  PyObject *a, *b;
  PyArg_ParseTuple(args, "OO", &a, &b);
  return a;
}
static PyObject *cell_read(Cell *self, PyObject *unused) { return self->head; }
static PyMethodDef cell_methods[] = {{"read", (PyCFunction)cell_read, METH_NOARGS}, {NULL}};
static PyMemberDef cell_members[] = {{"front", T_OBJECT, offsetof(Cell, head), 0}, {NULL}};
static PyTypeObject CellType = {PyVarObject_HEAD_INIT(NULL, 0) .tp_name = "fast.Cell", .tp_basicsize = sizeof(Cell),
  .tp_methods = cell_methods, .tp_members = cell_members, .tp_new = PyType_GenericNew};
static PyMethodDef methods[] = {{"fill", fill, METH_VARARGS | METH_KEYWORDS}, {"join", join, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "fast", NULL, -1, methods};
PyMODINIT_FUNC PyInit_fast(void) {
  PyObject *module = PyModule_Create(&definition);
  PyModule_AddObject(module, "Cell", (PyObject *)&CellType);
  return module;
}
`,
};

/** Each item as its place, then the given details. */
const rows = ({ items }: Answer, ...details: string[]): string[] =>
  items.map((item) => [item.at, ...details.flatMap((name) => item[name] ?? [])].join(" "));

describe("indirect-call-targets", () => {
  test("gives the functions that reach the callee, and not others that would fit", async () => {
    const ask = await asking({ ...PYTHON, ...C });
    expect(rows(await ask("indirect-call-targets", { call: "app.py:17" }), "text")).toEqual(["app.py:14 app.double"]);
    expect(rows(await ask("indirect-call-targets", { call: "lib.c:13" }), "text")).toEqual(["lib.c:4 twice"]);
  });

  test("crosses the bridge, and does not take a callee from outside for none", async () => {
    const ask = await asking({ ...BRIDGE, "hook.py": "def call(hook):\n    return hook()\n" });
    expect(rows(await ask("indirect-call-targets", { call: "use.py:12" }), "text")).toEqual(["fast.c:15 cell_read"]);
    expect(await ask("indirect-call-targets", { call: "hook.py:2" })).toMatchObject({
      verdict: "unknown",
      gaps: [{ at: "hook.py:2", reason: "open-value" }],
    });
  });
});

describe("call-arguments", () => {
  test("gives constants and parameters, and no constant for what varies", async () => {
    const ask = await asking({ ...PYTHON, ...C });
    expect(rows(await ask("call-arguments", { call: "pack" }), "text", "parameter", "constant")).toEqual([
      "app.py:37 price first",
      "app.py:37 size second 3",
      'app.py:37 "x" "x"',
      "app.py:37 mode=label",
    ]);
    expect(rows(await ask("call-arguments", { call: "copy", argument: "n" }), "text", "constant")).toEqual([
      "lib.c:23 argc",
      "lib.c:24 4 4",
    ]);
  });

  test("finds an argument by the C variable that takes it", async () => {
    const ask = await asking(BRIDGE);
    expect(rows(await ask("call-arguments", { call: "fill", argument: "text" }), "text")).toEqual([
      "use.py:3 name=name",
    ]);
  });

  test.each([
    [{ call: "app.py:36" }, "app.py:36 has no call; near matches: same@app.py:34, same@app.py:35, pack@app.py:37"],
    [{ call: "pakc" }, "nothing calls 'pakc'; near matches: pack"],
    [{ call: "pack@app.py:34" }, "app.py:34 has no call of 'pack'; near matches: pack@app.py:37"],
    [{ call: "same@app.py:34", argument: 1 }, "the call has no argument '1'; pass one of: 0 (price)"],
  ])("%j says how to correct the call", async (args, message) => {
    await expect((await asking(PYTHON))("call-arguments", args)).rejects.toThrow(message);
  });
});

describe("points-to", () => {
  test("names each object by where it is made", async () => {
    const ask = await asking({ ...PYTHON, ...C });
    const either = await ask("points-to", { value: "app.main.c" });
    expect(rows(either, "text", "by")).toEqual(["app.py:27 new list [price]", "app.py:28 new list [label]"]);
    expect(either.summary).toBe("app.main.c may be 2 objects; the set is closed within the project");
    expect(rows(await ask("points-to", { value: "work.job" }), "by")).toEqual(["lib.c:16 malloc(sizeof *job)"]);
    expect(rows(await ask("points-to", { value: "work.job->step" }), "text")).toEqual(["lib.c:4 function twice"]);
  });

  test("says when the set is open", async () => {
    const ask = await asking({ ...PYTHON, "lib.py": "class Door:\n    def open(self):\n        return self\n" });
    expect(await ask("points-to", { value: "param:main.price" })).toMatchObject({ verdict: "unknown", gapCount: 1 });
    expect(await ask("points-to", { value: "Door.open.self" })).toMatchObject({
      summary: expect.stringContaining("the set is open"),
      items: [{ at: "lib.py:1", text: expect.stringContaining("any lib.Door or subclass") }],
    });
  });

  test("sees in C what Python made", async () => {
    expect(rows(await (await asking(BRIDGE))("points-to", { value: "cell_read.self" }), "text")).toContain(
      "use.py:10 new fast.Cell",
    );
  });
});

test("may-alias tells shared objects from separate ones and from unknown ones", async () => {
  const ask = await asking({ ...PYTHON, ...C, ...BRIDGE });
  const alias = (first: string, second: string) => ask("may-alias", { first, second });
  expect(await alias("app.main.a", "app.main.c")).toMatchObject({ verdict: "found", items: [{ at: "app.py:27" }] });
  expect((await alias("app.main.a", "app.main.b")).verdict).toBe("none");
  expect(await alias("param:main.price", "param:main.label")).toMatchObject({
    verdict: "unknown",
    gaps: [{ reason: "open-value" }],
  });
  expect(await alias("copy.to", "copy.from")).toMatchObject({ verdict: "found", items: [{ at: "lib.c:18" }] });
  expect((await alias("work.job", "work.page")).verdict).toBe("none");
  expect((await alias("make.cell", "cell_read.self")).verdict).toBe("found");
});

test("aliased-parameters weighs each call by itself, and not numbers", async () => {
  const ask = await asking({ ...PYTHON, ...C, ...BRIDGE });
  const aliased = (name: string) => ask("aliased-parameters", { function: name });
  expect(rows(await aliased("_merge"), "same")).toEqual(["app.py:31 into = other"]);
  expect(await aliased("_swap")).toMatchObject({ verdict: "none", items: [] });
  expect(await aliased("app.main")).toMatchObject({ verdict: "unknown", items: [] });
  expect(rows(await aliased("copy"), "same")).toEqual(["lib.c:24 to = from"]);
  expect(rows(await aliased("join"), "same")).toEqual(["use.py:6 a = b"]);
});

test("argument-flow returns to its own call alone", async () => {
  const ask = await asking({ ...PYTHON, ...C, ...BRIDGE });
  const flow = (call: string, argument: string, direction?: string) =>
    ask("argument-flow", { call, argument, direction });
  const there = await flow("same@app.py:34", "value");
  expect(places(there)).toEqual(["app.py:34", "app.py:13"]);
  expect(there.summary).toBe("price reaches 2 lines in 2 functions, and the call's result");
  expect(places(await flow("step@lib.c:13", "0", "upstream"))).toEqual([
    "lib.c:13",
    "lib.c:11",
    "lib.c:25",
    "lib.c:21",
  ]);
  expect(rows(await flow("fill", "name"), "crossing")).toEqual(["use.py:3 python→c", "fast.c:6", "fast.c:7"]);
});

describe("parameter-passing", () => {
  test("follows packs, spreads, receivers and defaults", async () => {
    const spread = "from app import pack\ndef relay(options):\n    pack(1, 2, **options)\n";
    const ask = await asking({ ...PYTHON, ...C, "relay.py": spread });
    const passing = async (call: string) => (await ask("parameter-passing", { call })).items.map(({ text }) => text);
    expect(await passing("app.py:37")).toEqual([
      "price → first",
      "size → second",
      '"x" → rest[0]',
      'mode=label → extra["mode"]',
      "its default → key",
    ]);
    expect(await passing("relay.py:3")).toEqual(["1 → first", "2 → second", "**options → key, extra[*]"]);
    expect(await passing("due")).toEqual(["the receiver → self"]);
    expect(await passing("Order")).toEqual(["price → total", "the new object → self"]);
    expect(await passing("lib.c:24")).toEqual(["&x → to", "&x → from", "4 → n", "argc → m"]);
  });

  test("gives each argument its own C variable", async () => {
    const answer = await (await asking(BRIDGE))("parameter-passing", { call: "fast.fill" });
    expect(rows(answer, "text", "into")).toEqual([
      "use.py:3 width → args[0] size",
      'use.py:3 name=name → kwargs["name"] text',
      'use.py:3 into=box → kwargs["into"] target',
    ]);
  });
});

test("return-flow goes out to the callers, or back to the parameters that count", async () => {
  const ask = await asking({ ...PYTHON, ...C, ...BRIDGE });
  const flow = (name: string, direction?: string) => ask("return-flow", { function: name, direction });
  expect(places(await flow("double"))).toEqual(["app.py:17", "app.py:38", "app.py:41"]);
  expect((await flow("pack", "upstream")).summary).toMatch(/parameters seen to reach it: first$/);
  expect(places(await flow("twice@lib.c"))).toEqual(["lib.c:13", "lib.c:25", "lib.c:26"]);
  expect((await flow("work", "upstream")).summary).toMatch(/parameters seen to reach it: job$/);
  expect(rows(await flow("fill"), "crossing")).toEqual(["use.py:3 c→python", "use.py:4"]);
  expect((await flow("go", "upstream")).summary).toMatch(/parameters seen to reach it: width$/);
});

test("a search that spends its budget says so", async () => {
  const answer = await (await asking(PYTHON))("return-flow", { function: "double", budget: 2 });
  expect(answer).toMatchObject({ summary: expect.stringContaining("at least"), gaps: [{ reason: "search-budget" }] });
});

test("definitions-uses gives each use only the definitions that reach it", async () => {
  const ask = await asking({ ...PYTHON, ...C });
  const chains = async (value: string) => rows(await ask("definitions-uses", { value }), "is", "from");
  expect(await chains("main.size")).toEqual([
    "app.py:36 definition",
    "app.py:37 use 36",
    "app.py:38 use 36",
    "app.py:38 definition",
    "app.py:40 definition",
    "app.py:41 use 38 40",
  ]);
  expect(await chains("size@app.py:41")).toEqual([
    "app.py:38 definition",
    "app.py:40 definition",
    "app.py:41 use 38 40",
  ]);
  expect(await chains("main.flag")).toEqual(["app.py:24 parameter", "app.py:29 use 24", "app.py:39 use 24"]);
  expect(await chains("RATE")).toEqual(["app.py:1 definition", "app.py:15 use 1"]);
  expect(await chains("work.own")).toEqual(["lib.c:11 definition", "lib.c:13 use 11"]);
  expect(await chains("calls")).toEqual(["lib.c:3 definition", "lib.c:10 use 3 10", "lib.c:10 definition"]);
});

test("definitions-uses does not take the read of a captured variable for a definition", async () => {
  const ask = await asking({
    "cell.py": "def count(n):\n    print(n)\n    get = lambda: n\n    n = 0\n    return n, get\n",
  });
  const chains = rows(await ask("definitions-uses", { value: "count.n" }), "is", "from");
  expect(chains).toEqual([
    "cell.py:1 parameter",
    "cell.py:2 use 1",
    "cell.py:3 use 1",
    "cell.py:4 definition",
    "cell.py:5 use 4",
  ]);
  expect((await ask("loads-stores", { function: "count" })).items).toEqual([]);
  await expect(ask("definitions-uses", { value: "count.n[0]" })).rejects.toThrow(
    "pass the variable, or ask field-flow",
  );
});

test("loads-stores lists memory, and not plain variables", async () => {
  const ask = await asking({ ...PYTHON, ...C });
  const accesses = async (name: string, only?: string) =>
    rows(await ask("loads-stores", { function: name, only }), "is", "text", "by");
  expect(await accesses("Order.__init__")).toEqual(["app.py:4 store self.total"]);
  expect(await accesses("_merge")).toEqual(["app.py:19 load other[0]", "app.py:19 store into into.append(other[0])"]);
  expect(await accesses("double")).toEqual(["app.py:15 load app.RATE"]);
  expect(await accesses("same")).toEqual([]);
  expect(await accesses("work", "load")).toEqual([
    "lib.c:10 load calls",
    "lib.c:11 load job->size",
    "lib.c:12 load page->size",
    "lib.c:13 load job->step",
  ]);
  expect(await accesses("work", "store")).toEqual(["lib.c:10 store calls"]);
});

test("loads-stores takes no mention of a variable for a load because its address is taken", async () => {
  const source = `void fill(int *out) { *out = 1; }
int twice(int *other) {
  int n;
  fill(&n);
  return n + n + *other;
}
`;
  const answer = await (await asking({ "a.c": source }))("loads-stores", { function: "twice" });
  expect(rows(answer, "is", "text", "by")).toEqual(["a.c:4 store n fill(&n)", "a.c:5 load *other"]);
});

describe("field-flow", () => {
  test("keeps apart the fields of one name, even where one is copied to the other", async () => {
    const ask = await asking({ ...PYTHON, ...C });
    const flow = async (field: string) => rows(await ask("field-flow", { field }), "is", "from");
    expect(await flow("Order.total")).toEqual(["app.py:4 write", "app.py:6 read line 4"]);
    expect(await flow("job->size")).toEqual(["lib.c:21 write", "lib.c:11 read line 21"]);
    await expect(flow("Order.totl")).rejects.toThrow("app.Order has no field 'totl'; it has total");
    await expect(flow("total")).rejects.toThrow("write it as CLASS.FIELD");
  });

  test("does not join a read to a write that is overwritten, and admits receivers of unknown class", async () => {
    const source = `class _Box:
    pass
def run(stranger):
    box = _Box()
    box.item = 1
    box.item = 2
    return box.item, stranger.item
`;
    const answer = await (await asking({ "box.py": source }))("field-flow", { field: "_Box.item" });
    expect(rows(answer, "is", "from")).toEqual(["box.py:5 write", "box.py:6 write", "box.py:7 read line 6"]);
    expect(answer.gaps).toMatchObject([{ at: "box.py:7", reason: "unknown-receiver" }]);
  });

  test("finds a class's own member, a field behind another, and one that a dataclass fills", async () => {
    const source = `from dataclasses import dataclass
class Inner:
    level = 0
@dataclass
class Outer:
    inner: Inner
def run(level):
    outer = Outer(Inner())
    outer.inner.level = level
    return outer
def read(outer: Outer):
    return outer.inner.level
`;
    const ask = await asking({ "deep.py": source });
    const flow = async (field: string) => rows(await ask("field-flow", { field }), "is", "from");
    expect(await flow("Inner.level")).toEqual(["deep.py:3 write", "deep.py:9 write", "deep.py:12 read line 3 line 9"]);
    expect(await flow("Outer.inner")).toEqual(["deep.py:8 write", "deep.py:9 read line 8", "deep.py:12 read line 8"]);
  });

  test("goes from a write in Python to a read in C", async () => {
    const answer = await (await asking(BRIDGE))("field-flow", { field: "fast.Cell.front" });
    expect(rows(answer, "is", "from")).toEqual(["use.py:11 write", "fast.c:15 read use.py:11"]);
  });
});

test("source-to-sink matches returns to calls, fields to objects and arguments to C variables", async () => {
  const ask = await asking({ ...PYTHON, ...C, ...BRIDGE, "guess.py": "import lost\ndef f(a):\n    b = lost.g(a)\n" });
  const flow = (from: string, to: string, guesses?: boolean) => ask("source-to-sink", { from, to, guesses });
  expect(places(await flow("param:main.price", "main.kept"))).toEqual(["app.py:34", "app.py:13", "app.py:34"]);
  expect((await flow("param:main.price", "main.named")).verdict).toBe("none");
  expect((await flow("param:main.argc", "work.own")).verdict).toBe("found");
  expect((await flow("param:main.argc", "work.other")).verdict).toBe("none");
  expect((await flow("param:go.width", "go.area")).summary).toMatch(/steps, crossing python→c, c→python$/);
  expect((await flow("param:go.name", "go.area")).verdict).toBe("none");
  expect((await flow("param:f.a", "f.b")).summary).toBe("param:f.a reaches f.b in 1 step, 1 of them guessed");
  expect((await flow("param:f.a", "f.b", false)).items).toEqual([]);
});

describe("language-crossings", () => {
  test("gives the crossings of that value alone", async () => {
    const ask = await asking(BRIDGE);
    const crossings = async (value: string, direction?: string) =>
      rows(await ask("language-crossings", { value, direction }), "crossing", "callee");
    expect(await crossings("param:go.width")).toEqual(["use.py:3 python→c fill", "use.py:3 c→python fill"]);
    expect(await crossings("param:go.name")).toEqual(["use.py:3 python→c fill"]);
    expect(await crossings("fill.text", "upstream")).toEqual(["use.py:3 python→c fill"]);
    expect(await ask("language-crossings", { value: "param:local.note" })).toMatchObject({ verdict: "none" });
  });

  test("does not take an extension that cannot be read for no crossing", async () => {
    const ask = await asking({
      "use.py": "import slow\ndef go(x):\n    return slow.run(x)\n",
      "slow.pyx": "def run(x):\n    return x\n",
      "other.c": extensionSource("other"),
    });
    expect(await ask("language-crossings", { value: "param:go.x" })).toMatchObject({ verdict: "unknown", items: [] });
  });
});
