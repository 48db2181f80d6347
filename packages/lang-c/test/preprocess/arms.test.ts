import { describe, expect, it } from "vitest";
import { c, reasons, run, spelled } from "./support.ts";

/** `«a ¦ b»` is `#ifdef A`, `a`, `#else`, `b`, `#endif`, so that `b` is the likely arm. */
const expand = (source: string) =>
  source.replaceAll("«", "\n#ifdef A\n").replaceAll("¦", "\n#else\n").replaceAll("»", "\n#endif\n");
const choice = (first: string, second: string) => `(CHOICE("defined(A)") ? (${first}) : (${second}))`;

describe("arms that are all kept", () => {
  it.each([
    ["definitions", "«int f() {} ¦ int g() {}»", "int f() {} int g() {}"],
    ["statements", "f() { «a(); ¦ if (b) {}» }", "f() { a(); if (b) {} }"],
    ["members", "struct s { «int a; ¦ long a;» };", "struct s { int a; long a; };"],
    ["enumerators", "enum { X, «Y ¦ Z» };", "enum { X, Y, Z };"],
    ["rows", "T t[] = { «{1}, ¦ {2}, {3},» {0} };", "T t[] = { {1}, {2}, {3}, {0} };"],
    ["designated rows", "T t = { «.a = 1 ¦ .b = 2» };", "T t = { .a = 1, .b = 2 };"],
    ["a lone else", "f() { if (a) {} «else if (b) {}» else {} }", "f() { if (a) {} else if (b) {} else {} }"],
    ["a lone operand", "f() { if (a «|| b») {} }", "f() { if (a || b) {} }"],
    ["a lone label", "f() { switch (a) { «case 1:» case 2: ; } }", "f() { switch (a) { case 1: case 2: ; } }"],
    ["a lone arm that reopens a block", "f() { if (a) { «} else { b;» } }", "f() { if (a) { } else { b; } }"],
    ["operations", "f() { x = a «| b ¦ | c»; }", "f() { x = a | b | c; }"],
    ["expressions", "f() { x = «a ¦ b + 1»; }", `f() { x = ${choice("a", "b + 1")}; }`],
    ["expressions that end the statement", "f() { return «a; ¦ b;» }", `f() { return ${choice("a", "b")}; }`],
    ["arguments", "f() { g(«a, 0, ¦ b, 0,» c); }", `f() { g(${choice("a", "b")}, 0, c); }`],
    ["positional initialisers", "T t = { 1, «a, ¦ b,» 2 };", `T t = { 1, ${choice("a", "b")}, 2 };`],
    ["a macro's arguments", "#define M(x, y) y + x\nf() { M(1, «a ¦ b»); }", `f() { ${choice("a", "b")} + 1; }`],
    ["bodies without braces", "f() { if (x) «a; b; ¦ c;» d; }", "f() { if (x) { a; c; } b; d; }"],
    ["bodies before an else", "f() { if (x) «a; ¦ b;» else c; }", "f() { if (x) { a; b; } else c; }"],
    ["two elses", "f() { if (x) {} «else a; ¦ else b;» }", "f() { if (x) {} else { a; b; } }"],
    ["bodies of a function", "int f() «{ a; } ¦ { b; }»", "int f() { { a; } { b; } }"],
  ])("%s", (_, source, expected) => {
    const result = run(expand(source));
    expect(spelled(result)).toBe(c(expected));
    expect(reasons(result)).toEqual([]);
  });
});

describe("arms that cannot be parsed together", () => {
  it.each([
    ["two heads of a function", "«int f(int a) { ¦ int f() {» }", "int f() { }", 1],
    ["two heads of an if", "f() { «x(); if (a) { ¦ if (b) {» } }", "f() { x(); if (b) { } }", 1],
    ["a block that opens and closes apart", "f() { «if (a) {» b; «}» «c;» }", "f() { b; c; }", 2],
    ["parameters", "int f(«int a, int b ¦ T *a»);", "int f(T *a);", 1],
    ["parts of a string", 'f() { g("a" «"b" ¦ "c"»); }', 'f() { g("a" "c"); }', 1],
    ["two heads of a macro call", "#define M(x, y) x + y\nf() { «M(a, ¦ M(b,» c); }", "f() { b + c; }", 1],
    ["specifiers", "«__declspec(dllexport) ¦ static inline» int f();", "static inline int f();", 0],
    [
      "heads with no likely one",
      "f() {\n#if A\nif (a) {\n#elif B\nif (b) {\n#endif\n}\n#if A\n{\n#endif\n#if A\n}\n#endif\n}",
      "f() { if (a) { } { } }",
      1,
    ],
  ])("%s", (_, source, expected, skipped) => {
    const result = run(expand(source));
    expect(spelled(result)).toBe(c(expected));
    expect(reasons(result)).toEqual(Array(skipped).fill("skipped-branch"));
  });

  it("are reported where they stand", () => {
    const [found] = run(expand("«int f(int a) { ¦ int f() {» }")).diagnostics;
    expect(found).toMatchObject({ severity: "info", location: { file: "main.c", line: 3, column: 0, endColumn: 14 } });
  });
});
