import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Files, folderWith, writeFiles } from "../../../test/support/folders.ts";
import { type BuildOptions, buildDTG, type ProjectGraph } from "../src/index.ts";
import { LIMIT_RANGES } from "../src/limits.ts";

const NAME = "dtg.config.json";
const APP = { "app.py": "import ext\ndef run(a, b):\n    print(ext.pick(a, b))\n" };
const SWITCH = "void sink(int);\nvoid run(int a, int b) {\n#if FIRST\n  sink(a);\n#else\n  sink(b);\n#endif\n}\n";
const INCLUDING = { "main.c": `#include <choice.h>\n${SWITCH}` };
const PICK_FIRST = "def pick(a, b):\n    return a\n";

const picking = (name: string) => ({
  language: "python",
  functions: [{ name: "ext.pick", params: "a, b", flows: [`${name} -> result`] }],
});
const json = JSON.stringify;
const project = (config: unknown, files: Files = APP) => folderWith({ ...files, [NAME]: json(config) });
const build = (config: unknown, files?: Files, options: Partial<BuildOptions> = {}) =>
  buildDTG({ root: project(config, files), ...options });
const pathsOf = (graph: ProjectGraph) => graph.files.map(({ path }) => path);
const reaching = (graph: ProjectGraph, to = "arg:print") =>
  ["a", "b"].filter((name) => graph.flow({ from: `param:run.${name}`, to }).verdict === "found");
const withheld = (graph: ProjectGraph) =>
  graph.diagnostics.filter(({ reason }) => reason === "untrusted-config").map(({ message }) => message.split(";")[0]);

describe("keys", () => {
  const THREE = { "a.py": "", "b.py": "", "c.py": "" };

  test("the options' include replaces the file's, and their exclude follows the file's", async () => {
    expect(pathsOf(await build({ include: ["a.py"] }, THREE))).toEqual(["a.py"]);
    expect(pathsOf(await build({ include: ["a.py"] }, THREE, { include: ["b.py"] }))).toEqual(["b.py"]);
    expect(pathsOf(await build({ exclude: ["a.py", "b.py"] }, THREE, { exclude: ["!a.py", "c.py"] }))).toEqual([
      "a.py",
    ]);
  });

  test("another file can be named, or none; a root that is a file has its folder's", async () => {
    const root = project({ include: ["a.py"] }, { ...THREE, "ci/other.json": json({ include: ["c.py"] }) });
    expect(pathsOf(await buildDTG({ root, config: join(root, "ci/other.json") }))).toEqual(["c.py"]);
    expect(pathsOf(await buildDTG({ root, config: false }))).toHaveLength(3);
    await expect(buildDTG({ root, config: "none.json" })).rejects.toThrow("no such configuration file: none.json");
    expect(reaching(await buildDTG({ root: join(project({ models: [picking("b")] }), "app.py") }))).toEqual(["b"]);
  });

  test("models are inline or in files, and the options' win", async () => {
    const files = { ...APP, "m/one.json": json(picking("b")), "m/list.json": json([picking("a")]) };
    expect(reaching(await build({ models: [picking("a")] }))).toEqual(["a"]);
    expect(reaching(await build({ models: ["m/one.json"] }, files))).toEqual(["b"]);
    expect(reaching(await build({ models: ["m/one.json", "m\\list.json"] }, files))).toEqual(["a"]);
    expect(reaching(await build({ models: ["m/one.json"] }, files, { models: [picking("a")] }))).toEqual(["a"]);
  });

  test("the options' macros win, one by one", async () => {
    const sunk = async (c: object, given?: BuildOptions["c"]) =>
      reaching(await build({ c }, { "main.c": SWITCH }, { c: given }), "arg:sink");
    expect(await sunk({ defines: { FIRST: true } }, { defines: ["OTHER"] })).toEqual(["a"]);
    expect(await sunk({ defines: ["FIRST"] }, { undefines: ["FIRST"] })).toEqual(["b"]);
    expect(await sunk({ undefines: ["FIRST"] })).toEqual(["b"]);
    expect(await sunk({ undefines: ["FIRST"] }, { defines: ["FIRST"] })).toEqual(["a"]);
  });

  test("include folders, libraries and compile commands in the root need no trust", async () => {
    const files = {
      ...INCLUDING,
      "x/choice.h": "#define FIRST 1\n",
      "y/choice.h": "#define FIRST 0\n",
      "out/compile_commands.json": json([{ file: "../main.c", command: "cc -I../y" }]),
    };
    expect(reaching(await build({ c: { includeFolders: ["x"] } }, files), "arg:sink")).toEqual(["a"]);
    expect(reaching(await build({ c: { includeFolders: ["y"] } }, files), "arg:sink")).toEqual(["b"]);
    expect(reaching(await build({ c: { compileCommands: "out" } }, files), "arg:sink")).toEqual(["b"]);
    const graph = await build({ libraries: ["deps"] }, { ...APP, "deps/ext.py": PICK_FIRST });
    expect([pathsOf(graph), reaching(graph)]).toEqual([[".lib1/ext.py", "app.py"], ["a"]]);
  });
});

