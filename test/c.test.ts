/** What C's graph holds beyond flows, and how it takes bad and deep input. */
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildDTG, checkGraph, type ProjectGraph } from "@dtg/sdk";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith, writeFiles } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";

const graphOfC = (source: string) => graphOf({ "main.c": source });
const callsOf = (graph: ProjectGraph) => [...graph.calls()].map(({ caller, callee }) => `${caller} ${callee}`).sort();
const verdictOf = (graph: ProjectGraph, from: string, to: string) => graph.flow({ from, to }).verdict;
const edgeOf = (graph: ProjectGraph, label: string) => [...graph.edges()].find((edge) => edge.label === label);
const repeat = (count: number, part: (index: number) => string, between = " ") =>
  Array.from({ length: count }, (_, index) => part(index)).join(between);

describe("nodes", () => {
  test.each([
    ["unsigned long v", "unsigned long"],
    ["const char *v", "const char *"],
    ["count_t v", "count_t"],
    ["Undeclared *v", "Undeclared *"],
    ["struct s **v", "struct s **"],
    ["int v[4]", "int *"],
    ["int (*v)(int, ...)", "int (*)(int, ...)"],
  ])("%s has the type %s", async (parameter, type) => {
    const graph = await graphOfC(`typedef int count_t; void f(${parameter}) { use(v); }`);
    expect(graph.select("param:f.v")).toMatchObject([{ type }]);
  });

  test("structs, pointers to them and unions have schemas", async () => {
    const graph = await graphOfC(`
      typedef struct { int x; const char *name; struct { char tag[4]; }; } Point;
      union word { int i; float f; };
      void f(Point *p, Point q, union word w) { use(p, q, w); }`);
    const fields = [
      { name: "x", type: "int" },
      { name: "name", type: "const char *" },
      { name: "tag", type: "char[4]" },
    ];
    for (const name of ["p", "q"])
      expect(graph.select(`param:f.${name}`)[0].schema).toEqual({ kind: "struct", name: "Point", fields });
    expect(graph.select("param:f.w")[0].schema).toMatchObject({
      kind: "union",
      name: "word",
      fields: [{ name: "i" }, { name: "f" }],
    });
  });

  test.each([
    ["char v[4 * N];", ["length == 12"]],
    ["int v[2][3];", ["length == 2"]],
    ["int v[] = { 1, 2, n };", ["length == 3"]],
    ["char v[n];", []],
    ["int v = n; assert(v > 0);", ["v > 0"]],
  ])("%s is constrained by %j", async (code, constraints) => {
    const graph = await graphOfC(`enum { N = 3 }; void f(int n) { ${code} use(v); }`);
    expect(graph.select("f.v")[0].constraints).toEqual(constraints);
  });
});

describe("guards", () => {
  test.each([
    ["if (k > 1) a *= 3;", ["k > 1"]],
    ["if (k > 1) a++; else a *= 3;", ["!(k > 1)"]],
    ["if (!k) a++; else if (a) a *= 3;", ["k", "a"]],
    ["if (k) a++; a *= 3;", []],
    ["a = k ? a * 3 : a;", ["k"]],
    ["while (a < k) a *= 3;", ["a < k"]],
    ["for (int i = 0; i < k; i++) a *= 3;", ["i < k"]],
    ["do a *= 3; while (a < k);", []],
    ["switch (k) { case 1: case 2: a *= 3; }", ["k == 1 || k == 2"]],
    ["switch (k) { case 1: break; default: a *= 3; }", ["default of switch (k)"]],
    ["switch (k) { case 1: a++; case 2: a *= 3; }", []],
    ["#ifdef FAST\na *= 3;\n#endif", ["defined(FAST)"]],
    ["#ifdef FAST\na++;\n#else\nif (k) a *= 3;\n#endif", ["!defined(FAST)", "k"]],
    ["#if 1\na *= 3;\n#endif", []],
  ])("%j runs under %j", async (code, guard) => {
    const graph = await graphOfC(`int f(int a, int k) {\n${code}\nreturn a; }`);
    expect(edgeOf(graph, "*")?.guard).toEqual(guard);
  });

  test("each arm's version of a function has its condition, and a dead one is absent", async () => {
    const graph = await graphOfC(`#ifdef WIN
      int f(int a) { return a * 3; }
      #elif 0
      int f(int a) { return a % 3; }
      #else
      int f(int a) { return a / 3; }
      #endif`);
    expect(["*", "%", "/"].map((label) => edgeOf(graph, label)?.guard)).toEqual([
      ["defined(WIN)"],
      undefined,
      ["!defined(WIN)"],
    ]);
  });
});

