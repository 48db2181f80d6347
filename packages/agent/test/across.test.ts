import type { Answer } from "@dtg/agent";
import { describe, expect, test } from "vitest";
import { extensionSource } from "../../../test/support/extensions.ts";
import { readStacks } from "../src/capabilities/across/traceback-text.ts";
import { asking, places } from "./support.ts";

const SHOP = {
  "shop/price.py": `def unit(total, count, label):
    """The price of one."""
    if total is None:
        raise ValueError(label)
    each = total / count
    return round(each)

def bill(items, total):
    count = len(items) - 1
    note = "unrelated"
    return unit(total, count, note)

def sample():
    two = 2
    return unit(4, two, "")
`,
  "tests/test_price.py":
    "from shop.price import bill\ndef test_bill():\n    bill([1], 3)\ndef test_other():\n    pass\n",
};
const COPY = {
  "src/copy.c": `int copies;
static int put(char *out, int at, int tag) {
  out[at] = 1;
  copies = copies + 1;
  return at;
}
int fill(char *out, int size) {
  int last = size + 1;
  int tag = 7;
  int done = put(out, last, tag);
  return done;
}
`,
};
const BRIDGED = {
  "fast.c": extensionSource("fast"),
  "app.py": `import fast
def scale(width):
    size = width * 2
    if size > 0:
        fast.run(size)
`,
};

const section = ({ items }: Answer, is: string) => items.filter((item) => item.is === is);
const placesOf = (answer: Answer, is: string): string[] => places({ items: section(answer, is) });