describe("limits", () => {
  test("fileSizeKiB skips a larger source, and the option goes over the file", async () => {
    const root = project({ limits: { fileSizeKiB: 1 } }, { ...APP, "big.py": "x = 1\n".repeat(200) });
    const graph = await buildDTG({ root, limits: { fileSizeKiB: undefined } });
    expect(pathsOf(graph)).toEqual(["app.py"]);
    expect(graph.diagnostics).toMatchObject([{ reason: "file-too-large", message: "is over the limit of 1 KiB" }]);
    expect(pathsOf(await buildDTG({ root, limits: { fileSizeKiB: 2 } }))).toEqual(["app.py", "big.py"]);
  });

  test("objectsPerValue says how many receivers stay apart, whatever is cached", async () => {
    const names = Array.from({ length: 20 }, (_, at) => `K${at}`);
    const classes = names.map((name) => `class ${name}:\n    def go(self): pass\n`).join("");
    const made = names.map((name) => `${name}()`).join(", ");
    const [root, cache] = [folderWith({ "a.py": `${classes}for one in [${made}]:\n    one.go()\n` }), folderWith({})];
    const sureCalls = async (objectsPerValue?: number) =>
      [...(await buildDTG({ root, cache, limits: { objectsPerValue } })).calls()].filter(
        ({ confidence }) => confidence !== "guessed",
      ).length;
    expect([await sureCalls(), await sureCalls(64), await sureCalls(2)]).toEqual([0, 20, 0]);
  });

  test("the option has the bounds of the schema", async () => {
    const schema = JSON.parse(
      readFileSync(new URL("../../../schemas/dtg.config.schema.json", import.meta.url), "utf8"),
    );
    expect(schema.properties.limits.properties).toMatchObject(LIMIT_RANGES);
    await expect(build({}, APP, { limits: { objectsPerValue: 65 } })).rejects.toThrow(
      "the option limits.objectsPerValue must be a whole number from 2 to 64",
    );
  });
});

describe("an untrusted file reads nothing outside the root", () => {
  const outside = () =>
    folderWith({ "choice.h": "#define FIRST 1\n", "ext.py": PICK_FIRST, "m.json": json(picking("a")), [NAME]: "{" });

  test.for(["a path", "a link"])("through %s", async (way) => {
    const [root, far] = [folderWith({ ...APP, ...INCLUDING }), outside()];
    const path = way === "a link" ? "far" : far;
    if (way === "a link") symlinkSync(far, join(root, "far"));
    const c = { includeFolders: [path] };
    writeFiles(root, { [NAME]: json({ exclude: ["far"], libraries: [path], c, models: [`${path}/m.json`] }) });
    const graph = await buildDTG({ root });
    expect(pathsOf(graph)).toEqual(["app.py", "main.c"]);
    expect(withheld(graph)).toEqual([
      `libraries[0]: did not read ${path}, which leads out of the root`,
      `c.includeFolders[0]: did not read ${path}, which leads out of the root`,
      `models[0]: did not read ${path}/m.json, which leads out of the root`,
    ]);
    const trusted = await buildDTG({ root, trustConfig: true });
    expect([withheld(trusted), reaching(trusted, "arg:sink")]).toEqual([[], ["a"]]);
    expect(pathsOf(trusted)).toContain(".lib1/ext.py");
  });

  test("through a link in a library", async () => {
    const root = project({ libraries: ["deps"] }, { ...APP, "deps/keep": "" });
    symlinkSync(join(outside(), "ext.py"), join(root, "deps/ext.py"));
    const graph = await buildDTG({ root });
    expect(pathsOf(graph)).toEqual(["app.py"]);
    expect(graph.diagnostics.map(({ reason }) => reason)).toContain("symlink-outside");
    expect(pathsOf(await buildDTG({ root, trustConfig: true }))).toContain(".lib1/ext.py");
  });

  test("through its compile commands", async () => {
    const commands = json([{ file: "main.c", arguments: ["cc", "-I", outside()] }]);
    const root = project({ c: { compileCommands: "db.json" } }, { ...INCLUDING, "db.json": commands });
    expect(reaching(await buildDTG({ root }), "arg:sink")).toContain("b");
    expect(reaching(await buildDTG({ root, trustConfig: true }), "arg:sink")).toEqual(["a"]);
  });

  test("by being a link, or naming a folder whose database is one", async () => {
    const root = folderWith(APP);
    symlinkSync(join(outside(), NAME), join(root, NAME));
    expect(withheld(await buildDTG({ root }))).toEqual(["links out of the root and was not read"]);
    const other = project({ c: { compileCommands: "." } });
    symlinkSync(join(outside(), NAME), join(other, "compile_commands.json"));
    expect(withheld(await buildDTG({ root: other }))).toEqual([expect.stringMatching(/^c.compileCommands: did not/)]);
  });

  test("and its models for a frontend that was not loaded are passed over", async () => {
    const graph = await build({ frontends: ["toy"], models: [{ language: "toy" }, picking("b")] });
    expect([withheld(graph), reaching(graph)]).toEqual([["frontends: did not load toy"], ["b"]]);
  });
});

