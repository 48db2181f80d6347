import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type FlowAnswer, type Frontend, INSTRUCTION_WIDTH, InstructionColumn, type Unit } from "@dtg/core";
import { python } from "@dtg/lang-python";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { type Files, folderWith } from "../../../test/support/folders.ts";
import { buildDTG } from "../src/index.ts";
import { marksIn } from "../src/testing/marks.ts";
import {
  type CaseOptions,
  checkCase,
  checkCases,
  checkFlow,
  describeUnit,
  findCases,
  lowerFile,
  lowerText,
  printUnit,
} from "../src/testing.ts";

/** Its lines start at 3. */
const program = (...lines: string[]) => ["def source(): return 'x'", "def sink(v): pass", ...lines, ""].join("\n");
const GOOD = program("a = source()", "sink(a)  # $ flow", "sink(1)  # $ clean");

/** Python under the suffix `.snake`, with its units altered. */
function snake(alter: (unit: Unit) => Unit = (unit) => unit): Frontend {
  return {
    name: "snake",
    suffixes: [".snake"],
    grammar: python.grammar,
    models: { ...python.models, language: "snake" },
    decode: python.decode,
    rules: (linker) => {
      const files = linker.program.files.map(({ unit }) => ({ unit: { ...unit, language: "python" } }));
      const program = { ...linker.program, files };
      return python.rules(
        new Proxy(linker, { get: (own, key) => (key === "program" ? program : Reflect.get(own, key)) }),
      );
    },
    lower: (...given) => alter({ ...python.lower(...given), language: "snake" }),
  };
}

const withDanglingOperand = (unit: Unit): Unit => ({ ...unit, operands: unit.operands.with(0, 999) });

const problemsOf = async (files: Files, options?: CaseOptions) =>
  (await checkCase(folderWith(files), options)).problems;

describe("marks", () => {
  test.each([
    "# $ flow",
    "#$ flow",
    "// $ flow\r",
    "/* $ flow */",
    "-- $ flow",
    "--[[ $ flow ]]",
    ";; $ flow",
    "% $ flow",
    "(* $ flow *)",
    "{- $ flow -}",
    "<!-- $ flow -->",
    "! $ flow",
    "' $ flow",
  ])("%j is one", (comment) => {
    const marks = [{ file: "a", line: 2, code: "sink(x)", expects: "flow", knownMiss: false }];
    expect(marksIn("a", `\nsink(x) ${comment}\n`)).toEqual({ marks, misspelt: [] });
  });

  test.each(["# $ flwo", "# $ Flow", "# $flow", "# $  clean", "# $ flow, known mis", "# $ error, known miss"])(
    "%j is misspelt",
    (comment) => {
      const misspelt = [expect.stringContaining(`a:1: "${comment}" is no mark`)];
      expect(marksIn("a", `sink(x) ${comment}`)).toEqual({ marks: [], misspelt });
    },
  );

  test.each(["f(); $flow = 1;", "// $x is set", "print $ flow", 'price("# $ 5")'])("%j is only code", (line) => {
    expect(marksIn("a", line)).toEqual({ marks: [], misspelt: [] });
  });
});

