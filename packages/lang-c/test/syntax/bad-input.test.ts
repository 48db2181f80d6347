import { describe, expect, test, vi } from "vitest";
import { parseC } from "../../src/syntax/index.ts";
import { MAX_ERRORS_PER_FILE } from "../../src/syntax/limits.ts";
import { parse, parser, show, showBody, tokensOf } from "./support.ts";

describe("an error stays in its statement", () => {
  test.each([
    ["a; b = + ; c;", "a; ?<b> c; !syntax-error:1"],
    ["a; g(b; c;", "a; ?<g b> c; !syntax-error:1"],
    ["a; b @ 1; c;", "a; ?<b> c; !syntax-error:1"],
    ["v = 1\n return v;", "?<v> return v; !syntax-error:1"],
    ["if (a +) { b; } else c;", "if ?<a> {b;} else c; !syntax-error:1"],
    ["while (a) { b = ]; c; }", "while a {?<b> c;} !syntax-error:1"],
    ["a; int g(int b) { return b; } c;", "a; ?<g b b> c; !syntax-error:1"],
    ["a; else b; c;", "a; ?<b> c; !syntax-error:1"],
    ["a; b + 1 = c; d;", "a; ?<b c> d; !syntax-error:1"],
    ["if (a) b + 1 = c; else d;", "if a ?<b c> else d; !syntax-error:1"],
    ["if (1 + 1 = a) b; c;", "if ?<a> b; c; !syntax-error:1"],
    ["switch (a) { case 1: b + 1 = 2; c; }", "switch a {case 1: ?<b> c;} !syntax-error:1"],
    ["for (a; b; +) { d; } e;", "?<a b d> e; !syntax-error:1"],
  ])("%s", (source, expected) => expect(showBody(source)).toBe(expected));
});

describe("an error stays in its declaration", () => {
  test.each([
    ["int a = ;\nint b;", "b: int; !syntax-error:1"],
    ["int a\nint b;", "b: int; !syntax-error:1"],
    ["}\nint b;", "b: int; !syntax-error:1"],
    ["int f(int a {\n}\nint b;", "b: int; !syntax-error:1"],
    ["struct s { int a; int 1; int c; };", "struct s{a: int, c: int}; !syntax-error:1"],
    ["void f(void) { + ; } void g(void) {}", "f: fn() void damaged {?<>} g: fn() void {} !syntax-error:1"],
    ["void f(void) {\n if (a) {\n b;\n}\nint c;", "f: fn() void damaged {if a {b;}} c: int; !syntax-error:1"],
    ["void f(void) {\n a;\nint c;", "f: fn() void damaged {a;} c: int; !syntax-error:1"],
    ["int a = (1 + 1 = 2);\nint b;", "b: int; !syntax-error:1"],
  ])("%s", (source, expected) => expect(show(source)).toBe(expected));

  test("a file has only so many errors", () => {
    expect(parse("int a = ;\n".repeat(100)).diagnostics).toHaveLength(MAX_ERRORS_PER_FILE);
  });
});

describe("C++ gives one diagnostic", () => {
  test.each([
    "class A : public B { int f() { return 1; } };",
    "namespace a { int b; }",
    "template <typename T> T f(T a) { return a; }",
    "using namespace a; a::b c; int f(int &a);",
    'extern "C++" { int f(int); }',
  ])("%s", (source) => expect(show(`int y;\n${source}\n${source}\nint z;`)).toBe("y: int; z: int; !not-c:2"));
});

