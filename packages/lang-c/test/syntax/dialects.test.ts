import { describe, expect, test } from "vitest";
import { parse, show, showBody } from "./support.ts";

describe("declarations", () => {
  test.each([
    ["static const char *a, b[2] = {1}, (*c)[3];", "static a: *const char, b: [2]const char = {1}, c: *[3]const char;"],
    ["long unsigned int const n;", "n: const long unsigned int;"],
    ["void (*signal(int, void (*)(int)))(int);", "signal: fn(int, *fn(int) void) *fn(int) void;"],
    ["int f(const char *, ...), g();", "f: fn(*const char, ...) int, g: fn() int;"],
    [
      "int f(int [], int (*)[2], int (int), int a[static 3], int b[*]);",
      "f: fn([]int, *[2]int, fn(int) int, a: [3]int, b: []int) int;",
    ],
    ["int (f)(int a) { return a; }", "f: fn(a: int) int {return a;}"],
    ["int typedef bool, *size_t;", "typedef bool: int, size_t: *int;"],
    ["struct s; struct s *f(void) {}", "struct s; f: fn() *struct s {}"],
    ["struct s f(void) {}", "f: fn() struct s {}"],
    ["struct s { int a : 1, : 2, *b; union { int c; };; } v;", "v: struct s{a: int/1, b: *int, _: union {c: int}};"],
    ['struct s { enum e k : 2; unsigned : 0; _Static_assert(1, ""); };', "struct s{k: enum e/2};"],
    ["enum e { A, B = A + 1, };", "enum e{A, B=(A + 1)};"],
    ["enum e : unsigned char { A [[deprecated]] = 1 }; enum : T { B };", "enum e{A=1}; enum {B};"],
    ["f(a, b, c) char *b; register c; { return a; }", "f: fn(a: int, b: *char, c: int) int {return a;}"],
    ["char *f(a, g) T a; int (*g)(); {}", "f: fn(a: T, g: *fn() int) *char {}"],
    ["main() {} static n = 1; int g(a) {}", "main: fn() int {} static n: int = 1; g: fn(a: int) int {}"],
    ["_Atomic(int *) a; _Atomic int b; _Thread_local static int c;", "a: *int; b: int; static c: int;"],
    [
      "double _Complex z; _Alignas(8) int a; unsigned _BitInt(7) b;",
      "z: double _Complex; a: int; b: unsigned _BitInt;",
    ],
    ["unsigned __int64 a; __int128 b;", "a: unsigned __int64; b: __int128;"],
    ['_Static_assert(sizeof(int) > 1, "no"); ; static_assert(1); asm("nop");', ""],
    ["int a; __typeof__(a + 1) b; typeof(int *) c;", "a: int; b: typeof((a + 1)); c: *int;"],
    ["auto a = 1; __auto_type b = 2; constexpr int c = 3;", "a: auto = 1; b: auto = 2; c: const int = 3;"],
    ["[[nodiscard]] int f([[maybe_unused]] int a) [[gnu::pure]];", "f: fn(a: int) int;"],
    ['extern int f(void) __asm__("g") __attribute__((pure, nonnull(1)));', "extern f: fn() int;"],
    ["struct __attribute__((packed)) s { int a; } __attribute__((aligned(4))) v;", "v: struct s{a: int};"],
    ["__declspec(dllexport) int __stdcall f(int (__cdecl *g)(void));", "f: fn(g: *fn() int) int;"],
    [
      "__extension__ typedef long long big; static __inline__ int f(void) {}",
      "typedef big: long long; static inline f: fn() int {}",
    ],
    ["int asm, typeof, class;", "asm: int, typeof: int, class: int;"],
    ['extern "C" { int a; extern "C" int b; } int c;', "a: int; b: int; c: int;"],
    [
      "int a[] = { [0] = 1, [1 ... 3] = 2, [4] 3, .a.b[1] = {}, old: 4, };",
      "a: []int = {[0]=1, [1..3]=2, [4]=3, .a.b[1]={}, .old=4};",
    ],
  ])("%s", (source, expected) => expect(show(source)).toBe(expected));

  test("the declarators of one declaration share its record", () => {
    const [item] = parse("struct { int a; } b, c;").items;
    expect(item.kind === "declaration" && item.declarators.every(({ type }) => type === item.base)).toBe(true);
  });
});