describe("edits", () => {
  test("an update and the cache notice the file and its model files", async () => {
    const [root, cache] = [folderWith({ ...APP, "m.json": json(picking("a")) }), folderWith({})];
    const graph = await buildDTG({ root, cache });
    writeFiles(root, { [NAME]: json({ models: ["m.json"] }) });
    expect([(await graph.update()).added, reaching(graph)]).toEqual([[NAME, "m.json"], ["a"]]);
    writeFiles(root, { "m.json": json(picking("b")) });
    expect(reaching(await buildDTG({ root, cache }))).toEqual(["b"]);
    expect([(await graph.update()).changed, reaching(graph)]).toEqual([["m.json"], ["b"]]);
    writeFiles(root, { [NAME]: "{" });
    await expect(graph.update()).rejects.toThrow("not valid JSON");
    expect(reaching(graph)).toEqual(["b"]);
    rmSync(join(root, NAME));
    expect((await graph.update()).removed).toEqual([NAME, "m.json"]);
    expect([...graph.edges()]).toEqual([...(await buildDTG({ root, cache: false })).edges()]);
  });

  test("watching notices a model file in a folder that is not searched", async () => {
    const root = project({ exclude: ["m"], models: ["m/m.json"] }, { ...APP, "m/m.json": json(picking("a")) });
    const graph = await buildDTG({ root });
    const updates = graph.watch();
    // The first may be seen by the update with which watching starts.
    for (const name of ["b", "a"]) {
      const next = updates.next();
      writeFiles(root, { "m/m.json": json(picking(name)) });
      expect([(await next).value, reaching(graph)]).toMatchObject([{ changed: ["m/m.json"] }, [name]]);
    }
    await graph.close();
    await updates.return();
  });
});

describe("text", () => {
  const TEXT = '{\r\n  // Not this one.\r\n  "exclude": ["caf\u00e9.py"],\r\n}\r\n';
  test.for([
    ["UTF-8", Buffer.from(TEXT)],
    ["decomposed form", Buffer.from(TEXT.normalize("NFD"))],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
    ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ] as const)("in %s is read", async ([, bytes]) => {
    const root = folderWith({ ...APP, "caf\u00e9.py": "", [NAME]: bytes });
    expect(pathsOf(await buildDTG({ root }))).toEqual(["app.py"]);
  });

  test.for<[string | Uint8Array, string]>([
    ["", `${NAME} is empty`],
    [Buffer.from(TEXT, "latin1"), `${NAME} is not UTF-8 text`],
    ["[".repeat(100_000), `${NAME} is nested too deeply`],
    ['{\n  "include": []\n  "exclude": []\n}', `${NAME}:3:3: not valid JSON: comma expected`],
    ['{"libraries": ["a\\lib"]}', `${NAME}:1:16: not valid JSON: a bad escape`],
    ['{"c": {}, "c": {}}', `${NAME}:1:11: the key "c" is given twice`],
    ["[]", `${NAME}:1:1: must be an object`],
    ['{"exlude": []}', `${NAME}:1:2: exlude: unknown key; did you mean exclude?`],
    ['{"cache": "out"}', "cache: unknown key; the keys are include, exclude,"],
    ['{"trustConfig": true}', "trustConfig: unknown key"],
    ['{"__proto__": {}}', "__proto__: unknown key"],
    ['{"c": {"define": []}}', "c.define: unknown key; did you mean defines?"],
    ['{"include": "src"}', "include: must be a list"],
    ['{"include": ["a", ""]}', `${NAME}:1:19: include[1]: must not be empty`],
    ['{"limits": {"objectsPerValue": 1}}', "limits.objectsPerValue: must be from 2 to 64"],
    ['{"c": {"compileCommands": true}}', "c.compileCommands: must be a path or false"],
    ['{"c": {"defines": ["1X"]}}', "c.defines: cannot define '1X'"],
    ['{"libraries": ["none"]}', "libraries[0]: no such library folder"],
    ['{"models": ["none.json"]}', "models[0]: no such model file"],
    ['{"models": [{}]}', "models[0]: needs the key language"],
    ['{"models": [{"language": "pyton"}]}', "models[0].language: there is no language pyton"],
    ['{"models": ["key.json"]}', "key.json:1:43: [0].functions[0].flow: unknown key; did you mean flows?"],
    ['{"models": ["flow.json"]}', "flow.json:1:30: functions[0]: model f: expected"],
  ])("that is wrong is refused: %#", async ([text, message]) => {
    const root = folderWith({
      ...APP,
      [NAME]: text,
      "key.json": json([{ language: "c", functions: [{ name: "f", flow: [] }] }]),
      "flow.json": json({ language: "c", functions: [{ name: "f", flows: ["a ->"] }] }),
    });
    await expect(buildDTG({ root })).rejects.toMatchObject({
      code: "input",
      message: expect.stringContaining(message),
    });
  });
});
