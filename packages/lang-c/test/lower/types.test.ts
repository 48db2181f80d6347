/** Declarations that a compiler would refuse, or that are far larger than they look. */
import { expect, test } from "vitest";
import { faultsOf, lower } from "./support.ts";

const chain = (count: number, link: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => link(index)).join("\n");

test.each([
  ["a struct within itself", "typedef struct s { struct s a, b; } T;"],
  ["a struct within itself, unnamed", "typedef struct s { int n; struct s; } T;"],
  ["two structs within each other, unnamed", "struct a { int n; struct b; }; typedef struct b { struct a; } T;"],
  ["typedefs of each other", "typedef U T; typedef T U; typedef T T;"],
  [
    "structs that double",
    `struct s0 { int n; }; ${chain(60, (n) => `struct s${n + 1} { struct s${n} a, b; };`)} typedef struct s60 T;`,
  ],
])("%s", (_, declarations) => {
  const code = "T kept = { 1 }; T f(T *p) { T copy = *p, filled = { 1, .x = 2 }; use(filled, p->x); return copy; }";
  expect(faultsOf(lower(`${declarations}\n${code}`))).toEqual([]);
});
