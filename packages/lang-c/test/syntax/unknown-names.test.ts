import { describe, expect, test } from "vitest";
import { show, showBody } from "./support.ts";

describe("macros of missing headers, in declarations", () => {
  test.each([
    ["LIB_EXTERN int LIB_EXPORT f(int a);", "f: fn(a: int) int;"],
    ["EXTERN uLong EXPORT f(void) NOTHROW NONNULL(1);", "f: fn() uLong;"],
    ["static Object *f(Object *Lib_UNUSED(a)) {}", "static f: fn(a: *Object) *Object {}"],
    ["Module_INIT_FUNC init_x(void) {}", "init_x: fn() Module_INIT_FUNC {}"],
    ["API(int) f(); API(Object *) g(Object *); API(Object) h;", "f: fn() int; g: fn(*Object) *Object; h: Object;"],
    [
      "BOOL WINAPI F(_In_ HANDLE h, _Out_writes_(n) char FAR *p, IN OUT DWORD n);",
      "F: fn(h: HANDLE, p: *char, n: DWORD) BOOL;",
    ],
    [
      "typedef DWORD (WINAPI *Start)(LPVOID); typedef Result (*Next)(void);",
      "typedef Start: *fn(LPVOID) DWORD; typedef Next: *fn() Result;",
    ],
    ["int a UNUSED; int B UNUSED = 1; Word c ALIGNED(8), d[2] __unused;", "a: int; B: int = 1; c: Word, d: [2]Word;"],
    ['DEPRECATED("old") char * CALL f(void) FORMAT(printf, 1, 2);', "f: fn() *char;"],
    ["int RENAMED(f, (int a), g) NOTHROW;", "f: fn(a: int) int;"],
    ["struct PAIR(int, 2) a;", "a: struct PAIR;"],
    ["int f PROTO((int a));", "f: fn(a: int) int;"],
    [
      "struct PACKED s { int a; } PACKED_END; struct ALIGNED(8) { int b; } c;",
      "PACKED_END: struct s{a: int}; c: struct {b: int};",
    ],
    ["struct s { Object_HEAD\n int a; };", "struct s{a: int};"],
    [
      "struct s { Object_HEAD Object *a; Object_HEAD Size b; FIELDS(x); Object_HEAD };",
      "struct s{a: *Object, b: Size};",
    ],
    ["struct s { LIST_ENTRY(s) link; DWORD flag : 1; };", "struct s{link: s, flag: DWORD/1};"],
    ['Type t = { HEAD_INIT(0, 0) "name", 1 };', 't: Type = {HEAD_INIT(0, 0), "name", 1};'],
    ["Type t = { HEAD_INIT(0, 0) .name = 1 };", "t: Type = {HEAD_INIT(0, 0), .name=1};"],
    ["Method m[] = { A_METHOD B_METHOD {0} };", "m: []Method = {A_METHOD, B_METHOD, {0}};"],
    ['char *s[] = { PREFIX "a", "%" FORMAT "b" STR(c) };', 's: []*char = {"a", "%b"};'],
    ['DOCUMENT(doc, "text"); static DEFINE_LOCK(lock); int a;', "a: int;"],
    ["BEGIN_DECLS\nREGISTER(a, 1)\nstatic int b;\nEND_DECLS", "static b: int;"],
    ['BEGIN_DECLS extern "C" { int a; END_DECLS }', "a: int;"],
    ["TEST(suite, name) { a; }", "TEST: fn(suite: int, name: int) int {a;}"],
    ["int table[] =\n#include TABLE\nstatic int b;", "table: []int; static b: int;"],
  ])("%s", (source, expected) => expect(show(source)).toBe(expected));
});

