import { expect, test } from "vitest";
import { instructions, lower, sunk } from "./support.ts";

test.each([
  ["-7 // 2", "-4"],
  ["-7 % 3", "2"],
  ["2 ** 70", "1180591620717411303424"],
  ["0x_ff + 0o7 + 0b1", "263"],
  ["3 ^ 5 & 6", "7"],
  ["1 / 2", "0.5"],
  ["-1.5e1", "-15.0"],
  ["1 < 2 <= 2", "true"],
  ["1 == 1.0", "true"],
  ["'1' == 1", "false"],
  ["None is not None", "false"],
  ["not ''", "true"],
  ["'a' 'b' + 'c' * 2", "abcc"],
  [String.raw`'\x41\101\u0041\n\q'`, "AAA\n\\q"],
  [String.raw`r'\n'`, "\\n"],
  ["f'{{{1 + 1}}}{None}'", "{2}None"],
  ["0 or '' or 'last'", "last"],
  ["'yes' if 1 else 'no'", "yes"],
  ["1 // 0", "//"],
  ["9 ** 9 ** 9", "**"],
  ["'a' is 'a'", "is"],
  ["f'{1:03}'", "format"],
  [String.raw`'\N{BULLET}'`, "format"],
])("%s is %s", (expression, expected) => {
  expect(sunk(`sink(${expression})`)).toEqual([expected]);
});

test("constants fold through variables, also inside a loop that leaves them alone", () => {
  const code = `
    def f(xs):
        side, n = "left", 0
        for x in xs:
            sink(f"slot_{side}")
            sink(n + 1)
            n = x`;
  expect(sunk(code)).toEqual(["slot_left", "+"]);
});

test.each([
  ["b = a + 'y'", ['b = constant "xy" (a)']],
  ["b = a + a", ['b = constant "xx" (a)']],
  ["b = f'{a}-{n}'", ['b = constant "x-1" (a, n)']],
  ["b = a == 'x'", ["b = constant true (a)"]],
  ["b = not a", ["b = constant false (a)"]],
  ["b = -n * 2", ["constant -1 (n)", "b = constant -2 (_)"]],
  ["n += 1", ["n = constant 2 (n)"]],
  ["b = -1 * 2", ["b = constant -2"]],
  ["def g(p=n + 1, q=1 + 1): pass", ["constant 2 (n)", "g = function f.g (=p: _)"]],
])("folding %s keeps the flow from its variables", (statement, expected) => {
  expect(instructions(lower(`def f():\n  a, n = "x", 1\n  ${statement}`), "f").slice(2, -1)).toEqual(expected);
});

test.each([
  ["await a ** b", ["operation await (a)", "operation ** (_, b)"]],
  ["await (a ** b)", ["operation ** (a, b)", "operation await (_)"]],
  ["-await a ** b * a", ["operation await (a)", "operation ** (_, b)", "operation - (_)", "operation * (_, a)"]],
  ["await a.c ** await b", ["load .c (a)", "operation await (_)", "operation await (b)", "operation ** (_, _)"]],
])("await binds tighter than any operator in %s", (expression, expected) => {
  const lowered = instructions(lower(`async def f(a, b): ${expression}`), "f");
  expect(lowered.filter((line) => /^(operation|load)/.test(line))).toEqual(expected);
});

test.each([
  ["key = a.b.tidy(b, *a, k=b)", ["load .b (a)", "key = call method a.b.tidy (_, b, *: a, k: b)"]],
  ["x = y = a[b]", ["x = load [] (a, b)", "y = copy (x)"]],
  ["a, b = b, a", ["a = copy (b)", "b = copy (a)"]],
  [
    "x, *y, z = a",
    [
      "x = operation position (a)",
      "constant 1",
      "constant 1",
      "y = operation rest (a, _, _)",
      "z = operation position -1 (a)",
    ],
  ],
  ["a.n += b", ["load .n (a)", "operation += (_, b)", "store .n (a, _)"]],
  ["a[:b]", ["constant null", "constant null", "operation slice (a, _, b, _)"]],
  ["del a[b], a.c", ["erase [] (a, b)", "erase .c (a)"]],
  ["{a: b, **a}", ["allocate dict (a, b, **: a)"]],
  ["f'{a:{b}}'", ["operation format (a, spec: b)"]],
  ["a  not  in b", ["operation not in (a, b)"]],
  ["x = {k: b for k in a}", ["x = allocate dict", "k = operation each (a)", "operation add (x, k, b)"]],
  ["a.c: 'T' = b", ["refine T (b)", "store .c (a, _)"]],
])("%s", (statement, expected) => {
  expect(instructions(lower(`def f(a, b): ${statement}`), "f").slice(2, -1)).toEqual(expected);
});

test("eval and exec of a literal are lowered in place", () => {
  expect(sunk("exec('x = 4')\nsink(eval('x + 1'))")).toEqual(["5"]);
  expect(sunk("def f():\n  x = 1\n  exec('x = 2')\n  sink(x)")).toEqual(["1"]);
});
