/** Programs of the kind that generators write. In each, the parameter `a` of `f` reaches `sink`, and `b` does not. */
import type { Files } from "../support/folders.ts";

export interface LongProgram {
  readonly name: string;
  readonly files: () => Files;
}

type Part = (index: number) => string;
type Repeat = (part: Part) => string;

const ARMS = 5000;
const TERMS = 10_000;
const ELEMENTS = 100_000;

const repeating =
  (size: number): Repeat =>
  (part) =>
    Array.from({ length: size }, (_, index) => part(index)).join("");

function python(name: string, size: number, body: (each: Repeat) => string): LongProgram {
  const text = (each: Repeat) =>
    `def same(v):\n    return v\n\ndef f(a, b, k):\n${body(each).replace(/^/gm, "    ")}\n    sink(x)\n`;
  return { name: `Python: ${name}`, files: () => ({ "m.py": text(repeating(size)) }) };
}

function c(name: string, size: number, body: (each: Repeat) => string): LongProgram {
  const text = (each: Repeat) =>
    `struct s { int n; char *t; };\nvoid sink(long);\nint same(int v) { return v; }
long f(int a, int b, int k, struct s *p) {\nlong x = 0;\n${body(each)}\nsink(x);\nreturn 0;\n}\n`;
  return { name: `C: ${name}`, files: () => ({ "m.c": text(repeating(size)) }) };
}

export const LONG_PROGRAMS: readonly LongProgram[] = [
  python("elif that calls", ARMS, (each) => `if b: x = 0\n${each((n) => `elif k == ${n}: x = same(a)\n`)}`),
  python("sum of products and calls", TERMS, (each) => `x = a${each((n) => ` + ${n} * same(k)`)}`),
  python("or", TERMS, (each) => `x = ${each((n) => `k == ${n} or `)}a`),
  python("list of names", ELEMENTS, (each) => `x = [${each(() => "k, ")}a]`),
  c("else if that stores", ARMS, (each) => `${each((n) => `if (k == ${n}) p->n = ${n};\nelse `)}p->n = a;\nx = p->n;`),
  c("sum of products and calls", TERMS, (each) => `x = a${each((n) => ` + ${n} * same(k)`)};`),
  c("array of names", ELEMENTS, (each) => `int t[] = { ${each(() => "k, ")}a };\nx = t[k];`),
];
