/** Whatever the parser lets through, lowering makes a sound unit of. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { faultsOf, lower } from "./support.ts";

const PROGRAMS = [
  `int f(int k, int *p) { int x = 0; static int n; if (k) goto in;
     while (k-- && p) { if (!x) continue; in: x += *p++; if (x > 3) break; }
     again: switch (k) { int y; case 1: case 2: y = x; do { case 3: n++; } while (x--); default: goto again; case 4 ... 6: return y; }
     for (int i = 0; i < k; i++) x = i ? x : k ?: 2; do { x = 1; } while (0); return x || n; }`,
  `typedef struct s { int a, b[2]; struct s *next; union { char *t; long u; }; } S; enum e { A, B = 3 } v;
   S table[] = { [A] = { .a = 1, .b[1] = 2 }, [1 ... 2].t = "x", 3, 4 }; int (*hook)(int);
   S g(S in, unknown w) { S own = { 0, { 1 }, &own }, *p = &table[1]; own = in; p->next = &(S){ .u = w.m };
     typeof(own) c = *p; memset(&c, 0, sizeof c); memcpy(p, &w, 4); (*hook)(((char *)p)[1]); return p[1]; }`,
  `#define TWICE(x) ({ int t = x; t + t; })\n int h(int k, ...) { va_list ap; jmp_buf b; void *to = &&one; va_start(ap, k);
     if (setjmp(b)) return k; assert(k > 0); k = TWICE(va_arg(ap, int)); goto *to; one: k = _Generic(k, int: 1, default: k);
     __try { if (k) return g(k); __leave; } __finally { k++; } asm("" : "=r"(k)); if (k) goto *to; exit(k); }`,
  `int m(int k) { int x = k; if (k) goto out; \n#ifdef A\n char b[4]; if (x) x = 1; else \n#endif\n x++;
     if (k \n#if B\n && x \n#endif\n ) goto out; switch (k) { \n#ifdef C\n case 1: x = 2; \n#else\n default: break; \n#endif\n }
     \n#ifdef D\n out: if (x--) goto out; \n#else\n out: x = 3; \n#endif\n return x; }`,
].map((program) => program.match(/\n?#.*\n|\w+|"[^"]*"|->|\+=|\+\+|--|&&|\|\||\.\.\.|\S/g) as string[]);

/** Edits of single tokens mostly break the syntax, so whole statements are moved about as well. */
const edit = fc.record({
  kind: fc.constantFrom("drop", "copy", "replace"),
  whole: fc.boolean(),
  at: fc.noBias(fc.nat(9999)),
  from: fc.noBias(fc.nat(9999)),
});

test.each(PROGRAMS.map((_, index) => index))("mutations of program %i", (index) => {
  expect(lower(PROGRAMS[index].join(" ")).diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
  const property = fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
    let source = PROGRAMS[index];
    for (const { kind, whole, at, from } of edits) {
      const parts = whole ? source.join("\0").split(/(?<=[;{}:])\0/) : [...source];
      const added = kind === "drop" ? [] : [parts[from % parts.length]];
      parts.splice(at % parts.length, kind === "copy" ? 0 : 1, ...added);
      source = parts.join("\0").split("\0");
    }
    const text = source.join(" ");
    expect(faultsOf(lower(text)), text).toEqual([]);
  });
  fc.assert(property, { seed: 3, numRuns: 500, includeErrorInReport: true });
});