describe("a folder of cases", () => {
  const FILES = { "b/main.snake": GOOD, "b/notes.txt": "", "a.snake": GOOD, "README.md": "# $ ls", ".git/x": "" };

  test("holds folders and single files, of any frontend", async () => {
    const [folder, frontends] = [folderWith(FILES), [snake()]];
    symlinkSync(join(folder, "b"), join(folder, "b/again"));
    expect(findCases(folder, { frontends }).map(({ name, files, marks }) => [name, files, marks.length])).toEqual([
      ["a.snake", { "a.snake": GOOD }, 2],
      ["b", { "main.snake": GOOD }, 2],
    ]);
    const result = await checkCases(folder, { frontends });
    expect(result).toEqual({ problems: [], cases: 2, marks: 4, passed: 4, knownMisses: 0 });
  });

  test("fails without its frontend", async () => {
    expect((await checkCases(folderWith(FILES))).problems).toEqual([
      expect.stringMatching(/^a\.snake: .* is not a source file/),
      expect.stringMatching(/^b: no source files/),
    ]);
  });

  test("fails for a frontend that cannot be loaded, and says why", async () => {
    const [folder, frontends] = [folderWith({ "a.snake": GOOD }), [{ ...snake(), interfaceVersion: 99 }]];
    const cause = /snake.*99/;
    expect((await checkCases(folder, { frontends })).problems).toEqual([expect.stringMatching(cause)]);
    expect((await checkCase(join(folder, "a.snake"), { frontends })).problems).toEqual([expect.stringMatching(cause)]);
    await expect(lowerFile(join(folder, "a.snake"), { frontends })).rejects.toThrow(cause);
    expect(printUnit(await lowerText("a.py", "", { frontends }))).toMatch(cause);
    expect(() => findCases(folder, JSON.parse('{ "frontends": ["./snake.js"] }'))).toThrow("loads no module");
  });

  test("fails if it is empty or missing, or a case is", async () => {
    const folder = folderWith({ "README.md": "" });
    expect(() => findCases(folder)).toThrow(`there is no case in ${folder}`);
    expect((await checkCases(folder)).problems).toEqual([`there is no case in ${folder}`]);
    expect((await checkCases(join(folder, "x"))).problems).toEqual([expect.stringContaining("no such folder")]);
    mkdirSync(join(folder, "x"));
    expect((await checkCases(folder)).problems).toEqual([expect.stringMatching(/^x: no source files/)]);
  });
});

describe("a case", () => {
  test.each([
    [["sink(1)  # $ flow"], "a.py:4: sink(1): is marked flow, but the verdict is none"],
    [["sink(a)  # $ clean"], "a.py:4: sink(a): is marked clean, but the verdict is found"],
    [["sink(a)  # $ flow, known miss"], "a.py:4: sink(a): is no longer a miss"],
    [["b = a  # $ clean"], "a.py:4: b = a: arg:sink matches nothing on this line"],
    [["b = a  # $ flow, known miss"], "a.py:4: b = a: arg:sink matches nothing on this line"],
    [["b = a + 'x'  # $ flow", "sink(b)  # $ flow"], "a.py:4: b = a + 'x': arg:sink matches nothing on this line"],
    [["sink(a)  # $ flow", "sink(a)  # flow"], "a.py:5: this sink has no mark"],
    [["sink(a)  # $ flow", "b = 1  # $ claen"], 'a.py:5: "# $ claen" is no mark'],
    [["sink(a)  # $ flow", "b = = 1"], "a.py:5: Invalid syntax. [syntax-error]"],
    [["b = 1  # $ error"], "a.py:4: b = 1: is marked error, but none starts on this line"],
    [[], "the case has no mark"],
  ])("with %j has a problem", async (lines, problem) => {
    expect(await problemsOf({ "a.py": program("a = source()", ...lines) })).toEqual([expect.stringContaining(problem)]);
  });

  test("may have known misses, expected errors and calls over several lines", async () => {
    const text = program("sink(", "  source())  # $ flow", "sink(1)  # $ flow, known miss", "b = = 1  # $ error");
    const result = await checkCase(folderWith({ "a.py": text }));
    expect(result).toEqual({ problems: [], marks: 3, passed: 2, knownMisses: 1 });
  });

  test("is not clean for want of a source", async () => {
    expect(await problemsOf({ "a.py": program("sink(1)  # $ clean") })).toEqual([
      "a.py:3: sink(1): the source ret:source matches nothing",
    ]);
  });

  test("hides no mark in a file that is left out", async () => {
    const files = { "a.py": GOOD, "b.rb": "sink(1) # $ clean", "c.py": GOOD };
    expect(await problemsOf(files, { exclude: ["c.py"] })).toEqual([
      "b.rb: has marks, but no frontend made a unit of it",
      "c.py: has marks, but no frontend made a unit of it",
    ]);
  });

  test("takes other ends, and build options", async () => {
    const files = { "a.c": "void put(int, int);\nvoid f(int x) {\n  put(1, V); // $ flow\n  put(x, 1); // $ clean\n}" };
    expect(await problemsOf(files, { source: ["param:f.x"], sink: "arg:put#1", c: { defines: ["V=x"] } })).toEqual([]);
  });

  test.each([{ sink: "arg:sink@a.py" }, { source: [] }, { jobs: 0 }])("throws for the options %j", async (options) => {
    await expect(problemsOf({ "a.py": GOOD }, options)).rejects.toMatchObject({ code: "usage" });
  });

  test("checks the units of built-in frontends, which a build trusts", async () => {
    const { lower } = python;
    const spy = vi.spyOn(python, "lower").mockImplementation((...given) => ({ ...lower(...given), lineCount: 1 }));
    onTestFinished(() => spy.mockRestore());
    expect(await problemsOf({ "a.py": GOOD })).toContainEqual(expect.stringMatching(/^a\.py: span \d+ is malformed$/));
  });

  test("reports a frontend's invalid IR", async () => {
    const problems = await problemsOf({ "a.snake": GOOD }, { frontends: [snake(withDanglingOperand)] });
    expect(problems[0]).toMatch(/^a\.snake:1: .*snake.*is not defined before it/);
  });
});

