/**
 * Generates small C programs that always end and have no undefined behaviour.
 *
 * Every function has the same variables: the numbers `x`, `y` and `z`, the pointers `p` and `q` to a number, the boxes
 * `s` and `t`, the pointers `b` and `c` to a box, the array `u`, the pointer `v` into an array with two numbers left,
 * the array of boxes `w`, and the function pointer `h`. So any piece fits anywhere. A function calls only earlier ones.
 *
 * Nothing dangles: a function's own pointers may point anywhere, but a pointer within a box only to what is static or
 * allocated, and none is returned. A statement has one side effect besides calls. The marker survives `|`.
 */
import fc from "fast-check";
import { type Code, code, indented, oneOf, weighted } from "./templates.ts";

const PRELUDE = `#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int source(void) { return 4242; }
static void sink(int value) { printf("%d\\n", value); }
static int flag(void) { return rand() >> 8 & 1; }

struct inner { int m, n; };
struct box { int a, b; struct inner in; int items[2]; struct box *link; };

static int g, k, table[3];
static struct box shared = {.link = &shared};

static struct box *make(int a, int b) {
    struct box *box = calloc(1, sizeof *box);
    box->a = a;
    box->b = b;
    box->link = box;
    return box;
}

static int keep(int item) { return item; }
static int drop(int item) { return 0; }
static int hold(int item) { static int held; int old = held; held = item; return old; }
static int (*const filters[])(int) = {keep, drop};

static void put(int *out, int item) { *out = item; }
static void swap(int *left, int *right) { int held = *left; *left = *right; *right = held; }
static void aim(int **out, int *target) { *out = target; }
static void put_b(void *context, int item) { ((struct box *)context)->b = item; }
static struct box flipped(struct box box) { swap(&box.a, &box.b); return box; }

static int last(int count, ...) {
    va_list rest;
    va_start(rest, count);
    int item = 0;
    while (count--) item = va_arg(rest, int);
    va_end(rest);
    return item;
}
`;

const index = oneOf("0", "1", "flag()");
const member = oneOf("a", "b", "a", "b", "in.m", "in.n", "items[0]", "items[1]", "items[flag()]");
const condition = oneOf("flag()", "flag()", "!flag()", "1", "0", "x == 0", "p == q", "flag() && y");
const boxVariable = oneOf("s", "t", "s", "t", "w[0]", "w[1]", "w[flag()]", "shared");
const knownBox = oneOf("b", "c", "b", "c", "b->link", "s.link");

const place = fc.oneof(
  weighted(4, oneOf("x", "y", "z")),
  weighted(1, oneOf("g", "k")),
  weighted(2, oneOf("*p", "*q")),
  weighted(2, code`${boxVariable}.${member}`),
  weighted(2, code`${knownBox}->${member}`),
  weighted(2, code`${oneOf("u", "u", "v", "table")}[${index}]`),
  weighted(1, oneOf("u[2]", "*v", "*(v + 1)")),
);

const atom = fc.oneof(weighted(6, place), weighted(2, oneOf("0")), weighted(2, oneOf("source()")));

const pointer = fc.oneof(weighted(2, oneOf("p", "q", "v", "u + 1", "(flag() ? p : q)")), weighted(4, code`&${place}`));

const arrayPointer = oneOf("u", "u + 1", "&u[flag()]", "v", "table", "s.items", "b->items");
const lastingBox = fc.oneof(oneOf("&shared", "b->link", "c->link"), code`make(${atom}, ${atom})`);

const boxPointer = fc.oneof(
  weighted(3, knownBox),
  weighted(3, code`&${boxVariable}`),
  weighted(2, lastingBox),
  weighted(1, oneOf("w", "w + 1", "(flag() ? b : c)")),
);

const box = fc.oneof(
  weighted(2, boxVariable),
  weighted(2, code`*${knownBox}`),
  weighted(1, code`flipped(${boxVariable})`),
  weighted(1, code`(struct box){${atom}, .in.n = ${atom}, .link = ${lastingBox}}`),
);

const simpleNumber = fc.oneof(
  weighted(8, atom),
  weighted(1, code`${atom} | ${atom}`),
  weighted(1, code`(int)(long)${atom}`),
  weighted(1, code`${condition} ? ${atom} : ${atom}`),
  weighted(2, code`${oneOf("h", "(*h)", "filters[0]", "filters[flag()]")}(${atom})`),
  weighted(1, code`last(2, ${atom}, ${atom})`),
);

