import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { dtg } from "./support/command.ts";
import { folderWith } from "./support/folders.ts";

const PAGE = readFileSync(new URL("../docs/testing.md", import.meta.url), "utf8");
const FRONTEND_ENTRY = new URL("../dist/frontend.js", import.meta.url);
const GRAMMAR = fileURLToPath(new URL("../dist/tree-sitter-python.wasm", import.meta.url));

test("prints the listing that docs/testing.md shows", () => {
  const [, text] = /```python\n(def clamp[^`]*)```/.exec(PAGE) ?? [];
  const [, stdout] = /\$ dtg ir a\.py --function clamp\n([^`]*)```/.exec(PAGE) ?? [];
  expect(dtg(folderWith({ "a.py": text }), "ir", "a.py", "--function", "clamp")).toEqual({
    status: 0,
    stdout,
    stderr: "",
  });
});

test("takes the file from the project or the current folder, with the build flags", () => {
  const folder = folderWith({
    "p/src/a.c": "#include <n.h>\nint f(void) { return N + M; }",
    "inc/n.h": "#define N 40\n",
  });
  for (const file of ["src/a.c", "p/src/a.c"]) {
    const listing = JSON.parse(dtg(folder, "ir", file, "-C", "p", "-Iinc", "-DM=2", "--json").stdout);
    expect(listing).toMatchObject({ file: "src/a.c", language: "c", diagnostics: [], violations: [] });
    expect(listing.functions.at(-1).lines.join("\n")).toContain("constant 42");
  }
  expect(dtg(join(folder, "inc"), "ir", "../p/src/a.c").stdout).toContain("function f()");
});

test("follows the project's configuration, as far as it is trusted", () => {
  const config = JSON.stringify({ c: { defines: { N: 42 } }, frontends: ["./p.mjs"] });
  const folder = folderWith({ "dtg.config.json": config, "p.mjs": "throw 1", "src/a.c": "int f(void) { return N; }" });
  expect(dtg(folder, "ir", "src/a.c").stdout).toMatch(/constant 42 .*\[untrusted-config\]/s);
  expect(dtg(folder, "ir", "src/a.c", "--no-config").stdout).toContain("readName N");
});

test("a syntax error is shown, and is no violation", () => {
  const stdout = expect.stringContaining("error: a.py:2: Invalid syntax. [syntax-error]");
  expect(dtg(folderWith({ "a.py": "a = 1\nb = = 1\n" }), "ir", "a.py")).toEqual({ status: 0, stdout, stderr: "" });
});

test("a plug-in's invalid unit is printed with its violations", () => {
  const plugIn = `
    import { FunctionBuilder, UnitBuilder } from ${JSON.stringify(FRONTEND_ENTRY)};
    const span = { line: 1, column: 0, endLine: 1, endColumn: 1 };
    export default {
      name: "x", suffixes: [".x"], grammar: ${JSON.stringify(GRAMMAR)}, models: { language: "x" },
      decode: String,
      rules: () => ({}),
      lower({ path }) {
        const [builder, code] = [new UnitBuilder("x", path), new FunctionBuilder(span, () => true)];
        code.return(code.constant({ literal: 2, text: "1" }, span), span);
        builder.defineFunction(builder.declareFunction(), { name: "", span, parameters: [], parent: -1, owner: -1 }, code);
        const unit = builder.finish({ lineCount: 1, names: [], typeAliases: [] });
        unit.operands[0] = 9;
        return unit;
      },
    };`;
  const { status, stdout, stderr } = dtg(
    folderWith({ "p.mjs": plugIn, "a.x": "" }),
    "ir",
    "a.x",
    "--frontend",
    "p.mjs",
  );
  expect(stdout).toMatch(/return \(%9\) .*\n\nviolation: a\.x: <top>: operand 0 of %1 is not defined before it\n$/);
  expect([status, stderr]).toEqual([1, "dtg: the unit of a.x has 1 violation\n"]);
});

test.each([
  [["b.py"], 1, "no such folder or file: b.py"],
  [["a.txt"], 1, "a.txt is not a source file"],
  [["."], 1, ". is a folder, not a file"],
  [["a.py", "--function", "g"], 1, "a.py has no function g; it has <top>, f"],
  [["a.py", "--watch"], 2, "ir does not take --watch"],
])("refuses %j", (args, status, message) => {
  const folder = folderWith({ "a.py": "def f(): pass", "a.txt": "" });
  expect(dtg(folder, "ir", ...args)).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
});
