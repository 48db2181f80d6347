import type { Answer } from "@dtg/agent";
import { describe, expect, test } from "vitest";
import { asking, places } from "./support.ts";

const APP = {
  "app/__init__.py": "",
  "app/core.py": `import json
import fast
from app.util import tidy as clean

def serve(request):
    return _handle(clean(request))

def _handle(request):
    return fast.run(request)

def direct(request):
    _handle(request)
    _handle(json.loads(request))
    return serve(request)

def _again(value):
    return fast.bounce(_again, value)

def main():
    serve("x")

main()
`,
  "app/util.py": `def tidy(text):
    return sorted([text], key=_weight)

def _weight(text):
    return 1

def depth(tree):
    if tree:
        return 1 + depth(tree[0])
    return 0

def even(n):
    return n == 0 or odd(n - 1)

def odd(n):
    return n != 0 and even(n - 1)

class Base:
    def close(self): pass

class File(Base):
    def close(self):
        super().close()

def _unused():
    def inner():
        return _weight("")
    return 0
`,
  "tests/test_core.py": `from app.core import serve
from app.util import depth

def test_serve():
    serve("y")

def test_depth():
    depth([])
`,
  "fast.c": `#include <Python.h>
static int power(int n) {
  if (n > 1) return 2 * power(n - 1);
  return 1;
}
static int spare(int n) { return n; }
static PyObject *fast_run(PyObject *module, PyObject *args) {
  int size; PyArg_ParseTuple(args, "i", &size);
  return PyLong_FromLong(power(size));
}
static PyObject *fast_bounce(PyObject *module, PyObject *args) {
  PyObject *callable, *value; PyArg_ParseTuple(args, "OO", &callable, &value);
  return PyObject_CallOneArg(callable, value);
}
static PyMethodDef methods[] = {{"run", fast_run, METH_VARARGS}, {"bounce", fast_bounce, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "fast", NULL, -1, methods};
PyMODINIT_FUNC PyInit_fast(void) { return PyModule_Create(&definition); }
`,
};

const VAGUE = {
  "vague.py": `class Pump:
    def drain(self):
        flush()

def flush(): pass

def guess(thing):
    thing.drain()

def blind(code):
    eval(code)
`,
};

const LIBRARY = {
  "list.c": `#define local static
int ping(int n);
local int pong(int n) { return n ? ping(n - 1) : 0; }
int ping(int n) { return pong(n); }
static int hidden(int n) { return ping(n); }
int list_size(int n) { int (*step)(int) = hidden; return step(n); }
`,
};

const texts = ({ items }: Answer): string[] => items.map(({ text }) => text);

describe("resolve-function", () => {
  test("follows an alias, a binding and a pointer", async () => {
    const ask = await asking(APP);
    expect(texts(await ask("resolve-function", { name: "clean" }))).toEqual(["app.util.tidy"]);
    expect((await ask("resolve-function", { name: "fast.run" })).items).toEqual([
      { at: "fast.c:7", text: "fast_run", as: ["fast.run"] },
    ]);
    expect((await ask("resolve-function", { name: "loads" })).items).toEqual([
      { at: "app/core.py:13", text: "json.loads", noSource: true },
    ]);
    expect(texts(await (await asking(LIBRARY))("resolve-function", { name: "step", at: "list.c:6" }))).toEqual([
      "hidden",
    ]);
  });

  test("at a call leaves out the other functions of that name", async () => {
    const ask = await asking(APP);
    expect(texts(await ask("resolve-function", { name: "close" }))).toEqual([
      "app.util.Base.close",
      "app.util.File.close",
    ]);
    expect(texts(await ask("resolve-function", { name: "close", at: "util.py:23" }))).toEqual(["app.util.Base.close"]);
    await expect(ask("resolve-function", { name: "sreve" })).rejects.toThrow("near matches: app.core.serve");
  });
});

describe("callers-callees", () => {
  test("gives one hop each way, across the bridge", async () => {
    const answer = await (await asking(APP))("callers-callees", { function: "_handle" });
    expect(answer.summary).toBe("app.core._handle has 2 callers and 1 callee");
    expect(answer.items).toEqual([
      { at: "app/core.py:6", text: "return _handle(clean(request))", in: "app.core.serve" },
      { at: "app/core.py:12", text: "_handle(request)", in: "app.core.direct", alsoLines: ["13"] },
      { at: "app/core.py:9", text: "return fast.run(request)", calls: "fast_run", crossing: "python→c" },
    ]);
  });

  test("marks a guess, and gives what it could not resolve as a gap", async () => {
    const ask = await asking(VAGUE);
    expect((await ask("callers-callees", { function: "drain", direction: "callers" })).items).toMatchObject([
      { in: "vague.guess", guessed: true },
    ]);
    expect(await ask("callers-callees", { function: "blind" })).toMatchObject({ gaps: [{ at: "vague.py:11" }] });
  });
});

