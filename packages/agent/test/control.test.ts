import { beforeEach, describe, expect, test } from "vitest";
import { asking, places } from "./support.ts";

const FILES = {
  "shop.py": `import sys, fast
def pay(order, card):
    if order is None:
        return None
    if card.expired:
        log(card)
    if not card.valid or card.stolen:
        raise ValueError(card)
    for item in order:
        if item.free:
            continue
        try:
            charge(item)
        except KeyError:
            break
    return order
def charge(item):
    if item.price > 0:
        return fast.run(item.price)
def log(card): pass
def scan(rows):
    while rows:
        for cell in rows.pop():
            if cell:
                return cell
    for row in rows:
        return [cell for cell in row]
def main(order):
    log(order)
    scan(order)
def close(file):
    try:
        if file.busy:
            return 1
    finally:
        file.close()
`,
  "dead.py": `import sys
def after(x):
    return x
    x += 1
    print(x)
def constant(x):
    if False:
        print(x)
    if sys.platform == "win32":
        return 1
    return 2
def fail(why):
    raise ValueError(why)
def halts(x):
    if x:
        fail(x)
        print("never")
    sys.exit(1)
    print("nor this")
def forever(x):
    while True:
        x()
    print("over")
def empty():
    return
    yield
async def later():
    raise ValueError
def lives(x, raises):
    later()
    with raises:
        fail(x)
    try:
        return x
    except NameError:
        print("unset")
def caught(x):
    try:
        fail(x)
    except ValueError:
        print(x)
    print("on")
def retry(x):
    while x:
        try:
            x()
        except KeyError:
            raise SystemExit
`,
  "hint.c": `#ifdef HINTS
#define rarely(x) hint(x)
#else
#define rarely(x) (x)
#endif
int halve(int x) {
  if (rarely(x < 0))
    return 0;
  return x / 2;
}
`,
  "fast.c": `#include <Python.h>
#define TRACE 0
static int sum(int size) {
  int total = 0;
  if (size > 99)
    goto done;
again:
  for (int at = 0; at < size; at++) {
    if (at == 7)
      break;
    total += step(at);
  }
  if (total < 3)
    goto again;
  do { total++; } while (0);
done:
  return total;
}
static PyObject *run(PyObject *module, PyObject *args) {
  int size;
  if (!PyArg_ParseTuple(args, "i", &size))
    return NULL;
  if (size > 1 && size < 500)
    size = sum(size);
  return PyLong_FromLong(size);
}
static PyMethodDef methods[] = {{"run", run, METH_VARARGS}, {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "fast", NULL, -1, methods};
PyMODINIT_FUNC PyInit_fast(void) { return PyModule_Create(&definition); }
static void die(void) { abort(); }
int tidy(int x) {
  if (TRACE)
    show(x);
#if 0
  hidden(x);
#endif
  switch (x) {
  case 1:
    return 1;
    break;
  case 2:
    die();
    x++;
  }
  goto end;
  while (x) { x--; }
end:
  return x;
}
`,
};

let ask: Awaited<ReturnType<typeof asking>>;
beforeEach(async () => {
  ask = await asking(FILES);
});

describe("blocks-at", () => {
  test("gives the blocks of a line, and not those of the next", async () => {
    expect((await ask("blocks-at", { at: "shop.py:4" })).items).toEqual([
      { at: "shop.py:4", text: "return None", block: "b1", ends: "return", from: ["b0"], when: ["order is None"] },
    ]);
    const { items } = await ask("blocks-at", { at: "fast.c:23" });
    expect(items.map((item) => item.if)).toEqual(["size > 1", "size < 500"]);
  });

  test("finds a jump, which has no instruction, and says why a dead line has none", async () => {
    expect((await ask("blocks-at", { at: "fast.c:10" })).items).toMatchObject([{ ends: "break" }]);
    const { summary } = await ask("blocks-at", { at: "dead.py:4" });
    expect(summary).toBe("dead.py:4 is in no block: after the return at line 3");
  });
});