test("location-ids gives ids that are selectors, of that line alone", async () => {
  const ask = await asking({ ...SHOP, ...COPY });
  const python = await ask("location-ids", { at: "price.py:5" });
  expect(section(python, "function")).toMatchObject([{ text: "shop/price.py::unit" }]);
  expect(section(python, "parameter").map(({ text }) => text.replace(/#.*/, ""))).toEqual([
    "shop/price.py::unit::total",
    "shop/price.py::unit::count",
  ]);
  const c = await ask("location-ids", { at: "copy.c:8" });
  const [[size], [last]] = [section(c, "parameter"), section(c, "local")];
  expect([size.text, last.text]).toEqual([
    expect.stringContaining("fill::size#"),
    expect.stringContaining("fill::last#"),
  ]);
  expect(section(c, "block")).toMatchObject([{ text: "src/copy.c::fill#b0" }]);
  expect((await ask("source-to-sink", { from: size.text, to: last.text })).verdict).toBe("found");
});

test("evidence-bundle has a function's parameters, exits, writes, callers and tests", async () => {
  const ask = await asking({ ...SHOP, ...COPY, ...BRIDGED });
  const unit = await ask("evidence-bundle", { function: "unit" });
  expect(section(unit, "parameter").map(({ reachesResult }) => reachesResult)).toEqual([true, true, undefined]);
  expect(section(unit, "raise")).toMatchObject([{ at: "shop/price.py:4", when: "total is None" }]);
  expect(placesOf(unit, "caller")).toEqual(["shop/price.py:11", "shop/price.py:15"]);
  expect(section(unit, "test")).toMatchObject([{ text: expect.stringContaining("test_bill") }]);
  expect(placesOf(await ask("evidence-bundle", { function: "put" }), "write")).toEqual([
    "src/copy.c:3",
    "src/copy.c:4",
  ]);
  const run = await ask("evidence-bundle", { function: "run" });
  expect(run.items[0]).toMatchObject({ boundAs: ["fast.run"] });
  expect(section(run, "caller")).toMatchObject([{ at: "app.py:5", crossing: "python→c" }]);
});

test("repair-context has what a line takes and what hangs on it", async () => {
  const ask = await asking({ ...SHOP, ...COPY, ...BRIDGED });
  const python = await ask("repair-context", { at: "price.py:5" });
  expect(section(python, "input").map(({ state }) => state)).toEqual(["unit.total", "unit.count"]);
  expect(placesOf(python, "condition")).toEqual(["shop/price.py:3"]);
  expect(placesOf(python, "dependant")).toEqual(["shop/price.py:6"]);
  expect(placesOf(python, "test")).toEqual(["tests/test_price.py:3"]);
  const c = await ask("repair-context", { at: "copy.c:8" });
  expect([placesOf(c, "input"), placesOf(c, "dependant")]).toEqual([["src/copy.c:7"], ["src/copy.c:10"]]);
  expect(section(await ask("repair-context", { at: "app.py:3" }), "dependant")).toContainEqual(
    expect.objectContaining({ state: "run.args", crossing: "python→c" }),
  );
});

describe("traceback-suspects", () => {
  const TRACE = String.raw`Traceback (most recent call last):
  File "/usr/lib/python3.12/price.py", line 2, in main
    go()
  File "C:\ci\shop\price.py", line 11, in bill
    return unit(total, count, note)
  File "C:\ci\shop\price.py", line 5, in unit
    each = total / count
           ~~~~~~^~~~~~~
ZeroDivisionError: division by zero`;

  test("ranks the data of the failing line, from the traced caller alone", async () => {
    const answer = await (await asking(SHOP))("traceback-suspects", { traceback: TRACE });
    expect(places(answer).slice(0, 3)).toEqual(["shop/price.py:5", "shop/price.py:11", "shop/price.py:9"]);
    for (const line of [10, 14, 15]) expect(places(answer)).not.toContain(`shop/price.py:${line}`);
    expect(answer.scope).toContain("2 of 3 frames");
  });

  test("finds a line that has moved, and says when no frame is the project's", async () => {
    const ask = await asking(SHOP);
    const moved = await ask("traceback-suspects", { traceback: TRACE.replace("line 5", "line 40") });
    expect(moved.items[0]).toMatchObject({ at: "shop/price.py:5", movedFrom: 40 });
    const internal = TRACE.replace("line 5", "line 4").replace(/^/gm, "INTERNALERROR> ");
    const notebook = "/ci/shop/price.py in unit(total, count, note)\n----> 4     each = total / count";
    const renamed = notebook.replace("price.py", "old.py");
    for (const traceback of [internal, notebook, renamed])
      expect((await ask("traceback-suspects", { traceback })).items[0]).toMatchObject({
        at: "shop/price.py:5",
        movedFrom: 4,
      });
    const foreign = await ask("traceback-suspects", { traceback: 'File "/lib/other/price.py", line 5, in unit' });
    expect(foreign).toMatchObject({ summary: expect.stringContaining("none of its frames"), items: [] });
    for (const other of [renamed.replace("shop", "other"), renamed.replace("total / count", "0")])
      expect((await ask("traceback-suspects", { traceback: other })).items).toEqual([]);
    await expect(ask("traceback-suspects", { traceback: "it crashed" })).rejects.toThrow("pass the trace as printed");
  });

  test("reads a C backtrace, and follows its data into Python", async () => {
    const ask = await asking({ ...COPY, ...BRIDGED });
    const traceback = "#0 0x55 in put /build/src/copy.c:3:11\n#1 0x56 in fill /build/src/copy.c:10:14";
    expect(places(await ask("traceback-suspects", { traceback }))).toEqual([
      "src/copy.c:3",
      "src/copy.c:10",
      "src/copy.c:8",
    ]);
    const bridged = await ask("traceback-suspects", { traceback: "#0  run (module=0x1, args=0x2) at ../fast.c:4" });
    expect(bridged.items).toContainEqual(expect.objectContaining({ at: "app.py:3", feeds: "scale.size" }));
  });

  test.each([
    [
      "a chain",
      'Traceback (most recent call last):\n  File "a.py", line 1, in f\nKeyError\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File "b.py", line 2, in g\n  File "a.py", line 3, in f\n',
      [["a.py:1"], ["a.py:3", "b.py:2"]],
    ],
    [
      "pytest, long",
      "____ test_x ____\n>   f()\n\nt/b.py:2: \n_ _ _ _\n>   1 / 0\nE   ZeroDivisionError\n\na.py:3: ZeroDivisionError",
      [["a.py:3", "t/b.py:2"]],
    ],
    [
      "pytest, short and coloured",
      "\x1b[31mt/b.py\x1b[0m:2: in test_x\n    f()\na.py:3: in f\n    1 / 0",
      [["a.py:3", "t/b.py:2"]],
    ],
    [
      "pytest, a line for each failure",
      "E   KeyError: 'x'\n/s/a.py:3: KeyError: 'x'\n/s/b.py:2: assert 1 == 2\n  /s/c.py:9: DeprecationWarning: old",
      [["/s/a.py:3"], ["/s/b.py:2"]],
    ],
    [
      "IPython",
      "KeyError    Traceback (most recent call last)\nFile ~/my code/b.py:2, in B.g(self, x)\n      1 def g():\n----> 2     f()\n\n~/a.py in f(x)\n      2 y = 1\n   (...)\n----> 3 x[y]\n      4 return",
      [["~/a.py:3", "~/my code/b.py:2"]],
    ],
    [
      "faulthandler",
      'Current thread 0x7f (most recent call first):\n  File "a.py", line 3 in f\n  File "b.py", line 2 in g',
      [["a.py:3", "b.py:2"]],
    ],
    [
      "gdb",
      '#0  0x00007f in raise () from /lib/libc.so.6\n#1  0x000055 in f (s=0x1 "at x.c:9",\n    n=2) at a.c:3\n3\t  abort();\n#2  main () at b.c:2',
      [["a.c:3", "b.c:2"]],
    ],
    [
      "a sanitiser",
      "READ of size 1\n    #0 0x4f in f /s/a.c:3:9\n    #1 0x7f in start (/lib/libc.so.6+0x21)\nfreed by thread T0 here:\n    #0 0x49 in free (/s/a.out+0x49)\n    #1 0x4e in g /s/b.c:2",
      [["/s/a.c:3"], ["/s/b.c:2"]],
    ],
    [
      "lldb",
      "  * frame #0: 0x01 a.out`f(n=2) at a.c:3:5\n    frame #1: 0x02 a.out`main at b.c:2:3",
      [["a.c:3", "b.c:2"]],
    ],
    ["valgrind", "==1==    at 0x10A: f (a.c:3)\n==1==    by 0x10B: main (b.c:2)", [["a.c:3", "b.c:2"]]],
  ])("reads %s", (_, text, stacks) => {
    expect(readStacks(text).map((stack) => stack.map(({ path, line }) => `${path}:${line}`))).toEqual(stacks);
  });
});

describe("check-before-use", () => {
  const verdicts = ({ items }: Answer) => items.map(({ at, checkedAt }) => `${at} ${checkedAt ?? "unchecked"}`);

  test.each([
    ["a guard", "if x:\n        x.go()\n    x.stop()", ["a.py:4 unchecked", "a.py:3 a.py:2"]],
    ["an early exit", "if x is None or y:\n        return\n    x.go()", ["a.py:4 a.py:2"]],
    ["an exit that needs more", "if x is None and y:\n        return\n    x.go()", ["a.py:4 unchecked"]],
    ["a test of another value", "if y:\n        x.go()", ["a.py:3 unchecked"]],
    ["a test that comes too late", "x.go()\n    if x is None:\n        return", ["a.py:2 unchecked"]],
    ["a test of one field", "if x.ready:\n        pass", ["a.py:2 unchecked"]],
    ["a default", "if x is None:\n        x = y\n    x.go()", ["a.py:4 a.py:2"]],
    ["another name and a flag", "z = x\n    ok = z is not None\n    if ok:\n        x.go()", ["a.py:5 a.py:4"]],
    ["an assert", "assert x is not None\n    x.go()", ["a.py:3 a.py:2"]],
    ["a short circuit", "y = x and x.size", ["a.py:2 a.py:2"]],
    ["a store into it", "x.size = 1", ["a.py:2 unchecked"]],
    ["a store at it", "if x < 4:\n        y[x] = 1\n    x = 2\n    y[x] = 1", ["a.py:3 a.py:2"]],
  ])("with %s", async (_, body, expected) => {
    const ask = await asking({ "a.py": `def f(x, y):\n    ${body}\n` });
    expect(verdicts(await ask("check-before-use", { value: "param:f.x" }))).toEqual(expected);
  });

  test("does not rely on the callers if there are more than it looks at", async () => {
    const careful = Array.from({ length: 320 }, (_, at) => `def g${at}(x):\n    if x:\n        _use(x)\n`).join("");
    const ask = await asking({ "a.py": `def _use(x):\n    x.go()\n${careful}def rash(x):\n    _use(x)\n` });
    const answer = await ask("check-before-use", { value: "param:_use.x" });
    expect(verdicts(answer)).toEqual(["a.py:2 unchecked"]);
    expect(answer.gaps).toMatchObject([{ reason: "view-limit" }]);
  });

  test("takes each mention of a field for the same value", async () => {
    const ask = await asking({
      "a.py": "def f(job):\n    if job.log:\n        job.log.write()\n    job.log.close()\n",
    });
    expect(verdicts(await ask("check-before-use", { value: "f.job.log" }))).toEqual([
      "a.py:4 unchecked",
      "a.py:3 a.py:2",
    ]);
  });

  test("looks at results and at every caller in C", async () => {
    const ask = await asking({
      "a.c": `#include <stdlib.h>
static void safe(int *p) { *p = 1; }
static void risky(int *q) { *q = 1; }
static void middle(int *m) { safe(m); }
void one(void) {
  int *a = malloc(4);
  if (!a) return;
  middle(a); risky(a);
}
void two(void) {
  int *b = malloc(4);
  risky(b);
}
`,
    });
    expect(verdicts(await ask("check-before-use", { value: "ret:malloc" }))).toEqual([
      "a.c:12 unchecked",
      "a.c:8 a.c:7",
    ]);
    expect(await ask("check-before-use", { value: "param:safe.p" })).toMatchObject({
      verdict: "none",
      items: [{ checkedAt: ["a.c:7"], inCallers: true }],
    });
    expect(await ask("check-before-use", { value: "param:risky.q" })).toMatchObject({
      verdict: "found",
      items: [{ uncheckedCallers: ["a.c:12"], someCallersCheck: ["a.c:7"] }],
    });
  });

  test("follows a value into the field or element that keeps it", async () => {
    const ask = await asking({
      "a.c": `#include <stdlib.h>
struct pair { char *left, *right; };
void make(struct pair *p, char **out) {
  p->left = malloc(4);
  p->right = malloc(4);
  *out = malloc(4);
  if (!p->left || !*out) return;
  fill(p->left);
  fill(p->right);
  fill(*out);
}
void maybe(struct pair *p, int wanted) {
  char *name = NULL;
  if (wanted) {
    p->left = malloc(4);
    if (!p->left) return;
    name = p->left;
  }
  fill(name);
}
`,
    });
    expect(verdicts(await ask("check-before-use", { value: "ret:malloc" }))).toEqual([
      "a.c:9 unchecked",
      "a.c:8 a.c:7",
      "a.c:10 a.c:7",
      "a.c:19 a.c:16",
    ]);
  });

  test("counts a test in Python for a use in C", async () => {
    const question = { value: "run.size@fast.c:4" };
    expect(verdicts(await (await asking(BRIDGED))("check-before-use", question))).toEqual([
      "fast.c:3 app.py:4",
      "fast.c:4 app.py:4",
    ]);
    const careless = await asking({ ...BRIDGED, "more.py": "import fast\ndef go(n):\n    fast.run(n)\n" });
    expect((await careless("check-before-use", question)).items).toContainEqual(
      expect.objectContaining({ at: "fast.c:4", uncheckedCallers: ["more.py:3"] }),
    );
  });
});

test("unsanitised-flow finds the way round a sanitiser, and tells a clean path from none", async () => {
  const ask = await asking({
    "fast.c": extensionSource("fast"),
    "app.py": `import fast
def clamp(n): return min(n, 9)
def idle(n): return n
def handle(safe, leaky, apart, trusted):
    size = clamp(leaky)
    if trusted:
        size = leaky
    fast.run(size + clamp(safe))
`,
    "shell.c": `#include <string.h>
static void quote(char *out, const char *in) { strcpy(out, in); }
void launch(const char *name, const char *raw) {
  char clean[64];
  quote(clean, name);
  execute(clean, raw);
}
`,
  });
  const flow = (from: string, to: string, sanitisers: string) =>
    ask("unsanitised-flow", { from: `param:${from}`, to, sanitisers });
  const leaky = await flow("handle.leaky", "arg:keep_run", "clamp");
  expect(leaky.verdict).toBe("found");
  expect(places(leaky)).toContain("app.py:7");
  expect(places(leaky)).not.toContain("app.py:5");
  expect(await flow("handle.safe", "arg:keep_run", "clamp")).toMatchObject({
    verdict: "none",
    summary: expect.stringContaining("is sanitised"),
  });
  expect((await flow("handle.apart", "arg:keep_run", "clamp")).summary).toContain("at all");
  expect(await flow("handle.safe", "arg:keep_run", "idle")).toMatchObject({
    verdict: "found",
    scope: expect.stringContaining("nothing calls idle"),
  });
  expect((await flow("launch.name", "arg:execute", "quote")).verdict).toBe("none");
  expect((await flow("launch.raw", "arg:execute", "quote")).verdict).toBe("found");
  await expect(flow("launch.raw", "arg:execute", "qoute")).rejects.toThrow("matches nothing");
});

describe("api-usage", () => {
  const times = (count: number, line: (at: number) => string): string =>
    Array.from({ length: count }, (_, at) => line(at)).join("");

  test("points out the C call whose result is not checked", async () => {
    const checked = times(3, (at) => `void f${at}(int n) { char *p = malloc(n); if (!p) return; *p = 0; }\n`);
    const ask = await asking({
      "a.c": `#include <stdlib.h>\n${checked}void g(int n) { char *p = malloc(n); if (n) *p = 0; }\n`,
    });
    expect((await ask("api-usage", { function: "malloc" })).items).toMatchObject([
      { at: "a.c:2", shape: "(_)", result: "checked", calls: 3 },
      { at: "a.c:5", result: "used", odd: ["3 of 4 check the result"] },
    ]);
  });

  test("tells what becomes of a result", async () => {
    const body =
      "if get(1):\n        pass\n    if get(2).ok:\n        pass\n    box.item = get(3)\n    get(4)\n    return get(5)";
    const ask = await asking({ "a.py": `def f(box):\n    ${body}\n` });
    const { items } = await ask("api-usage", { function: "get" });
    expect(items.map(({ result }) => result)).toEqual(["checked", "used", "stored", "ignored", "returned"]);
  });

  test("points out the Python call that lacks a keyword, and nothing without a habit", async () => {
    const usual = times(3, () => "    get(url, timeout=3)\n");
    const ask = await asking({
      ...BRIDGED,
      "a.py": `def get(url, timeout=None): pass\ndef f(url):\n${usual}    get(url)\n`,
    });
    expect((await ask("api-usage", { function: "get" })).items).toMatchObject([
      { shape: "(_, timeout=number)", result: "ignored", calls: 3 },
      { at: "a.py:6", odd: expect.arrayContaining(["3 of 4 pass timeout="]) },
    ]);
    expect(await ask("api-usage", { function: "run" })).toMatchObject({
      summary: expect.stringContaining("0 odd"),
      items: [{ at: "app.py:5", calls: 1 }],
    });
  });
});
