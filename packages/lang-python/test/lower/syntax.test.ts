import { describe, expect, test } from "vitest";
import { decodePython } from "../../src/lower/index.ts";
import { bodyOf, guards, instructions, lower, lowerAny, sunk } from "./support.ts";

describe("valid code that the grammar gets wrong", () => {
  test.each([
    ["type(a).b = c", "store .b (_, c)"],
    ["return *a.b, c", "load .b (a)"],
    ["return *(a), c", "allocate tuple (*: a, c)"],
    ["*a.b, d = c", "store .b (a, _)"],
    ["return f'{a:=10}'", "operation format (a)"],
    ["(d := a if c else 1)", "d = copy (_)"],
    ["print >> a, c", "operation >> (print, a)"],
    ["with a if c else 1 as d: pass", "d = operation enter (_)"],
    ["with (a as d): pass", "d = operation enter (a)"],
    ["def g[T: int = bool, *U = *tuple[int]](): pass", "g = function f.g"],
  ])("%s", (statement, expected) => {
    expect(instructions(lower(`def f(a, c):\n  ${statement}`), "f")).toContain(expected);
  });

  test("an outdented continuation line keeps its block and its position", () => {
    const code = "def f(a):\n    if (a + # it's\n1):\n        x = (a.\nb); sink(x)";
    expect(guards(code)).toEqual([["a + 1"]]);
    expect(bodyOf(lower(code), "f").info.span).toEqual({ line: 1, column: 0, endLine: 5, endColumn: 11 });
  });

  test("Python 3.14", () => {
    expect(guards("try: g(t'{x}')\nexcept A, B: sink(1)")).toEqual([["except A, B"]]);
  });
});

describe("invalid code", () => {
  test.each([
    "x = g(a,",
    "x = = a",
    "x = 'open",
    "if a ==:\n    pass",
    "if a\n    pass",
    "def g(b c):\n    pass",
    "class G(:\n    pass",
    "print a",
    "exec 'a'",
    "x = `a`",
    "x = a <> 1",
    "x = 0777",
    "raise E, 'm'",
    "def g((b, c)): pass",
    "  x = 1",
  ])("%j damages only its own function", (line) => {
    const unit = lowerAny(`def f(a):\n  a.first()\n  ${line}\ndef after(b):\n  return b\n`);
    expect(unit.diagnostics).toMatchObject([{ reason: "syntax-error", location: { file: "m.py", line: 3 } }]);
    expect(unit.functions.filter(({ damaged }) => damaged).map(({ name }) => name)).toEqual([
      line.startsWith("def") ? "f.g" : "f",
    ]);
    expect(instructions(unit, "f")).toContain("call method a.first (a)");
    expect(instructions(unit, "after")).toEqual(["b = parameter", "return (b)"]);
  });

  test("a broken assignment still binds its name, from the variables that it mentions", () => {
    const unit = lowerAny("def f(a, b):\n  x = g(a,\n  return x");
    expect(instructions(unit, "f").slice(2)).toEqual(["x = operation unreadable (a)", "return (x)"]);
  });

  test("broken lines keep names beyond ASCII", () => {
    const unit = lowerAny("def été(à b):\n  pass\nclass Ça(:\n  pass\nñ = g(1,");
    expect(unit.names).toEqual(["été", "Ça", "ñ"]);
  });

  test("Python 2's handler binds its name", () => {
    const unit = lowerAny("try: g()\nexcept A, e: pass");
    expect(unit.diagnostics).toMatchObject([{ location: { line: 2 } }]);
    expect(instructions(unit)).toContain("e = operation caught (_, A)");
  });

  test("a broken case leaves the others", () => {
    const unit = lowerAny("match a:\n  case 1 * 2:\n    g()\n  case 3:\n    h()");
    expect(unit.diagnostics).toMatchObject([{ reason: "syntax-error", location: { line: 2 } }]);
    expect(instructions(unit)).toEqual(expect.arrayContaining(["call g (g)", "call h (h)"]));
  });

  test("many errors are counted, not listed", () => {
    const { diagnostics } = lowerAny("print 1\n".repeat(25));
    expect(diagnostics).toHaveLength(20);
    expect(diagnostics[19].message).toContain("5 later lines");
  });
});

describe("decoding", () => {
  test.each([
    ["\xef\xbb\xbfa\r\nb\rc", "a\nb\nc"],
    ["#!/bin/python\n# -*- coding: latin-1 -*-\n\xe9\x80", "#!/bin/python\n# -*- coding: latin-1 -*-\né\x80"],
    ["# coding=cp1251\n\xe4", "# coding=cp1251\nд"],
    ["x\n# coding: latin-1\n\xc3\xa9", "x\n# coding: latin-1\né"],
  ])("%j", (bytes, text) => {
    expect(decodePython(Buffer.from(bytes, "latin1"))).toBe(text);
  });

  test("invalid bytes are reported on their line", () => {
    const unit = lowerAny(Buffer.from("a = 1\nb = '\xff'", "latin1"));
    expect(unit.diagnostics).toMatchObject([{ reason: "bad-encoding", location: { line: 2 } }]);
    expect(unit.names).toEqual(["a", "b"]);
  });
});

describe("size", { timeout: 60_000 }, () => {
  const repeat = (count: number, part: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => part(index)).join("");

  test.each([
    ["elif", `if a: pass\n${repeat(5000, (n) => `elif a == ${n}: pass\n`)}sink(1)`, "1"],
    ["a sum", `sink(${"1 + ".repeat(10_000)}0)`, "10000"],
    ["or", `sink(${"a or ".repeat(10_000)}0)`, "0, read a"],
    ["conditionals", `sink(${"1 if a else ".repeat(5000)}0)`, "0, 1"],
    ["a literal", `sink([${"1,".repeat(100_000)}])`, "list"],
    ["a method chain", `sink(a${".b()".repeat(10_000)})`, "b"],
    [
      "names and branches",
      `${repeat(5000, (n) => `v${n} = ${n}\nif a: pass\n`)}sink(${repeat(5000, (n) => `v${n} + `)}0)`,
      "12497500",
    ],
  ])("a long run of %s is lowered whole", (_, code, expected) => {
    expect(sunk(code)).toEqual([expected]);
  });

  test("deep nesting costs only its statement", () => {
    const unit = lowerAny(`x = ${"[".repeat(5000)}${"]".repeat(5000)}\ny = 1`);
    expect(unit.diagnostics).toMatchObject([{ reason: "nesting-limit", location: { line: 1 } }]);
    expect(instructions(unit)).toContain("y = constant 1");
  });
});