test("local-control-flow gives each block with where it leads", async () => {
  const shape = async (name: string) =>
    (await ask("local-control-flow", { function: name })).items.map((item) =>
      [item.at, item.block, item.true, item.false, item.to, item.ends].filter(Boolean).join(" "),
    );
  expect(await shape("charge")).toEqual(["shop.py:18 b0 b1 b2", "shop.py:19 b1 return", "shop.py:19 b2 return"]);
  expect(await shape("run")).toEqual([
    "fast.c:21 b0 b2 b1",
    "fast.c:22 b1 return",
    "fast.c:23 b2 b3 b6",
    "fast.c:23 b3 b4 b6",
    "fast.c:24 b4 b6",
    "fast.c:25 b6 return",
  ]);
});

describe("branch-context", () => {
  test("has branches and early exits, but no branch that has joined again", async () => {
    expect((await ask("branch-context", { at: "shop.py:13" })).items).toEqual([
      { at: "shop.py:10", text: "not (item.free)", otherwise: ["continue at line 11"] },
      { at: "shop.py:9", text: "for item in order" },
      { at: "shop.py:7", text: "not (not card.valid or card.stolen)", otherwise: ["raise at line 8"] },
      { at: "shop.py:3", text: "not (order is None)", otherwise: ["return at line 4"] },
    ]);
  });

  test("in C, a goto guards only the code that it jumps over", async () => {
    expect(places(await ask("branch-context", { at: "fast.c:11" }))).toEqual(["fast.c:9", "fast.c:8", "fast.c:5"]);
    expect(places(await ask("branch-context", { at: "fast.c:17" }))).toEqual([]);
  });

  test("a macro with several definitions reads as it is used", async () => {
    expect((await ask("branch-context", { at: "hint.c:9" })).items).toMatchObject([{ text: "!(rarely(x < 0))" }]);
  });

  test("a finally has only what all ways into it share", async () => {
    expect(places(await ask("branch-context", { at: "shop.py:36" }))).toEqual([]);
  });
});

describe("early-returns", () => {
  test("lists returns, raises and forward gotos, but not the last return or a continue", async () => {
    expect((await ask("early-returns", { function: "pay" })).items).toEqual([
      { at: "shop.py:4", text: "return None", when: ["order is None"] },
      { at: "shop.py:8", text: "raise ValueError(card)", when: ["not card.valid or card.stolen"] },
    ]);
    expect((await ask("early-returns", { function: "sum" })).items).toEqual([
      { at: "fast.c:6", text: "goto done;", when: ["size > 99"] },
    ]);
  });

  test("for a line, only those before it", async () => {
    expect((await ask("early-returns", { function: "shop.py:6" })).items).toMatchObject([
      { at: "shop.py:4", onEveryPath: true },
    ]);
  });
});

test("call-site-context gives what lies around a call, and no other call", async () => {
  expect((await ask("call-site-context", { call: "charge" })).items).toEqual([
    {
      at: "shop.py:13",
      text: "charge(item)",
      in: "shop.pay",
      checked: ["not (order is None)", "not (not card.valid or card.stolen)", "not (item.free)"],
      loops: ["for item in order:"],
      handler: "except KeyError:",
    },
  ]);
  expect((await ask("call-site-context", { call: "shop.py:19" })).items).toMatchObject([
    { when: ["item.price > 0"], crossing: "python→c" },
  ]);
  expect((await ask("call-site-context", { call: "step" })).items).toMatchObject([
    { when: ["at < size"], loops: ["again:", "for (int at = 0; at < size; at++) {"] },
  ]);
  expect((await ask("call-site-context", { call: "PyLong_FromLong" })).items[0].when).toBeUndefined();
});