describe("size", () => {
  const inFunction = (code: string) => `void f(void) { ${code} last(); }`;
  const reasons = (source: string) => [...new Set(parse(source).diagnostics.map(({ reason }) => reason))];

  test.each([
    ["else if", `${"if (a) b; else ".repeat(5000)};`],
    ["terms", `a = ${"b + ".repeat(10_000)}c;`],
    ["commas", `${"a, ".repeat(10_000)}b;`],
    ["elements", `int a[] = { ${"1, ".repeat(100_000)} };`],
    ["cases", `switch (a) { ${"case 1: ".repeat(10_000)}; }`],
    ["labels", "a: ".repeat(10_000)],
    ["macros", "A\n".repeat(20_000)],
    ["parentheses within the limit", `a = ${"(1 + ".repeat(450)}b${")".repeat(450)};`],
  ])("a long run of %s is read", (_, code) => expect(reasons(inFunction(code))).toEqual([]));

  const DEEP = 20_000;
  test.each([
    ["parentheses", `a = ${"(".repeat(DEEP)}b${")".repeat(DEEP)};`],
    ["calls", `${"g(".repeat(DEEP)}b${")".repeat(DEEP)};`],
    ["blocks", "{".repeat(DEEP) + "}".repeat(DEEP)],
    ["ifs", `${"if (a) ".repeat(DEEP)};`],
    ["lists", `int a = ${"{".repeat(DEEP)}${"}".repeat(DEEP)};`],
    ["prefixes", `${"!".repeat(DEEP)}a;`],
    ["members", `a${"->b".repeat(DEEP)};`],
    ["members in parentheses", `${"(".repeat(400)}a${"->b->b->b)".repeat(400)};`],
    ["conditionals", `${"a ? b : ".repeat(DEEP)}c;`],
    ["assignments", `${"a = ".repeat(DEEP)}c;`],
    ["pointers", `int ${"*".repeat(DEEP)}a;`],
    ["arrays", `int a${"[1]".repeat(DEEP)};`],
    ["structs", `${"struct { ".repeat(DEEP)}${"} a; ".repeat(DEEP)}`],
    ["statement expressions", `${"({ ".repeat(DEEP)}${"}); ".repeat(DEEP)}`],
  ])("deep %s are left unread", (_, code) => {
    const { items, diagnostics } = parse(inFunction(code));
    expect(diagnostics.map(({ reason }) => reason)).toEqual(["nesting-limit"]);
    expect(items[0].kind === "definition" && items[0].damaged && items[0].body.statements.at(-1)?.first.text).toBe(
      "last",
    );
  });

  test.each(["do { a; ", "do\nif (a) ", "__try { a; ", "x = ({ a; ", "struct { int a; "])(
    "recovery from an unfinished %j, 100 deep, ends",
    (text) => expect(reasons(inFunction(text.repeat(100)))).toEqual(["syntax-error"]),
  );

  test.each(["(", "{", "[", "a(", "a ", "f(a) b ", "struct a ", "__extension__ ", "int f() {\n", ")", "if ("])(
    "a file of nothing but %j is no trouble",
    (text) => {
      expect(() => parse(text.repeat(10_000))).not.toThrow();
      expect(() => parse(inFunction(text.repeat(10_000)))).not.toThrow();
      expect(() => parse(`int a[] = { ${text.repeat(10_000)} };`)).not.toThrow();
    },
  );
});

const PROGRAM = `
typedef struct node { HEAD int bits : 2; union { char *text; } u; struct node *next; } Node;
enum colour : char { RED = 1, GREEN };
EXPORT(Node *) CALL find(Node *UNUSED(list), int (*test)(void *, ...)) NOTHROW;
static Type table[] = { INIT(0) "a" SUFFIX, [1 ... 2] = { .a.b = 'c' }, old: sizeof(int) };
old(a, b) char *b; { return a ?: *b; }
int main(void) {
  typeof(a + 1) n = ({ int m = (Node *)0 == &&end; m; }), k[2];
  for (int i = 0; i < n; i++) switch (i) { case 1 ... 2: continue; default: goto *p; }
  EACH(x, list) { if (x->a[1]) n++; else if (!n) break; else do n -= va_arg(r, char *); while (0); }
  __try { asm volatile ("" : : "r"(n)); } __except (1) { n = _Generic(n, int: (T){1}, default: 2); }
  end: return n;
}`;

test("no mutation of a program makes the parser throw, or spoils what came before it", () => {
  const original = tokensOf(`int first; ${PROGRAM}`);
  expect(parseC(original, parser).diagnostics).toEqual([]);
  // The grammar must accept all that the rewriting lets through.
  const rejected: unknown[] = [];
  const parseText = parser.parse.bind(parser);
  const spy = vi.spyOn(parser, "parse").mockImplementation((text) => {
    const tree = parseText(text);
    if (tree?.rootNode.hasError) rejected.push(text);
    return tree;
  });
  let state = 1;
  const below = (bound: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % bound;
  };
  for (let round = 0; round < 3000; round++) {
    const tokens = [...original];
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const inserted = Array.from({ length: below(3) }, () => original[below(original.length)]);
      tokens.splice(3 + below(tokens.length - 3), below(3), ...inserted);
    }
    if (below(8) === 0) tokens.length = 3 + below(tokens.length - 3);
    const { items, diagnostics } = parseC(tokens, parser);
    expect(items[0].last).toBe(original[2]);
    if (items.some((item) => item.kind === "definition" && item.damaged)) expect(diagnostics).not.toEqual([]);
  }
  spy.mockRestore();
  expect(rejected.join("\n")).toBe("");
});
