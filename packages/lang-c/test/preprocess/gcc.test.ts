import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { c, run, spelled } from "./support.ts";

const SEED = Number(process.env.DTG_SEED ?? 20240607);
const PROGRAMS = Number(process.env.DTG_PROGRAMS ?? 1500);
const hasGcc = spawnSync("gcc", ["--version"]).status === 0;

/** Each name has one signature, so that most calls have the right number of arguments. */
const SIGNATURES: Readonly<Record<string, readonly string[] | undefined>> = {
  A: undefined,
  B: undefined,
  AB: undefined,
  Z: [],
  F: ["x"],
  G: ["x"],
  H: ["x", "y"],
  V: ["..."],
  W: ["x", "..."],
  N: ["x", "rest..."],
};
const NAMES = Object.keys(SIGNATURES);
const words = (items: fc.Arbitrary<string>, maxLength: number) =>
  fc.array(items, { maxLength }).map((list) => list.join(" "));

function text(leaves: fc.Arbitrary<string>, depth: number): fc.Arbitrary<string> {
  const leaf = fc.oneof(leaves, leaves, fc.constantFrom(...NAMES), fc.constantFrom("p", "1", "+", '"s\\n"', "'\"'"));
  if (depth === 0) return words(leaf, 2);
  const inner = text(leaves, depth - 1);
  const calls = Object.entries(SIGNATURES).map(([name, parameters = []]) => {
    const open = parameters.at(-1)?.endsWith("...") ? 1 : 0;
    const count = { minLength: parameters.length - open, maxLength: parameters.length + open };
    return fc
      .tuple(fc.array(inner, count), fc.constantFrom(",", ", "))
      .map(([list, comma]) => `${name}(${list.join(comma)})`);
  });
  return words(
    fc.oneof(
      leaf,
      leaf,
      fc.oneof(...calls),
      inner.map((inside) => `(${inside})`),
    ),
    3,
  );
}

function definition(name: string): fc.Arbitrary<string> {
  const signature = SIGNATURES[name];
  const parameters = (signature ?? []).map((parameter) =>
    parameter === "..." ? "__VA_ARGS__" : parameter.replace("...", ""),
  );
  const operand = fc.constantFrom("A", "B", "q", ...parameters, ...parameters);
  const forms = [operand, operand, fc.array(operand, { minLength: 2, maxLength: 3 }).map((list) => list.join(" ## "))];
  if (parameters.length > 0) forms.push(fc.constantFrom(...parameters).map((parameter) => `#${parameter}`));
  if (signature?.at(-1)?.endsWith("...")) {
    const option = words(fc.oneof(...forms), 2).map((inside) => `__VA_OPT__(${inside})`);
    forms.push(
      fc.constant(`(q , ## ${parameters.at(-1)})`),
      fc.tuple(fc.constantFrom("", "", "q ## ", "#"), option).map((parts) => parts.join("")),
    );
  }
  return text(fc.oneof(...forms), 1).map(
    (body) => `#undef ${name}\n#define ${name}${signature ? `(${signature})` : ""} ${body}`,
  );
}

const { expression } = fc.letrec<{ expression: string }>((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      "0",
      "1",
      "2",
      "7u",
      "-1",
      "010",
      "'a'",
      "0xffffffffffffffff",
      "4294967296",
      "defined A",
      "defined(F)",
    ),
    fc
      .tuple(tie("expression"), fc.constantFrom(..."+ - * & | ^ < > <= >= == != && ||".split(" ")), tie("expression"))
      .map((parts) => parts.join(" ")),
    fc
      .tuple(tie("expression"), fc.constantFrom("/ 3", "% 5", "<< 33", ">> 2"))
      .map(([left, rest]) => `((${left}) ${rest})`),
    fc.tuple(fc.constantFrom("!", "~", "-"), tie("expression")).map(([operator, operand]) => `${operator}(${operand})`),
    fc.tuple(tie("expression"), tie("expression"), tie("expression")).map(([test, a, b]) => `(${test} ? ${a} : ${b})`),
  ),
}));

const use = text(fc.constantFrom("A", "B", "r"), 2).map((line) => `${line} ;`);
const line = fc.oneof(use, use, use, fc.oneof(...NAMES.map(definition)), fc.constantFrom("#undef A", "#undef F"));
const conditional = fc
  .tuple(expression, line, expression, line, line)
  .map(([first, a, second, b, otherwise]) => `#if ${first}\n${a}\n#elif ${second}\n${b}\n#else\n${otherwise}\n#endif`);
const interruptedCall = fc
  .tuple(expression, use, use)
  .map(([test, a, b]) => `H(r,\n#if ${test}\n${a}\n#else\n${b}\n#endif\n) ;`);
const program = fc
  .tuple(
    fc.tuple(...NAMES.map(definition)),
    fc.array(fc.oneof(line, line, conditional, interruptedCall), { minLength: 3, maxLength: 6 }),
  )
  .map((parts) => `${parts.flat().join("\n")}\n`);

/** What gcc makes of each program, or nothing where it rejects one, as it does a paste that makes no token. */
function throughGcc(programs: readonly string[]): (string | undefined)[] {
  const input = programs.map((source, index) => `#line 1 "program${index}"\n${source}END_OF_PROGRAM\n`).join("");
  const flags = ["-E", "-P", "-w", "-fno-diagnostics-show-caret", "-x", "c", "-"];
  const { stdout, stderr } = spawnSync("gcc", flags, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  const rejected = new Set(Array.from(stderr.matchAll(/^program(\d+):.* error/gm), (match) => Number(match[1])));
  const outputs = stdout.split("END_OF_PROGRAM");
  expect(outputs).toHaveLength(programs.length + 1);
  return programs.map((_, index) => (rejected.has(index) ? undefined : c(outputs[index])));
}

describe.skipIf(!hasGcc)("generated macro programs", () => {
  it("give the tokens of gcc -E", { timeout: 120_000 }, () => {
    const programs = fc.sample(program, { seed: SEED, numRuns: PROGRAMS });
    const compared = throughGcc(programs)
      .map((expected, index) => ({ source: programs[index], expected }))
      .filter(({ expected }) => expected !== undefined);
    expect(compared.length).toBeGreaterThan(PROGRAMS / 2);
    const different = compared.filter(({ source, expected }) => spelled(run(source)) !== expected);
    const [shortest] = different.sort((a, b) => a.source.length - b.source.length);
    if (shortest)
      expect(spelled(run(shortest.source)), `${different.length} differ, such as\n${shortest.source}`).toBe(
        shortest.expected,
      );
  });
});
