/** Whatever a plug-in does wrong, the command names it, the file and the cause, and the other languages are built. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Files } from "./support/folders.ts";
import { SOURCES, toy, WITH_TOY, Workshop } from "./support/plug-ins.ts";

const section = (id: number, ...content: number[]) => [id, content.length, ...content];
const text = (name: string) => [name.length, ...Buffer.from(name)];

/** A WebAssembly library with one function, which gives the address 0. The language version there is 0. */
function wasmExporting(name: string): Uint8Array {
  return Uint8Array.from([
    ...[0, ...Buffer.from("asm"), 1, 0, 0, 0],
    ...section(0, ...text("dylink.0"), ...section(1, 0, 0, 0, 0)),
    ...section(1, 1, 0x60, 0, 1, 0x7f),
    ...section(3, 1, 0),
    ...section(7, 1, ...text(name), 0, 0),
    ...section(10, 1, 4, 0, 0x41, 0, 0x0b),
  ]);
}

const GRAMMARS = {
  "toy/old.wasm": wasmExporting("tree_sitter_old"),
  "toy/other.wasm": wasmExporting("main"),
  "toy/text.wasm": "text",
};

const workshop = (overrides: string, more: Files = {}) =>
  new Workshop({ ...SOURCES, ...GRAMMARS, ...toy(overrides), ...more });
const withRules = (own: string) => `rules: (linker) => { const base = rules(linker); return { ...base, ${own} }; }`;
const atSecond = (code: string) =>
  withRules(`interpret(site) { base.interpret(site); if (site.text === "second") ${code}; }`);
const withBridge = (own: string) => `bridges: [{ name: "way", languages: ["python", "toy"], connect() {}, ${own} }]`;
const lowering = (own: string) =>
  `lower: (file, parser) => { const unit = lower(file, parser); return file.path === "a.toy" ? ${own} : unit; }`;

/** The records of the export, less the diagnostics, and what the command says. */
function exported(shop: Workshop, ...flags: string[]) {
  const { status, stdout, stderr } = shop.dtg("export", "app", ...flags);
  expect(status, stderr).toBe(0);
  const { diagnostics, recordCount, tables, ...graph } = JSON.parse(stdout);
  return { graph, said: stderr };
}

const plainGraphs = new Map<string, unknown>();
function graphOfSound(...flags: string[]): unknown {
  const key = flags.join(" ");
  if (!plainGraphs.has(key)) plainGraphs.set(key, exported(workshop(""), ...flags).graph);
  return plainGraphs.get(key);
}

function expectOneLine(said: string, start: string, cause: string): void {
  expect(said.trimEnd().split("\n")).toEqual([expect.stringContaining(cause)]);
  expect(said.slice(0, start.length)).toBe(start);
}

const MODULE = "toy/index.mjs:1";

