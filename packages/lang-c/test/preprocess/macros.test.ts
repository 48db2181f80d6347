import { describe, expect, it } from "vitest";
import { decodeC, preprocess } from "../../src/preprocess/index.ts";
import { c, encode, environmentOf, reasons, run, spelled } from "./support.ts";

const places = (source: string) =>
  run(source).tokens.map(({ text, at }) => `${text} ${at.line}:${at.column}-${at.endLine}:${at.endColumn}`);

describe("lexing", () => {
  it("decodes UTF-8, else Latin-1, without a byte order mark", () => {
    expect(decodeC(encode("\ufeffé"))).toBe("é");
    expect(decodeC(Uint8Array.of(0xe9, 0x80))).toBe("é\u0080");
  });

  it("counts every kind of line end, and columns in UTF-16 units", () => {
    expect(places('a\r\nb\r"😀" c\n')).toEqual(["a 1:0-1:1", "b 2:0-2:1", '"😀" 3:0-3:4', "c 3:5-3:6"]);
    expect(["", "a", "a\n", "a\\\nb\r\n\r"].map((source) => run(source).lineCount)).toEqual([0, 1, 1, 3]);
  });

  it("removes splices from the text but not from the span", () => {
    expect(places("ab\\\ncd e\\\r\n f // x\\\ny")).toEqual(["abcd 1:0-2:2", "e 2:3-2:4", "f 3:1-3:2"]);
  });

  it("tells the kinds of token apart", () => {
    const { tokens } = run(`$a 1'000u 1e+5 .5f u8"\\"" L'x' <: %> ... @`);
    expect(tokens.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
      "identifier $a",
      "number 1'000u",
      "number 1e+5",
      "number .5f",
      'string u8"\\""',
      "character L'x'",
      "punctuator [",
      "punctuator }",
      "punctuator ...",
      "other @",
    ]);
  });
});

describe("expansion", () => {
  it.each([
    ["a name without arguments", "#define F(x) x\nF + F(1)", "F + 1"],
    ["mutual recursion", "#define A B a\n#define B A b\nA", "A b a"],
    ["arguments after the replacement", "#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2*9*G"],
    ["#", '#define S(x) #x\nS( a  +"\\n" )', '"a +\\"\\\\n\\""'],
    ["## with empty operands", "#define J(a,b,c) a##b##c\nJ(x,,1) J(,,) J(<,<,=)", "x1 <<="],
    ["digraphs", "%:define J(a,b) a %:%: b\nJ(x,y)", "xy"],
    ["__VA_OPT__", "#define E\n#define F(...) f(0 __VA_OPT__(,) __VA_ARGS__)\nF() F(E) F(1,2)", "f(0) f(0) f(0,1,2)"],
    ["## before __VA_OPT__", "#define B b\n#define F(...) a ## __VA_OPT__(__VA_ARGS__)\nF(B)", "ab"],
    ["GNU commas", "#define F(a, rest...) f(a, ## rest)\nF(1) F(1,2)", "f(1) f(1,2)"],
    ["places and counters", "#define L __LINE__\n\nL __FILE__ __COUNTER__ __COUNTER__", '3 "main.c" 0 1'],
    ["pragmas", '#pragma pack(1)\n_Pragma("x") a __pragma(warning(disable: 1)) b', "a b"],
    ["push_macro", '#define A 1\n#pragma push_macro("A")\n#undef A\nA\n#pragma pop_macro("A")\nA', "A 1"],
    ["directives in arguments", "#define F(a,b) b a\nF(x,\n#if 0\ny\n#else\nz\n#endif\n)", "z x"],
    ["system macros", 'NULL CHAR_BIT true "%" PRIu64', '((void*)0) 8 true "%" "lu"'],
    ["a project's own system macro", "#define NULL 0\nNULL", "0"],
    [
      "what the parser models",
      "#ifndef offsetof\n#define offsetof(t,m) 0\n#endif\noffsetof(T,m) assert(x)",
      "offsetof(T,m) assert(x)",
    ],
  ])("handles %s", (_, source, expected) => {
    expect(spelled(run(source))).toBe(c(expected));
  });

  it("takes defines and undefines from the environment", () => {
    const source = "#ifdef C\nc\n#endif\nA B F(2)";
    expect(spelled(run(source, {}, { defines: ["A", "B=x==y", "F(a)=a+a"], undefines: ["C"] }))).toBe(c("1 x==y 2+2"));
  });

  it("places a body at the outermost use, and an argument where it is written", () => {
    const source = "#define IN(x) -x\n#define OUT(x) IN(x)\n  OUT(arg)";
    expect(places(source)).toEqual(["- 3:2-3:10", "arg 3:6-3:9"]);
    expect(run(source).tokens.map(({ definedAt }) => definedAt && [definedAt.line, definedAt.column])).toEqual([
      [1, 14],
      undefined,
    ]);
  });
});