describe("call-chain", () => {
  test("gives the shortest first, from Python into C", async () => {
    const { items, summary } = await (await asking(APP))("call-chain", { from: "direct", to: "power" });
    expect(summary).toBe("app.core.direct reaches power in 3 calls; the 2 shortest chains follow");
    expect(items.map(({ chain, calls }) => `${chain} ${calls}`)).toEqual([
      "1 app.core._handle",
      "1 fast_run",
      "1 power",
      "2 app.core.serve",
      "2 app.core._handle",
      "2 fast_run",
      "2 power",
    ]);
  });

  test("does not run backwards, and prefers a longer chain to a guess", async () => {
    expect(await (await asking(APP))("call-chain", { from: "power", to: "fast_run" })).toMatchObject({
      verdict: "none",
      items: [],
    });
    const both = `${VAGUE["vague.py"]}\ndef both(thing):\n    thing.drain()\n    slow()\n\ndef slow():\n    Pump().drain()\n`;
    const { items } = await (await asking({ "vague.py": both }))("call-chain", { from: "both", to: "flush" });
    expect(items.map(({ calls }) => calls)).toEqual(["vague.slow", "vague.Pump.drain", "vague.flush"]);
  });
});

describe("reachability", () => {
  test("lists all that a function leads to, callbacks too", async () => {
    const { items } = await (await asking(APP))("reachability", { from: "core.serve" });
    expect(items.map(({ text, depth }) => `${depth} ${text}`)).toEqual([
      "1 app.core._handle",
      "1 app.util.tidy",
      "2 fast_run",
      "2 app.util._weight",
      "3 power",
    ]);
  });

  test.each([
    [{ from: "guess", to: "flush" }, "found", "vague.guess reaches vague.flush in 2 calls, 1 of them guessed"],
    [
      { from: "guess", to: "flush", guessed: false },
      "unknown",
      "vague.guess reaches vague.flush only by a guessed call",
    ],
    [{ from: "blind", to: "flush" }, "unknown", "vague.blind was not seen to reach vague.flush"],
    [{ from: "drain", to: "guess" }, "none", "vague.Pump.drain does not reach vague.guess"],
  ])("%j is %s", async (args, verdict, summary) => {
    expect(await (await asking(VAGUE))("reachability", args)).toMatchObject({ verdict, summary });
  });
});

test("self-recursion gives the calls with their conditions, but no call of super and no longer cycle", async () => {
  const ask = await asking(APP);
  expect((await ask("self-recursion")).items).toEqual([
    { at: "app/util.py:9", text: "return 1 + depth(tree[0])", in: "app.util.depth", when: ["tree"] },
    { at: "fast.c:3", text: "if (n > 1) return 2 * power(n - 1);", in: "power", when: ["n > 1"] },
  ]);
  expect((await ask("self-recursion", { function: "File.close" })).verdict).toBe("none");
  expect((await (await asking(VAGUE))("self-recursion", { function: "blind" })).verdict).toBe("unknown");
});

test("mutual-recursion gives cycles in each language and through both, but no call of itself", async () => {
  const ask = await asking(APP);
  expect(texts(await ask("mutual-recursion"))).toEqual(["app.core._again, fast_bounce", "app.util.even, app.util.odd"]);
  const { items } = await ask("mutual-recursion", { function: "_again" });
  expect(items.map(({ crossing }) => crossing)).toEqual(["python→c", "c→python"]);
  expect((await ask("mutual-recursion", { function: "power" })).verdict).toBe("none");
  expect(places(await (await asking(LIBRARY))("mutual-recursion", { function: "ping" }))).toEqual([
    "list.c:4",
    "list.c:3",
  ]);
});

test("fan-in-out counts functions, not calls or guesses", async () => {
  const ask = await asking(APP);
  expect((await ask("fan-in-out", { function: "_handle" })).items).toMatchObject([{ in: 2, out: 1 }]);
  expect((await ask("fan-in-out", { function: "fast_run" })).items).toMatchObject([{ in: 1, out: 1 }]);
  expect((await ask("fan-in-out", { limit: 1 })).items).toEqual([
    { at: "app/core.py:5", text: "app.core.serve", in: 3, out: 2 },
  ]);
  expect((await (await asking(VAGUE))("fan-in-out", { function: "drain" })).items).toMatchObject([
    { in: 0, guessedIn: 1 },
  ]);
});

describe("entry-points", () => {
  const entries = ({ items }: Answer): string[] => items.map(({ kind, text }) => `${kind} ${text}`);

  test("gives each kind that leads into C, but no private function and no other test", async () => {
    const ask = await asking(APP);
    expect(entries(await ask("entry-points", { function: "power" }))).toEqual([
      "main app.core.main",
      "top-level app.core",
      "bound fast_run",
      "public app.core.serve",
      "test tests.test_core.test_serve",
      "public app.core.direct",
    ]);
    expect(entries(await ask("entry-points", { function: "_weight", kind: "uncalled" }))).toEqual([
      "uncalled app.util._unused.inner",
    ]);
    expect(await ask("entry-points", { function: "spare", kind: "test" })).toMatchObject({
      verdict: "none",
      items: [],
    });
  });

  test("of a C library are its functions that are not static", async () => {
    expect(entries(await (await asking(LIBRARY))("entry-points", { function: "pong" }))).toEqual([
      "public ping",
      "public list_size",
    ]);
  });
});
