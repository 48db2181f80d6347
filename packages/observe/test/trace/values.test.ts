import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Activity } from "@dtg/core";
import { expect, test } from "vitest";
import { tracerEnvironment } from "../../src/trace/index.ts";
import { callTo, onEachPython, PYTEST } from "./support.ts";

const sightingsOf = ({ sightings }: Activity) =>
  sightings.map(({ code, line, role, name, path }) => `${code.name}:${line} ${role} ${name}${path}`);

const SECRETS = `def keep(text, table, *rest, flag=None, **options): return [text, 7]
def fail(): raise KeyError
keep("secret", {"hidden": 1.5}, b"", flag=memoryview(b"abc"))
try: fail()
except KeyError: pass
`;

const FOLLOWED = `class Order:
    __slots__ = ("items",)
    def __init__(self, items):
        self.items = items
def pack(order):
    return {"hidden": order}
def main():
    cart = [1]
    other = [1]
    order = Order(cart)
    parcel = pack(order)
    Order(other)
main()
`;

onEachPython((python) => {
  test("types and shapes are recorded, and no values", () => {
    const traced = python.trace({ "main.py": SECRETS });
    expect(callTo(traced.test("main.py"), "keep")).toMatchObject({
      arguments: {
        text: [{ type: "str", shape: "[6]" }],
        table: [{ type: "dict", shape: "[1] of str: float" }],
        rest: [{ type: "tuple", shape: "[1] of bytes" }],
        flag: [{ type: "memoryview", shape: "[3] of B" }],
        options: [{ type: "dict", shape: "[0]" }],
      },
      results: [{ type: "list", shape: "[2] of str | int" }],
    });
    expect(callTo(traced.test("main.py"), "fail")).toMatchObject({ results: [], raised: ["KeyError"] });
    const logs = readdirSync(traced.folder).filter((name) => name.endsWith(".log"));
    expect(logs.map((name) => readFileSync(join(traced.folder, name), "utf8")).join()).not.toMatch(/secret|hidden/);
  });

  test("values are recorded on request", () => {
    const call = callTo(python.script(SECRETS, { values: true }), "keep");
    expect([call.arguments.table[0].value, call.results[0].value]).toEqual(["{'hidden': 1.5}", "['secret', 7]"]);
  });

  test.each([{}, { values: true, follow: "param:take.value" }])(
    "none of the program's code runs, with %o",
    (options) => {
      const source = `import os
def trap(*args): os._exit(9)
HOOKS = ["__repr__", "__len__", "__hash__", "__eq__", "__iter__", "__bool__", "__getattr__", "__getattribute__"]
traps = dict.fromkeys(HOOKS, trap)
Meta = type("Meta", (type,), dict(traps))
traps.update(__class__=property(trap), __dict__=property(trap), __call__=lambda self: None, items=trap)
def take(value): return value
def main():
    for base in (object, list, dict, str, int):
        value = Meta("Odd", (base,), traps)()
        take(value), take([value]), take({1: value}), take(type(value)), value()
main()
`;
      const { calls } = python.script(source, options);
      expect(calls.find(({ callee }) => callee.name === "take")?.arguments.value[0]).toEqual({ type: "__main__.Odd" });
    },
  );

  test.each([undefined, "param:drop.thing"])("no object or class is kept alive, following %s", (follow) => {
    const source = `import gc, sys, weakref
def drop(thing):
    reference = weakref.ref(thing)
    thing = thing.pop() if type(thing) is list else None
    return reference
def clear(box):
    alive = weakref.ref(box[0])
    box = None
    return alive() is None
def same(thing): return thing
def main():
    Thing = type("Thing", (), {})
    reference = drop(Thing())
    assert reference() is None
    assert sys.version_info < (3, 11) or clear([Thing()])
    thing = Thing()
    before = sys.getrefcount(thing)
    same(thing)
    assert sys.getrefcount(thing) == before
    return weakref.ref(Thing)
kind = main()
gc.collect()
assert kind() is None
`;
    expect(callTo(python.script(source, { follow }), "same").results).toEqual([{ type: "__main__.Thing" }]);
  });

  test("a value is followed through calls, variables, fields and keys", () => {
    expect(sightingsOf(python.script(FOLLOWED, { follow: "main.py:8:cart" }))).toEqual([
      "main:8 variable cart",
      "main:10 argument __init__",
      "__init__:3 parameter items",
      "__init__:4 variable self->items",
      "main:10 variable order->items",
      "main:11 argument pack->items",
      "pack:5 parameter order->items",
      "pack:6 result pack[*]->items",
      "main:11 variable parcel[*]->items",
    ]);
  });

  test("a parameter or a result names the value too, and keys are shown with values", () => {
    const byParameter = sightingsOf(python.script(FOLLOWED, { follow: "param:Order.__init__.items", values: true }));
    expect(byParameter).toContain('main:11 variable parcel["hidden"]->items');
    expect(byParameter.join()).not.toContain("other");
    const byResult = sightingsOf(python.script(FOLLOWED, { follow: "ret:pack" }));
    expect(byResult).toEqual(["pack:6 result pack", "main:11 variable parcel"]);
  });

  test("each test follows its own value, and says where identity means nothing", () => {
    const source = `def take(x): pass
def test_small(): take(1)
def test_interned(): take("word")
def test_list(): take([])
def test_none(): pass
`;
    const { run } = python.trace({ "test_it.py": source }, { args: PYTEST, follow: "param:take.x" });
    expect(run.tests.map(({ sightings }) => sightings.length)).toEqual([0, 2, 2, 0]);
    expect(run.tests[0].limits.join()).toMatch(/identity means nothing/);
    expect(run.tests[1].limits.join()).toMatch(/interned/);
    expect(run.setup.limits).toEqual([]);
    const missed = python.trace({ "main.py": "x = []" }, { follow: "param:absent.x" });
    expect(missed.run.setup.limits).toEqual(["The value to follow was never seen."]);
  });
});

onEachPython(
  (python) =>
    test("an array has its dimensions", () => {
      const source = "import array, numpy\ndef f(a, b): pass\nf(numpy.zeros((2, 3), 'uint8'), array.array('d', [1]))";
      expect(callTo(python.script(source), "f").arguments).toEqual({
        a: [{ type: "numpy.ndarray", shape: "[2, 3] of uint8" }],
        b: [{ type: "array.array", shape: "[1] of d" }],
      });
    }),
  ["3.12"],
);

test("a selector that names no one value is refused", () => {
  expect(() => tracerEnvironment({ root: ".", folder: "unused", follow: "arg:open" })).toThrow(
    /cannot follow "arg:open"/,
  );
});