describe("bad input", () => {
  const doubling = Array.from({ length: 60 }, (_, i) => `#define M${i + 1} M${i} M${i}\n`).join("");
  const pasting = `#define P(x) x##x\n#define D(x) P(x)\n${"D(".repeat(60)}a${")".repeat(60)}`;

  it.each([
    ["recursive-macro", "#define A A\nA"],
    ["macro-budget", `${doubling}${"M60 ".repeat(1000)}`],
    ["macro-budget", `#define M0\n${doubling}M60`],
    ["macro-budget", pasting],
    ["macro-budget", `#define F(x) x\n${"F(".repeat(50_000)}${")".repeat(50_000)}`],
    ["macro-depth", `#define F(x) x\n${"F(".repeat(500)}${")".repeat(500)}`],
    ["macro-arguments", "#define F(x) x\nF(1,2)"],
    ["unterminated-macro-call", "#define F(x) x\nF(1,"],
    ["unterminated-macro-call", `#define F(x) x\nF(${"\n#undef X\na".repeat(5000)}`],
    ["unterminated-macro-call", `#define F(x) x\n${"F(".repeat(30_000)}`],
    ["unterminated-comment", "/* a"],
    ["unterminated-literal", '"a'],
    ["unbalanced-conditional", "#if 1"],
    ["unbalanced-conditional", "#endif\n#else"],
    [
      "conditional-depth",
      `${Array.from({ length: 20_000 }, (_, i) => `#ifdef A${i}\n`).join("")}${"#endif\n".repeat(20_000)}`,
    ],
    ["invalid-condition", `#if ${"(".repeat(50_000)}\n#endif`],
    ["invalid-condition", "#if\n#endif"],
    ["invalid-directive", "#define F(a,\n#frobnicate\n#include"],
    ["invalid-paste", "#define J(a) a##+\nJ(x)"],
  ])("reports %s and reads on (%#)", (reason, source) => {
    const result = run(`${source}\n#define LAST last\nLAST`);
    expect(new Set(reasons(result))).toEqual(new Set([reason]));
    expect(result.tokens.at(-1)?.text).toBe("last");
  });

  it("stops expanding when the file's budget is spent", () => {
    const result = run(`#define M0\n${doubling}${"M17 ".repeat(100)}last`);
    expect(reasons(result)).toEqual(["macro-budget"]);
    expect(result.tokens.at(-1)?.text).toBe("last");
  });

  it("follows a long chain of macros without recursion", () => {
    const chain = Array.from({ length: 20_000 }, (_, i) => `#define C${i} C${i + 1}\n`).join("");
    expect(spelled(run(`${chain}C0`))).toBe("C20000");
  });

  it("says nothing of dead text, #error or #warning", () => {
    expect(reasons(run("#if 0\ndon't\n#bogus\n#endif\n#error can't\n#warning no"))).toEqual([]);
  });

  it("reads bytes that are not text", () => {
    const bytes = Uint8Array.from({ length: 50_000 }, (_, i) => Math.imul(i * i, 2654435761) >>> 24);
    expect(preprocess("main.c", bytes, environmentOf({})).tokens.length).toBeGreaterThan(0);
  });
});