test.each<[string, (path: FlowAnswer["paths"][0]) => FlowAnswer["paths"]]>([
  ["without a witness", () => []],
  ["is empty", () => [[]]],
  ["which is no source", (path) => [path.slice(1)]],
  ["which is no sink", (path) => [path.slice(0, -1)]],
  ["breaks off", (path) => [path, path.toSpliced(1, 1)]],
  ["which the graph lacks", (path) => [[{ ...path[0], to: path[path.length - 1].to }]]],
])("a false witness is caught: %s", async (problem, forge) => {
  const root = folderWith({ "a.py": program("a = source()", "b = a + 'x'", "c = b + 'y'", "sink(c + b)") });
  const [graph, query] = [await buildDTG({ root, cache: false }), { from: "ret:source", to: "arg:sink" }];
  const answer = checkFlow(graph, query);
  expect(answer).toMatchObject({ verdict: "found", problems: [] });
  vi.spyOn(graph, "flow").mockReturnValue({ ...answer, paths: forge(answer.paths[0]) });
  expect(checkFlow(graph, query).problems).toEqual([expect.stringContaining(problem)]);
});

describe("one file", () => {
  test("is lowered from a text", async () => {
    expect(printUnit(await lowerText("a.py", "def f(x):\n  return x\n"))).toContain(
      "function f(x)\nb0:\n  x%0 = parameter",
    );
    await expect(lowerText("a.rb", "")).rejects.toThrow("no frontend reads a.rb");
  });

  test("is lowered within its project, even if that leaves it out", async () => {
    const root = folderWith({ "src/a.c": '#include "../n.h"\nint f(void) { return N; }', "n.h": "#define N 7\n" });
    const unit = await lowerFile(join(root, "src/a.c"), { root, exclude: ["*"] });
    expect([unit.file, printUnit(unit)]).toEqual(["src/a.c", expect.stringContaining("constant 7")]);
    await expect(lowerFile(join(root, "n.h"), { root: join(root, "src") })).rejects.toThrow("does not lie in");
    await expect(lowerFile(root)).rejects.toThrow("is a folder");
  });

  test("keeps what its frontend threw", async () => {
    const cause = new Error("no such node");
    const frontends = [
      snake(() => {
        throw cause;
      }),
    ];
    const message = "the frontend snake failed on a.snake: no such node";
    await expect(lowerText("a.snake", "", { frontends })).rejects.toMatchObject({ message, cause });
  });

  test("is described as far as it can be", async () => {
    const unit = await lowerText("a.py", "def f(): pass\ndef g(x): return x\n");
    const instructions = unit.instructions.with(InstructionColumn.detail, 99).with(INSTRUCTION_WIDTH, 77);
    const functions = [...unit.functions];
    functions.length++;
    const { functions: listed, violations } = describeUnit({ ...unit, instructions, functions });
    expect(listed.map(({ name }) => name)).toEqual(["<top>", "f", "g", "<function 3>"]);
    expect(listed[0].lines.join("\n")).toMatch(/%0 = function <malformed>.*\n.*<op 77>/);
    expect(listed[2].lines.at(-1)).toMatch(/^ {2}return \(x%0\) +; line 2, %1$/);
    expect(violations).not.toEqual([]);
  });
});
