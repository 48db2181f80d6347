import { describe, expect, test } from "vitest";
import { bodyOf, instructions, lower, sunk } from "./support.ts";

describe("file-level names", () => {
  test("a state that nothing could see is not published", () => {
    expect(instructions(lower("x = 1\nx = 2")).slice(2)).toEqual(["writeName x (x)", "return"]);
  });

  test("are read by name if a function writes them, or if they may be unbound", () => {
    expect(sunk("x = y = 1\ndef f():\n  global x\n  x = 2\nif c: z = 3\nsink(x); sink(y); sink(z)")).toEqual([
      "read x",
      "1",
      "read z",
    ]);
  });

  test("a star import may replace those bound so far", () => {
    expect(sunk("x = 1\nfrom m import *\nsink(x); sink(y)")).toEqual(["star name", "read y"]);
  });

  test("imports in a try list their fallbacks", () => {
    expect(lower("try:\n  from ..a import x, y\nexcept E:\n  import b as x\nimport c.d").imports).toEqual([
      { module: "a", level: 2, member: "x", alternatives: [2] },
      { module: "a", level: 2, member: "y" },
      { module: "b", level: 0, alternatives: [0] },
      { module: "c.d", level: 0, outermost: true },
    ]);
  });

  test("__all__ counts only if all of it is literal", () => {
    const code = "__all__ = ['a'] + ['b']\n__all__ += ('c',)\nif x: __all__.append('d')\n__all__.extend(['e'])\n";
    expect(lower(code).exports).toEqual(["a", "b", "c", "d", "e"]);
    expect(lower(`${code}__all__ += other.__all__`).exports).toBeUndefined();
  });

  test("type aliases are told from other values", () => {
    const code = `
      A = Union["X", Literal["y"]]
      B = X | None | str
      C: TypeAlias = "Xy"
      type D[T] = list[T]
      E = TypeVar("E", bound="Xy")
      F = NewType("F", int)
      G = TABLE["a"]
      H = READ | 4`;
    const unit = lower(code);
    expect(unit.names).toEqual([..."ABCDEFGH"]);
    expect(Object.fromEntries(unit.typeAliases)).toEqual({
      A: 'Union[X, Literal["y"]]',
      B: "X | None | str",
      C: "Xy",
      D: "list[T]",
      E: "Xy",
      F: "int",
    });
  });
});

describe("closures", () => {
  test.each([
    ["a parameter", "def f(x): return lambda: x", false],
    ["one earlier binding", "def f():\n  x = g()\n  if x: return lambda: x", false],
    ["a comprehension's variable", "def f(a): return [lambda: x for x in a]", false],
    ["a later binding", "def f():\n  h = lambda: x\n  x = 1", true],
    ["a binding on one path", "def f(a):\n  if a: x = 1\n  return lambda: x", true],
    ["two bindings", "def f(x):\n  x = 1\n  return lambda: x", true],
    ["a recursive function", "def f():\n  def x(): x()", true],
    ["a nonlocal write", "def f(x):\n  def g():\n    nonlocal x\n    x = 1", true],
  ])("%s", (_, code, inCell) => {
    expect(instructions(lower(code), "f").includes("allocate cell")).toBe(inCell);
  });

  test("a capture passes through the functions between, and past a class", () => {
    const unit = lower("def f(x):\n  class C:\n    x = 1\n    def m(self): return lambda: x");
    expect(instructions(unit, "f")).toContain("m = function f.C.m (x: x)");
    expect(instructions(unit, "f.C.m").slice(2, 4)).toEqual([
      "x = load internal x (_)",
      "function f.C.m.<lambda1> (x: x)",
    ]);
  });

  test("a comprehension keeps its variables, but not those of :=", () => {
    expect(sunk("def f(a):\n  x = y = 1\n  [(y := g(x)) for x in a]\n  sink(x); sink(y)")).toEqual(["1", "1, g"]);
  });
});

describe("definitions", () => {
  test("a signature", () => {
    const unit = lower(`def f(a, /, b: "T" = -1, *c, d=[], **e) -> 'R':\n  """\n  First.\n\n  More."""`);
    expect(bodyOf(unit, "f").info).toMatchObject({
      returnType: "R",
      summary: "First.",
      parameters: [
        { name: "a", kind: "positional" },
        { name: "b", kind: "either", type: "T", constantDefault: { text: "-1" } },
        { name: "c", kind: "rest" },
        { name: "d", kind: "keyword", hasDefault: true },
        { name: "e", kind: "restKeywords" },
      ],
    });
    expect(instructions(unit)).toContain("f = function f (=d: _)");
  });

  test("decorators apply from the inside out", () => {
    expect(instructions(lower("def f(a, b):\n  @a\n  @b\n  def g(): pass"), "f").slice(2, -1)).toEqual([
      "function f.g",
      "call b (b, _)",
      "g = call a (a, _)",
    ]);
  });

  test("a class", () => {
    const unit = lower(`
      class C(B):
          def __init__(self):
              self.late, self.a = super().make(), 1
              self.__own: int = 2
          a: str
          b = 0
          @staticmethod
          def s(x): x.no = 1
          @classmethod
          def c(cls): pass`);
    expect(unit.classes[0].fields).toEqual([
      { name: "a", type: "str", declared: true },
      { name: "b", declared: true },
      { name: "late", declared: false },
      { name: "_C__own", type: "int", declared: false },
    ]);
    expect(unit.functions.map(({ receiver }) => receiver)).toEqual([undefined, "instance", undefined, "class"]);
    expect(instructions(unit)).toContain("C = class C (B, .__init__: __init__, .b: b, .s: s, .c: c)");
    expect(instructions(unit, "C.__init__").slice(1, 3)).toEqual(["operation super (self)", "call method make (_)"]);
  });

  test("a class body reads the module's name until it has its own", () => {
    expect(sunk("x = 1\nclass C:\n  sink(x)\n  x = 2\n  sink(x)\n  def m(s): sink(x)")).toEqual(["1", "2", "read x"]);
  });

  test("overloads give way to the last definition", () => {
    const overloads = "@overload\ndef f(a): ...\n@typing.overload\ndef f(b): ...\n";
    expect(lower(`${overloads}def f(c): pass`).functions.slice(1)).toMatchObject([{ parameters: [{ name: "c" }] }]);
    expect(lower(overloads, "m.pyi").functions.slice(1)).toMatchObject([
      { parameters: [{ name: "b" }], declarationOnly: true },
    ]);
  });

  test("a stub's annotation binds its name", () => {
    expect(lower("x: int", "m.pyi").names).toEqual(["x"]);
    expect(lower("x: int").names).toEqual([]);
  });
});