test.each([
  ["interfaceVersion: 2", MODULE, "it is written for interface version 2, and this dtg has version 1"],
  ["lower: undefined", MODULE, "its lower must be a function"],
  ["async walk() {}", MODULE, "its walk must be a function that is not async"],
  ['suffixes: [".toy", ".x.py"]', MODULE, "it claims .x.py, which belongs to python"],
  ['fileNames: ["main.c"]', MODULE, "it claims main.c, which belongs to c"],
  ['grammar: "jsno"', MODULE, "tree-sitter-wasms has no grammar named jsno; did you mean json?"],
  ['grammar: "none.wasm"', MODULE, "its grammar toy/none.wasm cannot be read (ENOENT)"],
  ['grammar: "text.wasm"', MODULE, "its grammar toy/text.wasm cannot be used: "],
  ['grammar: "other.wasm"', MODULE, "toy/other.wasm cannot be used: it is WebAssembly, but no tree-sitter grammar"],
  ['grammar: "old.wasm"', MODULE, "toy/old.wasm cannot be used: Incompatible language version 0"],
  ['rules() { throw new Error("no rules"); }', MODULE, "it failed in rules: no rules (index.mjs:5)"],
  ["rules: async (linker) => rules(linker)", MODULE, "it failed in rules: it must not be async"],
  [withRules("async interpret() {}"), MODULE, "it failed in rules: its rule interpret must not be async"],
  [withRules("moduleName() {}"), MODULE, "building the graph: moduleName gave something other than text"],
  [
    atSecond('site.gap("odd", () => "no text", [site.result])'),
    MODULE,
    "building the graph: a rule gave something other than text",
  ],
  ["rules: () => ({})", "a.toy:1", "it failed in linking: rules.moduleName is not a function"],
  ['models: { functions: [{ name: "toy.f", flows: ["x -> result"] }] }', MODULE, 'model toy.f: "x" is no parameter'],
  [atSecond('fail("in a rule")'), "a.toy:3", "it failed in linking: in a rule (parts.mjs:"],
  [atSecond('site.watch(site.result, () => fail("in a watcher"))'), "a.toy:3", "it failed in linking: in a watcher"],
  [atSecond('linker.later(4, () => fail("in a task"))'), "a.toy:3", "it failed in linking: in a task"],
  [atSecond("site.add(site.result, undefined)"), "a.toy:3", "site.add was given undefined in place of an object"],
  [atSecond("site.copy(site.result, site.operand)"), "a.toy:3", "type function in place of a Ref (index.mjs:5)"],
  [atSecond('site.sub("x").as("y").derive(undefined, site.result)'), "a.toy:3", "site.derive was given undefined"],
  [atSecond('site.load(site.operand(0), "name", site.result)'), "a.toy:3", "type string in place of a key"],
  [atSecond('site.gap("odd", "text", [site.operand])'), "a.toy:3", "site.gap was given a value of type function"],
  [atSecond("linker.solver.add(site.result.cel, linker.heap.allocate(base.packs.keywords))"), "a.toy:3", "has no cell"],
  [withRules('typeName() { throw "no error"; }'), "a.toy:1", "it failed in building the graph: no error"],
  [`${withBridge("")}, ${atSecond('fail("not the bridge")')}`, "a.toy:3", "it failed in linking: not the bridge"],
])("a frontend with { %s } is left out", (overrides, place, cause) => {
  const { graph, said } = exported(workshop(overrides), ...WITH_TOY);
  expectOneLine(said, `dtg: ${place}: the frontend toy is left out: `, cause);
  expect(graph).toEqual(graphOfSound());
});

test.each([
  ['name: "python"', "python is left out: another frontend is named python"],
  ['name: fail("at once")', "toy/index.mjs is left out: it failed as it was imported: at once"],
  ["name: (", "toy/index.mjs is left out: it failed as it was imported: Unexpected token"],
  ['name: await import("./lost.mjs")', "toy/index.mjs is left out: it failed as it was imported: Cannot find module"],
])("so is one with { %s }", (overrides, cause) => {
  const { graph, said } = exported(workshop(overrides), ...WITH_TOY);
  expectOneLine(said, `dtg: ${MODULE}: the frontend `, cause);
  expect(graph).toEqual(graphOfSound());
});

test.each(['() => fail("lost")', '() => ["../secret.toy"]'])("and one whose libraryImports is %s", (imports) => {
  const shop = workshop(`libraryImports: ${imports}`, { "lib/x.toy": "[]", "secret.toy": "[]" });
  const { graph, said } = exported(shop, "--library", "lib", ...WITH_TOY);
  expectOneLine(said, "dtg: a.toy:1: the frontend toy is left out: ", "it failed in libraryImports: ");
  expect(graph).toEqual(graphOfSound());
});