describe("statements", () => {
  test.each([
    ["if (a) b; else if (c) {} else ;", "if a b; elif c {} else {}"],
    ["if (a) if (b) c; else d;", "if a if b c; else d;"],
    ["for (;;) break; for (a; ; c) continue; for (; b;) ;", "for ;; break; for a;;c continue; for ;b; {}"],
    ["for (T i = 0, j; i < 2; i++, j--) ;", "for i: T = 0, j: T;(i < 2);((i++) , (j--)) {}"],
    ["do a(); while (b); while (c) return;", "do b a(); while c return ;"],
    ["switch (a) { case 1: case 2 ... 3: b; int c; default: }", "switch a {case 1: case 2..3: b; c: int; default:}"],
    ["switch (a) case b ? 1 : 2: c;", "switch a {case (b ? 1 : 2): c;}"],
    ["if (a) here: b; T: int c; end:", "if a {here: b;} T: c: int; end:"],
    ["void *p = &&a; goto *p; goto a;", "p: *void = &&a; goto *p; goto a;"],
    ["__label__ a; [[fallthrough]]; __attribute__((fallthrough));", "{} {} {}"],
    ['__asm__ volatile ("" : "=r"(a) : "r"(b)); __asm { mov eax, c }', "asm<a b> asm<mov eax c>"],
    [
      "__try { __leave; } __except (g()) { a; } __try {} __finally { b; }",
      "try {break;} except {g(); a;} try {} finally {b;}",
    ],
  ])("%s", (source, expected) => expect(showBody(source)).toBe(expected));
});

describe("expressions", () => {
  test.each([
    ["a = b += c || d && e | f ^ g & h", "(a = (b += (c || (d && (e | (f ^ (g & h)))))))"],
    ["a == b < c << d - e - f * g", "(a == (b < (c << ((d - e) - (f * g)))))"],
    ["a ? b, c : d ? e : f", "(a ? (b , c) : (d ? e : f))"],
    ["a ?: b", "(a ?  : b)"],
    ["a, b, c", "((a , b) , c)"],
    ["*p++ = -*++q", "((*(p++)) = (-(*(++q))))"],
    ["*(T *)p = (T)a + b", "((*(p as *T)) = ((a as T) + b))"],
    ["*(T *)p->a[1] |= 1", "((*(p->a[1] as *T)) |= 1)"],
    ["!a-- + -*p++", "((!(a--)) + (-(*(p++))))"],
    ["_Generic(a, int: b) = (T){1} = 2", "(generic(a, int: b) = (<T>{1} = 2))"],
    ["*++p = 1", "((*(++p)) = 1)"],
    ["(a)->b.c->d->e->f->g = (h)", "(a->b.c->d->e->f->g = h)"],
    ["a[b, c](d)", "a[(b , c)](d)"],
    [
      "sizeof a + sizeof(int) * 2 - sizeof(v) - _Alignof(T)",
      "(((sizeof(a) + (sizeof(<int>) * 2)) - sizeof(v)) - sizeof(<T>))",
    ],
    ["sizeof (T){1} + sizeof (v)[0]", "(sizeof(<T>{1}) + sizeof(v[0]))"],
    ["&(struct s){ .a = 1 }.a", "(&<struct s>{.a=1}.a)"],
    ["a = __extension__ ({ int b = 1; b; })", "(a = ({b: int = 1; b;}))"],
    ["_Generic(a, char *: b, default: c)(a)", "generic(a, *char: b, default: c)(a)"],
    ["g(1'000, 0x1p-3f, 10ui64, 1wb, nullptr, true)", "g(1'000, 0x1p-3f, 10ui64, 1wb, nullptr, true)"],
    [String.raw`g('a', '\n', L'\x41', '\0', 'ab')`, "g(#97, #10, #65, #0, #24930)"],
    [String.raw`u8"a\t" "\101\u00e9\""`, String.raw`"a\tAé\""`],
    [
      "va_arg(a, const char *) + offsetof(struct s, b.c[1])",
      "(va_arg(a, <*const char>) + offsetof(<struct s>, b.c[1]))",
    ],
  ])("%s", (source, expected) => expect(showBody(`${source};`)).toBe(`${expected};`));

  test("a node reaches from its first token to its last", () => {
    const [item] = parse('static int n = (a)->b + "c" "d";').items;
    const value = item.kind === "declaration" ? item.declarators[0].initialiser : undefined;
    expect([item.first.text, item.last.text, value?.first.text, value?.last.text]).toEqual(["static", ";", "(", '"d"']);
  });
});
