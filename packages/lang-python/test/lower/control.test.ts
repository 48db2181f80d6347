import { describe, expect, test } from "vitest";
import { bodyOf, guards, instructions, lower, lowerAny, sunk } from "./support.ts";

describe("guards", () => {
  test("an early return leaves its negation in force, and a join drops what its arms disagree on", () => {
    const code = `
      def f(a, b):
          if (a and  # why
                  b):
              return
          for x in a:
              if x == "#": sink(x)
              elif b: sink(x)
          sink(a)`;
    expect(guards(code)).toEqual([
      ["not (a and b)", "for x in a", 'x == "#"'],
      ["not (a and b)", "for x in a", 'not (x == "#")', "b"],
      ["not (a and b)"],
    ]);
  });

  test("an assertion constrains the state that it reads", () => {
    const unit = lower("def tidy(ref):\n  ref = str(int(ref))\n  assert len(ref) == 4\n  return ref");
    const asserted = unit.guards.filter((guard) => guard.asserted);
    expect(asserted.map(({ text }) => text)).toEqual(["len(ref) == 4"]);
    expect(asserted[0].subjects.map((value) => bodyOf(unit, "tidy").text(value))).toEqual(["str"]);
  });

  test("handlers and cases have them", () => {
    expect(guards("try: g()\nexcept (A, B) as e: sink(e)")).toEqual([["except (A, B)"]]);
    expect(guards("match v:\n case [x] if x: sink(x)")).toEqual([["case [x]", "x"]]);
  });
});

describe("branches and loops", () => {
  test("dead arms are dropped, but not that of TYPE_CHECKING", () => {
    expect(sunk("DEBUG = False\nif DEBUG: sink(1)\nelse: sink(2)")).toEqual(["2"]);
    expect(sunk("TYPE_CHECKING = False\nif TYPE_CHECKING: sink(1)\nelse: sink(2)")).toEqual(["1", "2"]);
  });

  test("break skips else, and continue goes round", () => {
    const code = `
      def f(a):
          x = 1
          while a:
              sink(x)
              x = 2
              if a.b: continue
              x = 3
              break
          else:
              x = 4
          sink(x)`;
    expect(sunk(code)).toEqual(["1, 2", "3, 4"]);
  });

  test("isinstance refines only where it is known to hold", () => {
    const code = `
      def f(x):
          isinstance(x, A) and sink(x)
          if isinstance(x, A) or x.b: sink(x)
          if not isinstance(x, (B, C)): return
          while x.more:
              sink(x)
          x = 1
          sink(x)`;
    expect(sunk(code)).toEqual(["refine A", "x", "refine B|C", "1"]);
  });

  test("a pattern binds nothing until all of it matches", () => {
    const code = `
      def f(v):
          x = 0
          match v:
              case [x, 1]: sink(x)
              case P(a=Q() as x): sink(v); sink(x)
              case {"k": -1, **x} | (*x,): sink(x)
              case _: sink(x)`;
    expect(sunk(code)).toEqual(["position", "refine P", "refine Q", "rest, without keys", "0"]);
  });
});

describe("exceptions", () => {
  test("a handler sees each state at which something may throw, but not the result of what threw", () => {
    const code = `
      def f():
          x = 1
          try:
              x = 2
              x = first()
              x = last()
          except E:
              sink(x)
          else:
              sink(x)`;
    expect(sunk(code)).toEqual(["2, first", "last"]);
  });

  test("finally has a copy for each way out", () => {
    const code = `
      def f(xs):
          for a in xs:
              try:
                  x = 1
                  if a.b: break
                  x = 2
              finally:
                  sink(x)
                  def g(): pass
              sink(x)`;
    expect(sunk(code)).toEqual(["1", "1", "2", "2"]);
    expect(lower(code).functions.map(({ name }) => name)).toEqual(["", "f", "f.g"]);
  });

  test("a return in finally overrides", () => {
    const unit = lower("def f(a, b):\n  try: return a\n  finally: return b");
    expect(instructions(unit, "f").slice(2)).toEqual(["return (b)"]);
  });

  test("past the limit, the ways out share a copy and that is reported", () => {
    const returns = Array.from({ length: 70 }, (_, n) => `    if a == ${n}: return ${n}\n`).join("");
    const unit = lowerAny(`def f(a):\n  try:\n${returns}  finally: close()`);
    expect(unit.diagnostics.map(({ reason }) => reason)).toEqual(["finally-limit"]);
    expect(instructions(unit, "f").filter((line) => line.startsWith("call close"))).toHaveLength(1);
    expect(instructions(unit, "f").filter((line) => line.startsWith("return"))).toHaveLength(71);
  });

  test("what no handler takes is passed on", () => {
    const lines = instructions(lower("def f(g, A):\n  try: g()\n  except A as e: raise"), "f");
    expect(lines.slice(3, -1)).toEqual([
      "catch",
      "e = operation caught (_, A)",
      "throw (e)",
      "operation uncaught (_, A)",
      "throw again (_)",
    ]);
  });

  test("a manager may swallow an exception unless it is known not to", () => {
    const around = (manager: string) => `def f():\n  x = 1\n  with ${manager}:\n    x = g()\n  sink(x)`;
    expect(sunk(around("contextlib.suppress(E)"))).toEqual(["1, g"]);
    expect(sunk(around("lock"))).toEqual(["g"]);
    expect(sunk(around("unseen()"))).toEqual(["1, g"]);
    expect(sunk(`import tempfile\n${around("tempfile.TemporaryDirectory()")}`)).toEqual(["g"]);
    expect(sunk("with m:\n  raise E\nsink(1)")).toEqual(["1"]);
  });

  test("return leaves managers from the inside out", () => {
    const lines = instructions(lower("def f(file, lock):\n  with file as x, lock: return x"), "f");
    expect(lines.slice(2)).toEqual([
      "x = operation enter (file)",
      "operation enter (lock)",
      "operation exit (lock)",
      "operation exit (file)",
      "return (x)",
    ]);
  });
});

test("a generator returns its object, even if it never ends", () => {
  const lines = instructions(lower("def f(a):\n  while True: a = yield a"), "f");
  expect(lines.slice(1)).toEqual(["allocate generator", "a = phi (a, a)", "a = operation yield (_, a)", "return (_)"]);
});

test("a coroutine stores its result", () => {
  const lines = instructions(lower("async def f(a): return await a"), "f");
  expect(lines.slice(1)).toEqual([
    "allocate coroutine",
    "operation await (a)",
    "store internal result (_, _)",
    "return (_)",
  ]);
});