describe("macros of missing headers, in statements", () => {
  test.each([
    ["BEGIN_THREADS\n v = g();\n END_THREADS\n return v;", "BEGIN_THREADS; (v = g()); END_THREADS; return v;"],
    ["BEGIN_THREADS g(v); END_THREADS", "BEGIN_THREADS; g(v); END_THREADS;"],
    ["BEGIN_THREADS v += 1; END_THREADS if (v) ;", "BEGIN_THREADS; (v += 1); END_THREADS; if v {}"],
    ["BEGIN_THREADS\n *p = 1; END_THREADS\n (void)g();", "BEGIN_THREADS; ((*p) = 1); END_THREADS; (g() as void);"],
    ["\n LOCK(v)\n g();\n UNLOCK(v)", "LOCK(v); g(); UNLOCK(v);"],
    ["LONG_TYPE\n a = {1}; END_THREADS\n RETURN_NONE;", "a: LONG_TYPE = {1}; END_THREADS; RETURN_NONE;"],
    ["FOREACH(x, list) { g(x); }", "while FOREACH(x, list) {g(x);}"],
    ["\n each(x, list)\n   g(x);", "while each(x, list) g(x);"],
    ["WHEN(v) { a; } else { b; }", "if WHEN(v) {a;} else {b;}"],
    ["if IS_SET(v) a;", "if IS_SET(v) a;"],
    ["STACK_OF(Item) *items = 0; UNUSED Word w;", "items: *Item = 0; w: Word;"],
    [
      "NEW(struct x, &t); NEW(Item *, n); NEW(T, n); NEW(Item, n);",
      "NEW(<struct x>, (&t)); NEW(<*Item>, n); NEW(<T>, n); NEW(<Item>, n);",
    ],
    ["compare(a, <, ); RETRY(v = 1; g());", 'compare(a, "<", ""); RETRY(({(v = 1); g();}));'],
  ])("%s", (source, expected) => expect(showBody(source)).toBe(expected));
});

describe("types and values", () => {
  test.each([
    ["(T)(a); (T)*p; (T)&a; (T)-1;", "(a as T); ((*p) as T); ((&a) as T); ((-1) as T);"],
    ["(v)(a); (v)*p; (v)&a; (v)-1;", "v(a); (v * p); (v & a); (v - 1);"],
    ["T * a; v * b; T (c); v (d);", "a: *T; (v * b); c: T; v(d);"],
    ["sizeof(T); sizeof(v); sizeof(a); sizeof(a_t);", "sizeof(<T>); sizeof(v); sizeof(a); sizeof(<a_t>);"],
    ["{ int T; T * a; } T * b;", "{T: int; (T * a);} b: *T;"],
    ["{ typedef char v; (v)-1; } (v)-1;", "{typedef v: char; ((-1) as v);} (v - 1);"],
    ["for (int T;;) (T)-1; (T)-1;", "for T: int;; (T - 1); ((-1) as T);"],
    ["enum { T }; (T)-1;", "enum {T}; (T - 1);"],
    ["(off_t)-1; (MAX)-1;", "((-1) as off_t); (MAX - 1);"],
    ["(DWORD)-1; DWORD a;", "((-1) as DWORD); a: DWORD;"],
    ["(Word)a; (Item *)a; (Call (*)(int))a;", "(a as Word); (a as *Item); (a as *fn(int) Call);"],
    ["(LPBYTE)&a; (MASK) & a;", "((&a) as LPBYTE); (MASK & a);"],
    ["(Word)(a); (free)(a); (Max)(a, b);", "(a as Word); free(a); Max(a, b);"],
    ["Item *a, **b; Result (*c)(int); g(*a)[1] = 0;", "a: *Item, b: **Item; c: *fn(int) Result; (g((*a))[1] = 0);"],
  ])("%s", (source, expected) => expect(showBody(source)).toBe(expected));

  test("a parameter hides a typedef until its function ends", () => {
    expect(show("typedef int T; void f(int T) { T * a; } void g(void) { T * a; }")).toContain(
      "{(T * a);} g: fn() void {a: *T;}",
    );
  });
});