test.each([
  ["connect: 1", MODULE, "its connect must be a function"],
  ['connect: () => fail("no way")', MODULE, "it failed in linking: no way"],
  ['connect: async () => fail("no way")', MODULE, "it failed in linking: it must not be async"],
  ['connect: (linker) => linker.later(3, () => fail("later"))', MODULE, "it failed in linking: later"],
  ['models: [{ language: "c", functions: [{ name: "f", params: "?" }] }]', MODULE, "model f: "],
  ['wants: () => fail("no wish")', "a.toy:1", "it failed in wants: no wish"],
  ["wants: () => true, read: () => new Map()", "a.toy:1", "it failed in read: it must give JSON data"],
  ['generatorOf: () => fail("no tool")', "a.toy:1", "it failed in generatorOf: no tool"],
  ["embedded: () => [1]", "a.toy:1", "it failed in embedded: it must give a list of { path, bytes }"],
])("a bridge with { %s } is left out alone", (own, place, cause) => {
  const shop = workshop(withBridge(own));
  const { graph, said } = exported(shop, "--no-cache", ...WITH_TOY);
  expectOneLine(said, `dtg: ${place}: the bridge way of the frontend toy is left out: `, cause);
  expect(shop.takeLog()).toEqual(["a.toy main", "b.toy main"]);
  expect(graph).toEqual(graphOfSound(...WITH_TOY));
});

test.each([
  [lowering('fail("too hard")'), "failed: too hard (parts.mjs:"],
  [lowering("undefined"), "failed: it must give a unit, and gave undefined"],
  [lowering("{}"), "failed: it must give a unit, and what it gave has no instructions"],
  [lowering('Promise.reject(new Error("late"))'), "failed: it must not be async"],
  [lowering('{ ...unit, file: "p.py" }'), "failed: it gave a unit whose file is p.py"],
  [lowering('{ ...unit, language: "c" }'), "failed: it gave a unit whose language is c, not toy"],
  [lowering("{ ...unit, operands: unit.operands.with(0, 999) }"), "failed: invalid IR: <top>: "],
  [lowering('{ ...unit, diagnostics: ["wrong"] }'), "failed: each diagnostic must be"],
  [lowering("{ ...unit, extra() {} }"), "failed: it gave a unit that holds more than data"],
  // The parser's address is made to lie outside the memory, so that it traps and stays broken.
  [
    lowering('(parser[0] = 2 ** 30, parser.parse("[]"))'),
    "failed: its grammar json crashed: memory access out of bounds",
  ],
  ['decode: (bytes) => bytes.includes(10) ? fail("no text") : ""', "failed in decode: no text"],
])("{ %s } costs one file", (overrides, cause) => {
  const { graph, said } = exported(workshop(overrides), ...WITH_TOY);
  expectOneLine(said, "dtg: a.toy:1: the frontend toy ", cause);
  expect(graph).toEqual(graphOfSound("--exclude", "a.toy", ...WITH_TOY));
});

test.each([
  ['fail("too hard")', "too hard \\(parts.mjs:\\d+\\)"],
  ['Promise.reject(new Error("late"))', "it must not be async"],
  ['(parser[0] = 2 ** 30, parser.parse("[]"))', "its grammar json crashed: .*"],
])("dtg ir says why { %s } gives no unit", (own, cause) => {
  const { status, stderr } = workshop(lowering(own)).dtg("ir", "a.toy", "-C", "app", ...WITH_TOY);
  expect([status, stderr]).toEqual([1, expect.stringMatching(`^dtg: the frontend toy failed on a.toy: ${cause}\n$`)]);
});