describe("across files", () => {
  const file = (name: string, body: string) => `#include "util.h"
    static int kept;
    static int pick(int x, int y) { ${body} }
    int ${name}(int x, int y) { return twice(pick(x, y)); }
    int ${name}_kept(void) { return SCALE(kept); }`;
  const FILES = {
    "util.h": "static inline int twice(int n) { return n + n; }\n#define SCALE(x) ((x) * 3)\n",
    "a.c": file("a", "kept = x; return x;"),
    "b.c": file("b", "return y;"),
  };

  test("an edge from a macro has its use and its definition", async () => {
    expect(edgeOf(await graphOf(FILES), "*")).toMatchObject({
      ref: { file: "a.c", line: 5 },
      source: { file: "util.h", line: 2 },
    });
  });

  test("a header's inline function appears once", async () => {
    expect((await graphOf(FILES)).select("param:twice.n")).toMatchObject([{ metadata: { file: "util.h" } }]);
  });

  test.each([
    ["param:a.x", "ret:twice@a.c", "found"],
    ["param:a.y", "ret:twice@a.c", "none"],
    ["param:b.y", "ret:twice@b.c", "found"],
    ["param:a.x", "ret:twice@b.c", "none"],
    ["param:a.x", "a.c:5", "found"],
    ["param:a.x", "b.c:5", "none"],
  ])("same-named statics stay apart: %s to %s is %s", async (from, to, verdict) => {
    expect(verdictOf(await graphOf(FILES), from, to)).toBe(verdict);
  });

  test("the call plane has an edge only for the argument that gets through", async () => {
    const graph = await graphOf(FILES);
    const through = [...graph.edges()].filter(({ plane, label }) => plane === "call" && label === "pick");
    const upstream = through.map(({ from }) => graph.lineage({ of: from, direction: "upstream" }).nodes);
    const parameters = upstream.flat().filter(({ kind }) => kind === "parameter");
    expect(parameters.map(({ name }) => name).sort()).toEqual(["a.x", "b.y"]);
  });
});

test("calls() follows tables, and leaves out what is only handed to outside code", async () => {
  const graph = await graphOfC(`
    static int up(int x) { return x; } static int down(int x) { return x; } static int later(int x) { return x; }
    static const struct { int (*run)(int), (*stop)(int); } ops = { up, down };
    int f(int x) { schedule(later); return ops.run(x); }
    int g(int x) { return f(x); }`);
  expect(callsOf(graph).filter((call) => !call.endsWith("schedule"))).toEqual(["f up", "g f"]);
});

test("alias tells objects and members apart", async () => {
  const graph = await graphOfC(`void f(int k) {
    struct { int x, y; } s; int z;
    int *a = &s.x, *b = &s.y, *c = k ? a : &z, *d = malloc(4), *e = malloc(4);
    use(a, b, c, d, e); }`);
  const verdicts = ["ac", "ab", "bc", "de"].map(([one, other]) => graph.alias(`f.${one}`, `f.${other}`).verdict);
  expect(verdicts).toEqual(["found", "none", "none", "none"]);
});

describe("bad input costs only itself", () => {
  const doubling = `#define M0 x\n${repeat(60, (index) => `#define M${index + 1} M${index} M${index}`, "\n")}`;
  test.each<[string, string, Record<string, string>?]>([
    ["include-cycle", '#include "a.h"', { "a.h": '#include "b.h"\n', "b.h": '#include "a.h"\n' }],
    ["include-cycle", '#include "self.h"', { "self.h": '#include "self.h"\n#include "self.h"\n' }],
    ["recursive-macro", "#define A (B + 1)\n#define B (A + 1)\nint v = A;"],
    ["macro-budget", `${doubling}\nvoid big(void) { M60; }`],
    ["unbalanced-conditional", "#ifdef OPEN"],
    ["unbalanced-conditional", "#endif\n#else"],
    ["not-c", '#include "x.h"', { "x.h": "namespace n { template <class T> class V { public: T *at(); }; }\n" }],
  ])("%s (%#)", async (reason, start, headers = {}) => {
    const graph = await graphOf({
      ...headers,
      "bad.c": `${start}\nint after(int x) { return x; }\n`,
      "good.c": "int after(int); void good(int x) { sink(after(x)); }\n",
    });
    expect(graph.diagnostics.map((diagnostic) => diagnostic.reason)).toContain(reason);
    expect(callsOf(graph)).toContain("good after");
    expect(verdictOf(graph, "param:good.x", "arg:sink")).toBe("found");
    expect(checkGraph(graph)).toEqual([]);
  });

  test("an include leaves the root only for a folder that the user named", async () => {
    const names = ["relative", "absolute", "linked", "through", "named"];
    const defining = (name: string) => [`${name}/a.h`, `#define ${name.toUpperCase()} ${name}\n`];
    const folder = folderWith({ ...Object.fromEntries(names.map(defining)), "root/empty.h": "" });
    const includes = [
      '"../relative/a.h"',
      `"${join(folder, "absolute/a.h")}"`,
      '"link/a.h"',
      "<../through/a.h>",
      "<a.h>",
    ];
    const functions = names.map((name) => `int ${name.toUpperCase()}(int x) { return x; }`);
    const root = join(folder, "root");
    writeFiles(root, { "main.c": [...includes.map((name) => `#include ${name}`), ...functions].join("\n") });
    symlinkSync(join(folder, "linked"), join(root, "link"), "junction");
    const graph = await buildDTG({ root, jobs: 1, cache: false, c: { includeFolders: [join(folder, "named")] } });
    onTestFinished(() => graph.close());
    expect(names.filter((name) => graph.select(`param:${name}.x`).length > 0)).toEqual(["named"]);
  });
});