const mutation = fc.oneof(
  code`${place} |= ${atom};`,
  code`put(${pointer}, ${atom});`,
  code`swap(${pointer}, ${pointer});`,
  code`put_b(${boxPointer}, ${atom});`,
  code`${fc.oneof(boxVariable, code`*${knownBox}`)} = ${box};`,
  code`${boxVariable}.in = ${knownBox}->in;`,
  code`memmove(${boxPointer}, ${boxPointer}, sizeof(struct box));`,
  code`memmove(${arrayPointer}, ${arrayPointer}, ${oneOf("1", "2")} * sizeof(int));`,
  code`for (int *at = ${arrayPointer}, i = 0; i < 2; i++) ${oneOf("*at++ = x", "y |= *at++", "at[i] = z")};`,
);

const rebinding = fc.oneof(
  weighted(3, code`${oneOf("p", "q")} = ${pointer};`),
  weighted(1, code`aim(&q, ${pointer});`),
  weighted(3, code`${oneOf("b", "c")} = ${boxPointer};`),
  weighted(2, code`${knownBox}->link = ${lastingBox};`),
  weighted(1, code`v = ${arrayPointer};`),
  weighted(1, code`h = ${oneOf("keep", "&drop", "hold", "filters[flag()]")};`),
);

function block(callees: readonly string[], depth: number, ...extras: Code[]): Code {
  const calls = callees.map((name) =>
    weighted(2, code`${name}(${atom}, ${pointer}, ${boxPointer}, ${arrayPointer}, ${box})`),
  );
  const choices = [
    weighted(8, code`${place} = ${fc.oneof(weighted(6, simpleNumber), ...calls)};`),
    weighted(4, code`sink(${place});`),
    weighted(4, rebinding),
    weighted(4, mutation),
    ...extras.map((extra) => weighted(2, extra)),
  ];
  if (depth > 0) choices.push(weighted(6, compound(callees, depth - 1, extras)));
  return fc
    .array(fc.oneof(...choices), { minLength: depth + 1, maxLength: 2 * depth + 2 })
    .map((statements) => statements.join("\n"));
}

/** Each `@` stands for a label's number, which `numbered` gives out by depth. */
function compound(callees: readonly string[], depth: number, extras: readonly Code[]): Code {
  const body = (...more: Code[]) => block(callees, depth, ...extras, ...more).map(indented);
  const plain = body();
  const loop = body(code`if (flag()) ${oneOf("break", "continue")};`);
  const label = `label@${depth}`;
  const ending = oneOf("", "\n    break;");
  return fc.oneof(
    code`if (${condition}) {\n${plain}\n}`,
    code`if (${condition}) {\n${plain}\n} else {\n${plain}\n}`,
    code`for (int i = 0; i < 2; i++) {\n${loop}\n}`,
    code`do {\n${loop}\n} while (flag() && flag());`,
    code`switch (flag() + flag()) {\ncase 0:\n${plain}${ending}\ndefault:\n${plain}${ending}\ncase 1:\n${plain}\n}`,
    code`if (flag()) goto ${label};\n${plain}\n${label}:;`,
    code`${label}:;\n${plain}\nif (flag() && flag()) goto ${label};`,
    code`if (flag()) goto ${label};\nif (${condition}) {\n${plain}\n${label}:;\n${plain}\n}`,
    code`if (flag() && flag()) return ${simpleNumber};`,
  );
}

/** Labels of one depth come in pairs, a jump and its target, that never interleave. */
function numbered(program: string): string {
  const counts = [0, 0, 0];
  return program.replace(/@(\d)/g, (_, depth: string) => `${depth}_${counts[Number(depth)]++ >> 1}`);
}

const LOCALS = `int y = 0, z = 0, u[3] = {0}, *q = &z, (*h)(int) = keep;
struct box t = {.link = make(0, 0)}, w[2] = {t, t}, *c = &t;`;

function definition(name: string, body: Code): Code {
  const whole = code`${LOCALS}\n${body}\nreturn ${simpleNumber};`.map(indented);
  return code`static int ${name}(int x, int *p, struct box *b, int *v, struct box s) {\n${whole}\n}\n`;
}

/** Whatever `top` did, its effect on each place is looked at. */
const FINAL_SINKS = `x y z g k *p *q s.a s.b s.in.n t.a t.items[1] b->a b->b b->in.m c->b b->link->a w[0].a w[1].b
  shared.a u[0] u[1] u[2] v[0] v[1] table[1]`.replace(/\s*(\S+)/g, "\nsink($1);");

const taint = code`${place} = source();`;

/** Each round takes other branches. */
const MAIN = `int main(void) {
    for (int round = 0; round < 40; round++) {
        int number = 0, numbers[2] = {0};
        top(0, &number, make(0, 0), numbers, *make(0, 0));
    }
    return 0;
}`;

export const cPrograms: Code = code`${PRELUDE}
${definition("leaf", block([], 1))}
${definition("middle", block(["leaf"], 1))}
${definition("top", code`${taint}\n${taint}\n${taint}\n${block(["leaf", "middle"], 2)}\n${block(["middle"], 1)}${FINAL_SINKS}`)}
${MAIN}
`.map(numbered);
