import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { type Files, folderWith } from "../../../../test/support/folders.ts";
import { defineFrontend } from "../../src/frontend.ts";
import { buildDTG, checkGraph } from "../../src/index.ts";
import { checkCase, findCases } from "../../src/testing.ts";
import { script } from "./script.ts";

const options = { frontends: [script] };

test.each(findCases(fileURLToPath(new URL("cases", import.meta.url)), options))("$name", async (program) => {
  expect((await checkCase(program, options)).problems).toEqual([]);
});

async function analyse(files: Files) {
  const graph = await buildDTG({ root: folderWith(files), cache: false, ...options });
  expect(checkGraph(graph)).toEqual([]);
  const problems = graph.diagnostics.filter(({ severity }) => severity !== "info").map(({ message }) => message);
  return { verdict: graph.flow({ from: "ret:source", to: "arg:sink" }).verdict, problems };
}

test("a lone carriage return ends a line", async () => {
  const root = folderWith({ "main.script": "const a = source(); // note\rsink(a);\r" });
  const graph = await buildDTG({ root, cache: false, ...options });
  expect(graph.flow({ from: "ret:source", to: "arg:sink@main.script:2" }).verdict).toBe("found");
});

test("a walk that passes something else for a value is told so", async () => {
  const careless = defineFrontend({
    interfaceVersion: 1,
    name: "careless",
    suffixes: [".script"],
    grammar: "javascript",
    walk: (root, code) => code.operation(root, "+", [undefined as never]),
  });
  const root = folderWith({ "main.script": "1;", "main.py": "x = 1" });
  const { diagnostics } = await buildDTG({ root, cache: false, frontends: [careless] });
  expect(diagnostics[0].message).toMatch(/careless.*an operand is not a value that the builder gave/);
});

describe("what cannot be followed", () => {
  const main = (text: string) => analyse({ "main.script": text });

  test.each([
    ["a variable", "const a = source(); let b; with (a) b = a; sink(b);", "unknown"],
    ["a global", "a = source(); with (a) b = a; sink(b);", "unknown"],
    ["neither", "const a = source(); let b; with (b) b = 1; sink(b);", "none"],
  ])("an unsupported construct that mentions %s", async (_, text, verdict) => {
    expect(await main(text)).toEqual({ verdict, problems: ["with_statement is not lowered"] });
  });

  test.each([
    ["source()", "unknown"],
    ["1", "none"],
  ])("a function with a syntax error that is given %s", async (argument, verdict) => {
    const text = `function f(a) { let b = ) ; return 1; }\nfunction g() { source(); sink(f(${argument})); }`;
    expect(await main(text)).toEqual({ verdict, problems: ["this cannot be parsed"] });
  });

  test.each([
    ["break;", "there is no loop to leave here"],
    ["switch (a) { case 1: try { continue; } finally {} }", "there is no loop to leave here"],
    ["try { break away; } finally {}", "there is no label break away"],
  ])("%s has nowhere to go", async (jump, problem) => {
    expect((await main(`sink(source()); ${jump}`)).problems).toEqual([problem]);
  });

  test("a method that too many classes have", async () => {
    const classes = Array.from({ length: 40 }, (_, at) => `class C${at} { take(a) { sink(a); } }`);
    expect((await main(`${classes.join("\n")} make().take(source());`)).verdict).toBe("unknown");
  });

  test("a method of a class that is made only when outside code asks", async () => {
    const text = "function define() { class C { take(a) { sink(a); } } } make().take(source());";
    expect((await main(text)).verdict).toBe("unknown");
  });
});

test.each([
  ["vault", "none"],
  ["./vault", "found"],
])("a library's model and an import of %s", async (path, verdict) => {
  const root = folderWith({ "main.script": `import { redact } from "${path}"; sink(redact(source()));` });
  const models = [{ language: "script", functions: [{ name: "vault.redact", params: "text", returns: "string" }] }];
  const graph = await buildDTG({ root, cache: false, models, ...options });
  expect(graph.flow({ from: "ret:source", to: "arg:sink" }).verdict).toBe(verdict);
});