test.each([
  ["5,000 else-ifs", `${repeat(5000, (index) => `if (k == ${index}) r = ${index}; else`)} r = x;`],
  ["10,000 terms", `r = x ${repeat(10_000, () => "+ k")};`],
  ["10,000 tests", `if (k ${repeat(10_000, () => "&& k")}) r = x;`],
  ["5,000 cases", `switch (k) { ${repeat(5000, (index) => `case ${index}: r = ${index}; break;`)} default: r = x; }`],
  ["100,000 numbers", `int t[] = { ${repeat(100_000, String, ",")}, x }; r = t[k];`],
  ["100,000 strings", `char *t[] = { ${repeat(100_000, (index) => `"${index}"`, ",")}, (char *)x }; r = *t[k];`],
])("%s build", async (_, code) => {
  const graph = await graphOfC(`void f(int x, int k) { int r = 0; ${code} sink(r); }`);
  expect(graph.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(verdictOf(graph, "param:f.x", "arg:sink")).toBe("found");
});

/** These need undecided arms, undeclared names or another compiler, so they cannot be run as the programs in cases/ are. */
describe("a flow is kept", () => {
  const arms = (first: string, second = "") => `\n#ifdef A\n${first}\n#else\n${second}\n#endif\n`;
  test.each([
    ["past an if that may be absent", `${arms("if (0)")} sink(x);`],
    ["past an else that may be absent", `${arms("if (k) x = 0; else")} if (k) x = 0; else sink(x);`],
    ["past an operand that may be absent", `if (1 ${arms("&& 0")}) sink(x);`],
    ["to a label in each arm", `if (k) goto out; x = 0; ${arms("out: k++;", "out: sink(x);")}`],
    ["from a designator in each arm", `struct { int a; } v = { ${arms(".a = x,", ".a = 0,")} }; sink(v.a);`],
    ["through a static in each arm", `${arms("static int v; v = x;", "static int v;")} sink(v);`],
    ["through an array that may be a pointer", `${arms("char v[4]; *v = x;", "char *v = malloc(4);")} sink(*v);`],
    ["through a typedef that may be a pointer", "int v = 0; put(&v, x); sink(v);"],
    [
      "when a designator adds to braces",
      "struct { struct { int a, b; } i; } v = { .i = { x }, .i.b = 1 }; sink(v.i.a);",
    ],
    ["through a struct that points at itself", "struct n { struct n *p; int a; } v = { &v }; v.a = x; sink(v.p->a);"],
    ["through a copy of an undeclared struct", "T v; v.a = x; T *p = &v, w = *p; sink(w.a);"],
    ["past a division of an undeclared type", "real d = 1; if (d / 2) sink(x);"],
    ["through functions named like built-ins", "trap(1); sink(expect(1, x));"],
    ["into a pointer that assembly writes", 'char *p = 0; asm("" : "=r"(p) : "r"(x)); sink(p);'],
    ["into the argument of setjmp", "if (setjmp(sink(x))) return;"],
    ["from the middle of a __try", "int v = 0; __try { v = x; g(); v = 0; } __except (1) { sink(v); }"],
    ["from a return in a __try", "int v = 0; __try { v = x; return; } __finally { sink(v); }"],
  ])("%s", async (_, code) => {
    const graph = await graphOfC(`${arms("typedef int H;", "typedef int *H;")} void put(H h, int n) { *h = n; }
      void f(int x, int k) { ${code} }`);
    expect(verdictOf(graph, "param:f.x", "arg:sink")).toBe("found");
  });
});

test("an unknown macro may assign to its argument, so the branch on it stays", async () => {
  const graph = await graphOfC("void f(int s) { int x = 0; FETCH(x); if (x) sink(s); }");
  expect(verdictOf(graph, "param:f.s", "arg:sink")).toBe("found");
});