describe("after a fault", () => {
  const BROKEN = atSecond('fail("in a rule")');

  test("a sound plug-in stays", () => {
    const sound = toy('name: "twin", suffixes: [".twin"], rules: (linker) => ({ ...rules(linker), language: "twin" })');
    const shop = workshop(BROKEN, {
      "twin/index.mjs": sound["toy/index.mjs"],
      "twin/parts.mjs": String(sound["toy/parts.mjs"]).replaceAll("toy", "twin"),
      "app/t.twin": '["one", "two"]',
    });
    const { stdout, stderr } = shop.dtg(
      "flow",
      "-C",
      "app",
      "t.one",
      "t.two",
      "--frontend",
      "twin/index.mjs",
      ...WITH_TOY,
    );
    expectOneLine(stderr, "dtg: a.toy:3: the frontend toy is left out", "in a rule");
    expect(stdout).toMatch(/^found/);
  });

  test("a selector that then matches nothing comes with the reason", () => {
    const { status, stderr } = workshop(BROKEN).dtg("trace", "-C", "app", "a.first", ...WITH_TOY);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/toy is left out: .*in a rule.*\n.*matches nothing/)]);
  });

  test.each([BROKEN, "interfaceVersion: 2", 'lower: () => fail("never")'])(
    "{ %s } is the error if nothing is left",
    (overrides) => {
      const { status, stderr } = workshop(overrides).dtg("stats", "app", "--include", "*.toy", ...WITH_TOY);
      expect([status, stderr]).toEqual([
        1,
        expect.stringMatching(/^dtg: \S+:\d: the frontend toy .*; nothing else is left to build\n$/),
      ]);
    },
  );

  test("no graph is cached", () => {
    const shop = workshop(BROKEN);
    exported(shop, ...WITH_TOY);
    const entries = readdirSync(join(shop.folder, "cache")).filter((name) => name.endsWith(".dtg"));
    expect(entries).toHaveLength(Object.keys(SOURCES).length);
  });

  test("an update brings the plug-in back once the cause is gone", () => {
    const languages = workshop(BROKEN).evaluate(`
      const models = [{ language: "toy" }];
      const graph = await buildDTG({ root: "app", frontends: ["toy/index.mjs"], models });
      const before = Object.keys(graph.stats().languages);
      fs.writeFileSync("app/a.toy", '["first"]');
      await graph.update();
      return [before, Object.keys(graph.stats().languages), graph.diagnostics];`);
    expect(languages).toEqual([["c", "python"], ["c", "python", "toy"], []]);
  });

  test("a value that may have crossed the lost bridge is not said to go nowhere", () => {
    const bridged = (own: string) =>
      workshop(`bridges: [{ name: "way", languages: ["toy", "c"], connect() {} }], ${own}`);
    const flow = (shop: Workshop, from: string, to = "param:take.taken") =>
      shop.dtg("flow", "-C", "app", from, to, ...WITH_TOY).stdout;
    expect(flow(bridged(""), "param:give.given")).toMatch(/^none/);
    const shop = bridged(BROKEN);
    expect(flow(shop, "param:give.given")).toMatch(/^unknown.*a bridge that is left out/s);
    expect(flow(shop, "param:give.spare")).toMatch(/^none/);
    expect(flow(shop, "param:f.y", "f.z")).toMatch(/^none/);
  });

  test("nor is one that may have gone into a file that failed", () => {
    const shop = new Workshop({
      "calls.mjs": `import { defineFrontend } from "dtg-sdk/frontend";
        export default defineFrontend({
          interfaceVersion: 1, name: "calls", suffixes: [".calls"], grammar: "json",
          walk(root, code) {
            const [from, to] = root.descendantsOfType("string_content");
            const call = (name, args) => code.call(name, name.text, code.read(name), args);
            call(to, [call(from, [])]);
          },
        });`,
      "app/a.calls": '["source",\n"relay"]',
      "app/b.calls": '["other",\n"sink"]',
      "app/broken.calls": "[]",
      "app/p.py": "def f(x, y):\n    relay(x)\n",
    });
    const flow = (...args: string[]) =>
      JSON.parse(shop.dtg("flow", "-C", "app", "--frontend", "calls.mjs", "--json", ...args).stdout);
    expect(flow("ret:source", "arg:sink", "--exclude", "broken.calls").verdict).toBe("none");
    const { verdict, gaps } = flow("ret:source", "arg:sink");
    expect(verdict).toBe("unknown");
    expect(gaps).toMatchObject([{ reason: "left-out-code", location: { file: "a.calls", line: 2 } }]);
    expect(flow("param:f.x", "param:f.y").verdict).toBe("none");
  });

  test("an error that is no plug-in's is thrown as it is", () => {
    const messages = workshop("").evaluate(`
      const refusal = (more) => buildDTG({ root: "app", frontends: ["toy/index.mjs"], ...more }).catch((error) => error.message);
      const onProgress = ({ stage }) => { if (stage === "graph") throw new Error("my own"); };
      return [await refusal({ onProgress }), await refusal({ models: [{ language: "c", functions: [{ name: "f", params: "?" }] }] })];`);
    expect(messages).toEqual(["my own", 'model f: "?" is no parameter']);
  });
});
