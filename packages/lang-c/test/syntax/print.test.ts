import fc from "fast-check";
import { expect, test } from "vitest";
import { printExpression } from "../../src/syntax/index.ts";
import { MAX_PRINTED_LENGTH } from "../../src/syntax/limits.ts";
import type { Expression } from "../../src/syntax/tree.ts";
import { parse, showValue } from "./support.ts";

function expressionOf(source: string): Expression {
  const { items } = parse(`void f(int a, int b) { return ${source}; }`);
  const statement = items[0].kind === "definition" ? items[0].body.statements[0] : undefined;
  if (statement?.kind !== "return" || !statement.value) throw new Error(`${source} was not read`);
  return statement.value;
}

test.each([
  ["((a) + (b * c))", "a + b * c"],
  ["(a - (b - c)) * d", "(a - (b - c)) * d"],
  ["!(a && b) || (*p).x[(1)]", "!(a && b) || (*p).x[1]"],
  ["-(-a) + (+b)", "- -a + +b"],
  ["g((a, b), c = 1)", "g((a, b), c = 1)"],
  ["(a ? b : c) ?: (d ? e : f)", "(a ? b : c) ?: d ? e : f"],
  ["(const char *)p == (int (*)[2])q", "(const char *)p == (int (*)[2])q"],
  ["sizeof a > sizeof(struct s)", "sizeof(a) > sizeof(struct s)"],
  [String.raw`g('\n', "a\n" "\1\\")`, String.raw`g('\n', "a\n\001\\")`],
  ["({ a; }) + (T){1, 2}.b", "({…}) + (T){1, 2}.b"],
])("%s", (source, expected) => expect(printExpression(expressionOf(source))).toBe(expected));

test("a long expression is clipped", () => {
  const text = printExpression(expressionOf(`${"a + ".repeat(10_000)}b`));
  expect(text).toHaveLength(MAX_PRINTED_LENGTH);
  expect(text).toMatch(/^a \+ a .*…$/);
});

const FORMS = [
  ..."+ - * / % << < >= == & ^ | && || ,".split(" ").map((operator) => `@ ${operator} @`),
  ..."- + ! ~ * & ++ -- sizeof (int) (char*)".split(" ").map((operator) => `${operator} @`),
  ...["@++", "@--", "@->m", "@.m", "@[@]", "@(@)", "@ ? @ : @", "@ ?: @", "a = @", "*@ = @", "@->m += @", "@[@] = @"],
];

test("an expression reads the same with all its parentheses and with only those needed", () => {
  const build = (choices: number[], depth: number): string => {
    const form = depth > 0 ? FORMS[choices.pop() ?? FORMS.length] : undefined;
    return form ? `(${form.replaceAll("@", () => build(choices, depth - 1))})` : "ab"[choices.length % 2];
  };
  fc.assert(
    fc.property(fc.array(fc.nat(FORMS.length), { minLength: 3, maxLength: 8 }), (choices) => {
      const full = expressionOf(build([...choices], 4));
      expect(showValue(expressionOf(printExpression(full)))).toBe(showValue(full));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
