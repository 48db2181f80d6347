import { describe, expect, it } from "vitest";
import { c, guarded, run, spelled } from "./support.ts";

/** Programs are written on one line, with `·` between their lines. */
const lines = (source: string) => source.replaceAll(" · ", "\n");
const arms = (source: string) => guarded(run(lines(source)));
const text = (source: string) => spelled(run(lines(source)));

describe("decided conditions", () => {
  it.each([
    "1",
    "__STDC__ && !defined __cplusplus",
    "-1 > 0u && 0xffffffffffffffff == -1 && 1 << 40 > UINT_MAX",
    "'\\n' == 10 && 010 == 8 && (0 ? 1/0 : 2) == 2",
    "UNKNOWN || 1",
    "!(0 && UNKNOWN(3))",
    "defined(A) || !defined(A)",
    "defined(__has_include) && LONG_MAX > INT_MAX",
  ])("takes #if %s", (test) => {
    expect(arms(`#if ${test} · yes; · #else · no; · #endif`)).toEqual(["yes"]);
  });

  it("knows what the sources define and undefine", () => {
    expect(arms("#define A · #undef B · #ifdef B · b; · #elifndef A · n; · #elifdef A · a; · #endif")).toEqual(["a"]);
  });

  it("takes guards and defaults", () => {
    expect(arms("#ifndef N · #define N 4 · a; · #endif · #if N > 3 · b; · #endif")).toEqual(["a", "b"]);
  });

  it("knows what an enclosing arm has settled", () => {
    const source = "#if defined A && B · #ifdef B · a; · #endif · #if !defined(A) · b; · #endif · #endif";
    expect(arms(source)).toEqual(["a | defined(A) && B"]);
    expect(arms("#if V < 3 · #if V >= 3 · a; · #else · b; · #endif · #endif")).toEqual(["b | V < 3"]);
  });

  it("does not count an arm that only fails", () => {
    expect(arms("#ifdef A · a; · #else · #error no · #endif")).toEqual(["a"]);
    const { tokens } = run(lines("#if A · a; · #elif B · b; · #else · #error no · #endif"));
    expect(tokens[0].arm?.group.exhaustive).toBe(true);
  });
});

describe("undecided conditions", () => {
  it("keep every arm, with its condition", () => {
    expect(
      arms("#ifdef A · a; · #if __has_builtin(x) · n; · #endif · #elif V >= 3 · b; · #else · c; · #endif · d;"),
    ).toEqual([
      "a | defined(A)",
      "n | defined(A) | __has_builtin(x)",
      "b | V >= 3",
      "c | !defined(A) && !(V >= 3)",
      "d",
    ]);
  });

  it("share a group, which is exhaustive if some arm with tokens is always taken", () => {
    const [a, , b, , lone] = run(lines("#if A · a; · #else · b; · #endif · #if A · c; · #else · #endif")).tokens;
    expect(a.arm?.group).toBe(b.arm?.group);
    expect([a.arm?.group.exhaustive, lone.arm?.group.exhaustive]).toEqual([true, false]);
  });

  it("join the macros of a very long chain", () => {
    const chain = Array.from({ length: 3000 }, (_, i) => `#elif A${i} · #define M${i} m`).join(" · ");
    expect(arms(`#if A · ${chain} · #elif __linux__ · #define t l · #endif · t; · #ifdef M7 · a; · #endif`)).toEqual([
      "l",
      "a | defined(M7)",
    ]);
  });

  it("start each arm from the same macros", () => {
    expect(text("#define M m · #if A · #undef M · M; · #else · M; · #endif")).toBe(c("M; m;"));
  });

  it("make a macro uncertain only as far as its arms disagree", () => {
    const source =
      "#if A · #define N 1 · #else · #define N 2 · #endif · #if N > 0 · a; · #endif · #if N == 1 · b; · #endif";
    expect(arms(source)).toEqual(["a", "b | N == 1"]);
  });
});

describe("uncertain macros", () => {
  it.each([
    ["defined(_WIN32)", "other"],
    ["defined(__linux__) && __GNUC__ >= 4", "first"],
    ["HAVE_X", "other"],
    ["LIB_VERSION_HEX >= 0x03090000", "first"],
    ["LIB_MAJOR < 3", "other"],
    ["_MSC_VER >= 1400", "other"],
    ["__has_include(<stdint.h>)", "first"],
  ])("expand by the likely arm of %s", (test, expected) => {
    expect(text(`#if ${test} · #define T first · #else · #define T other · #endif · T x;`)).toBe(`${expected} x ;`);
  });

  it("expand by an unlikely arm under its condition, and elsewhere only if harmless", () => {
    const defines = "#ifdef W · #define const · #define read _read · #define API export · #endif";
    expect(text(`${defines} · API const read; · #ifdef W · const read; · #endif`)).toBe(c("export const read; _read;"));
  });

  const use = (first: string, second: string, code: string) =>
    text(
      `#ifdef A · #define M${first} · #else · #define M${second} · #endif · #define ID(x) x · #define S(x) #x · #define X(x) S(x) · ${code}`,
    );
  const choice = '(CHOICE("!defined(A)") ? (g(1)) : (f(1)))';
  const statements = 'if (CHOICE("!defined(A)")) {} else { do { f(1); } while (0); }';

  it.each([
    ["a value", "(x) f(x)", "(x) g(x)", "y = M(1);", `y = ${choice};`],
    ["a value in an argument", "(x) f(x)", "(x) g(x)", "y = ID(M(1));", `y = ${choice};`],
    ["a callee", " f", " g", "M(1);", '(CHOICE("!defined(A)") ? (g) : (f))(1);'],
    ["a statement", "(x) do { f(x); } while (0)", "(x)", "if (y) M(1); else z;", `if (y) ${statements} else z;`],
    ["no nested choice", "(x) f(x)", "(x) g(x)", "M(M(1));", '(CHOICE("!defined(A)") ? (g(g(1))) : (f(g(1))));'],
    ["no choice of numbers", " 1", " (2)", "y = M;", "y = (2);"],
    ["no choice of types", " T", " U", "M y = (M) z; M *p;", "U y = (U) z; U *p;"],
    ["no choice of lvalues", "(x) x.a", "(x) x.b", "M(y) = 1; p = &M(y); M(y)++;", "y.b = 1; p = &y.b; y.b++;"],
    ["no choice of declarations", "(x) int x", "(x) long x", "M(y);", "long y;"],
    ["no choice inside #", "(x) f(x)", "(x) g(x)", "y = X(M(1));", 'y = "g(1)";'],
  ])("give %s", (_, first, second, code, expected) => {
    expect(use(first, second, `void h() { ${code} }`)).toBe(c(`void h() { ${expected} }`));
  });

  it("give no choice outside a function", () => {
    expect(use("(x) f(x)", "(x) g(x)", "int y = M(1);")).toBe(c("int y = g(1);"));
  });
});