describe("interprocedural-path", () => {
  test("crosses the bridge, with the conditions on the way", async () => {
    const { verdict, items } = await ask("interprocedural-path", { from: "shop.py:12", to: "fast.c:10" });
    expect(verdict).toBe("found");
    expect(items.map(({ at, when, crossing }) => [at, when, crossing])).toEqual([
      ["shop.py:13", undefined, undefined],
      ["shop.py:19", ["item.price > 0"], "python→c"],
      ["fast.c:24", ['PyArg_ParseTuple(args, "i", &size)', "size > 1 && size < 500"], undefined],
      ["fast.c:10", ["!(size > 99)", "at < size", "at == 7"], undefined],
    ]);
  });

  test.each([
    ["fast.c:25", "sum", "none"],
    ["fast.c:22", "fast.c:25", "none"],
    ["fast.c:14", "fast.c:11", "found"],
    ["shop.py:30", "shop.py:29", "none"],
    ["after", "dead.py:5", "none"],
  ])("from %s to %s is %s", async (from, to, verdict) => {
    expect((await ask("interprocedural-path", { from, to })).verdict).toBe(verdict);
  });

  test("returns to callers only if asked", async () => {
    expect((await ask("interprocedural-path", { from: "log", to: "scan" })).verdict).toBe("none");
    const { items } = await ask("interprocedural-path", { from: "log", to: "scan", returns: true });
    expect(items).toMatchObject([{ returnsTo: "shop.py:29" }, { calls: "shop.scan" }, { in: "shop.scan" }]);
  });
});

describe("loops", () => {
  const found = async (name: string) =>
    (await ask("loops", { function: name })).items.map(({ at, depth, by, exits }) => [at, depth, by, exits]);

  test("nest and have exits, and a body that always returns is none", async () => {
    expect(await found("scan")).toEqual([
      ["shop.py:22", 1, undefined, ["test at line 22", "return at line 25"]],
      ["shop.py:23", 2, undefined, ["end at line 23", "return at line 25"]],
      ["shop.py:27", 1, undefined, ["end at line 27"]],
    ]);
    expect((await ask("loops", { function: "forever" })).items).toMatchObject([{ endless: true }]);
  });

  test("a handler in the body may leave too", async () => {
    expect(await found("retry")).toEqual([["dead.py:44", 1, undefined, ["test at line 44", "raise at line 48"]]]);
  });

  test("a goto back makes one, and do … while (0) does not", async () => {
    expect(await found("sum")).toEqual([
      ["fast.c:7", 1, "goto", ["test at line 13"]],
      ["fast.c:8", 2, undefined, ["test at line 8", "break at line 10"]],
    ]);
  });
});

describe("unreachable-code", () => {
  const found = async (args: object) =>
    (await ask("unreachable-code", args)).items.map(({ at, kind, why }) => `${at} ${kind}: ${why}`);

  test("in Python; a platform test, a handler, a coroutine and a context manager kill nothing", async () => {
    expect(await found({ in: "dead.py" })).toEqual([
      "dead.py:4 dead: after the return at line 3",
      "dead.py:8 dead: the test False at line 7 is constant",
      "dead.py:17 dead: the call at line 16 never returns",
      "dead.py:19 dead: the call at line 18 never returns",
      "dead.py:23 dead: the loop at line 21 never falls through",
      "dead.py:26 idiom: after the return at line 25",
    ]);
    expect(await found({ in: "shop.py" })).toEqual([]);
  });

  test("in C; a label lives, and what #if excludes is left out", async () => {
    expect(await found({ in: "fast.c" })).toEqual([
      "fast.c:43 dead: the call at line 42 never returns",
      "fast.c:46 dead: after the goto at line 45",
      "fast.c:33 configuration: the test TRACE at line 32 is constant",
      "fast.c:40 idiom: after the return at line 39",
    ]);
  });

  test("functions that nothing calls come apart, and one that Python calls is not among them", async () => {
    const { items } = await ask("unreachable-code", { in: "fast.c", uncalled: true });
    expect(items.filter(({ kind }) => kind === "uncalled").map(({ text }) => text)).toEqual(["tidy(x)"]);
  });
});
