/** Loading a language from outside, with the built package. */
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect } from "../scripts/agent/client.ts";
import { type Files, writeFiles } from "./support/folders.ts";
import { DIST, SOURCES, toy, WITH_TOY, Workshop } from "./support/plug-ins.ts";

const MODULES = join(DIST, "../node_modules");
const GRAMMAR = readFileSync(join(MODULES, "tree-sitter-wasms/out/tree-sitter-json.wasm"));
const FLOW = ["flow", "-C", "app", "a.first", "a.second"];
const FOUND = { status: 0, stdout: expect.stringMatching(/^found/), stderr: "" };
const BOTH = ["a.toy main", "b.toy main"];

const workshop = (overrides = "", more: Files = {}) => new Workshop({ ...SOURCES, ...toy(overrides), ...more });

/** Installs a dtg-sdk for the plug-in as a link to the one that runs, or as a copy of it. */
function install(folder: string, how: "copy" | "link"): void {
  const installed = join(folder, "node_modules/dtg-sdk");
  mkdirSync(join(folder, "node_modules"));
  if (how === "link") {
    symlinkSync(join(DIST, ".."), installed);
    return;
  }
  cpSync(DIST, join(installed, "dist"), { recursive: true });
  cpSync(join(DIST, "../package.json"), join(installed, "package.json"));
  symlinkSync(MODULES, join(installed, "node_modules"));
}

describe("a grammar", () => {
  test.each([
    '"json"',
    '"./own.wasm"',
    'new URL("own.wasm", import.meta.url).href',
    'new URL("own.wasm", import.meta.url).pathname',
  ])("may be %s", (grammar) => {
    expect(workshop(`grammar: ${grammar}`, { "toy/own.wasm": GRAMMAR }).dtg(...FLOW, ...WITH_TOY)).toEqual(FOUND);
  });

  test("by name says what to install", () => {
    const shop = workshop();
    cpSync(DIST, join(shop.folder, "dtg/dist"), { recursive: true });
    cpSync(join(DIST, "../package.json"), join(shop.folder, "dtg/package.json"));
    mkdirSync(join(shop.folder, "dtg/node_modules"));
    for (const name of readdirSync(MODULES).filter((one) => one !== "tree-sitter-wasms"))
      symlinkSync(join(MODULES, name), join(shop.folder, "dtg/node_modules", name));
    expect(shop.node("dtg/dist/cli.js", "stats", "app", ...WITH_TOY)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("its grammar json needs the package tree-sitter-wasms: run npm install"),
    });
  });

  test("is looked for beside the plug-in, and never in the analysed tree", () => {
    const collection = (at: string) => ({
      [`${at}/node_modules/tree-sitter-wasms/package.json`]: "{}",
      [`${at}/node_modules/tree-sitter-wasms/out/tree-sitter-own.wasm`]: GRAMMAR,
    });
    expect(workshop('grammar: "own"', collection("toy")).dtg(...FLOW, ...WITH_TOY)).toEqual(FOUND);
    expect(workshop('grammar: "own"', collection("app")).dtg(...FLOW, ...WITH_TOY).stderr).toContain(
      "no grammar named own",
    );
  });
});

describe("a module", () => {
  test("is named by a path, a URL or a package, and counts once", () => {
    const shop = workshop("", {
      "node_modules/lang-toy/package.json": '{ "exports": { "import": "./main.mjs" } }',
      "node_modules/lang-toy/main.mjs": 'export { default } from "../../toy/index.mjs";',
    });
    const languages = shop.evaluate(`
      const url = new URL("toy/index.mjs", import.meta.url);
      const found = [];
      for (const frontends of [["toy/index.mjs"], [url], [url.href], ["lang-toy"], [url, "lang-toy"]]) {
        const graph = await buildDTG({ root: "app", frontends });
        found.push([graph.stats().languages.toy.files, graph.diagnostics.length]);
      }
      return found;`);
    expect(languages).toEqual(Array(5).fill([2, 0]));
  });

  test("is loaded by ask and by the MCP server", async () => {
    const shop = workshop();
    const asked = shop.dtg("ask", "source-to-sink", "from=a.first", "to=a.second", "-C", "app", ...WITH_TOY);
    expect(asked).toEqual(FOUND);
    const inShop = (path: string) => join(shop.folder, path);
    const { client, call } = await connect(
      inShop("app"),
      "--frontend",
      inShop("toy/index.mjs"),
      "--annotations",
      inShop("notes"),
    );
    onTestFinished(() => client.close());
    const answer = await call("ask", { capability: "source-to-sink", arguments: { from: "a.first", to: "a.second" } });
    expect(answer.text).toMatch(/^found/);
  });

  test("gets the kit of the running dtg, while an object made with another is refused", () => {
    const shop = workshop();
    install(shop.folder, "copy");
    expect(shop.dtg(...FLOW, ...WITH_TOY)).toEqual(FOUND);
    const messages = shop.evaluate(`
      const { default: toy } = await import("./toy/index.mjs");
      return (await buildDTG({ root: "app", frontends: [toy] })).diagnostics.map(({ message }) => message);`);
    expect(messages).toEqual([expect.stringContaining("toy is left out: it was made with another copy of dtg-sdk")]);
  });
});

test("a frontend may be an instance of a class with private fields", () => {
  const found = workshop("").evaluate(`
    await buildDTG({ root: "app", frontends: ["toy/index.mjs"] });
    const { default: toy } = await import("./toy/index.mjs");
    class Toy {
      #name = "toy";
      get name() { return this.#name; }
    }
    const { name, ...rest } = toy;
    const graph = await buildDTG({ root: "app", frontends: [Object.assign(new Toy(), rest)] });
    return [graph.stats().languages.toy?.files, graph.diagnostics];`);
  expect(found).toEqual([2, []]);
});

test("the source of another language is not read as if it were C", () => {
  const shop = workshop("", { "app/a.toy": '[\n"first", // half\n  "second"\n]' });
  const ask = (...args: string[]) => JSON.parse(shop.dtg("ask", "-C", "app", "--json", ...WITH_TOY, ...args).stdout);
  expect(ask("patch-location", "a.toy:3")).toMatchObject({
    items: [{ at: "a.toy:3", endLine: 3, indent: "2 spaces" }],
    scope: expect.stringContaining("single lines"),
  });
  expect(ask("keyword-usage", "half", "in=code").verdict).toBe("found");
  expect(ask("keyword-usage", "half", "in=comment").verdict).toBe("unknown");
});

test("file names are read as well as suffixes", () => {
  const shop = workshop('fileNames: ["Toyfile"]', { "app/in/Toyfile": '["x"]', "app/MyToyfile": '["x"]' });
  shop.dtg("stats", "app", ...WITH_TOY);
  expect(shop.takeLog()).toEqual([...BOTH, "in/Toyfile main"]);
});

test("a bridge brings headers and models and reads files, unless one of its languages is not there", () => {
  const bridges = `bridges: [{
    name: "toy-api", languages: ["toy", "c"],
    headers: { "toy.h": "#define PASS(x) toy_pass(0, x)" },
    models: [{ language: "c", functions: [{ name: "toy_pass", params: "a, b", flows: ["b -> result"] }] }],
    wants: (path) => path.endsWith(".txt"),
    read: ({ bytes }) => new TextDecoder().decode(bytes),
    connect: ({ program }) => console.error(program.notes.filter(({ bridge }) => bridge === "toy-api")[0].data),
  }, { name: "absent", languages: ["cobol", "c"], connect: () => fail("connected") }]`;
  const shop = workshop(bridges, {
    "app/x.txt": "noted",
    "app/n.c": "#include <toy.h>\nvoid f(int a) { int b = PASS(a); }",
  });
  const { stdout, stderr } = shop.dtg("flow", "-C", "app", "f.a", "f.b", "--min-confidence", "inferred", ...WITH_TOY);
  expect([stdout, stderr]).toEqual([FOUND.stdout, "noted\n"]);
});

describe("the cache", () => {
  const stages = (frontend: string) => `
    const stages = new Set();
    await buildDTG({ root: "app", frontends: [${frontend}], onProgress: ({ stage }) => stages.add(stage) });
    return [...stages];`;

  test("holds a plug-in's graph, and its units file by file", () => {
    const shop = workshop();
    const first = shop.dtg("export", "app", ...WITH_TOY);
    expect(shop.takeLog()).toEqual(BOTH);
    expect(shop.evaluate(stages('"toy/index.mjs"'))).toEqual(["discover"]);
    expect(shop.dtg("export", "app", ...WITH_TOY)).toEqual(first);
    writeFiles(shop.folder, { "app/b.toy": '["edited"]' });
    expect(shop.dtg("export", "app", ...WITH_TOY).stdout).toContain("edited");
    expect(shop.takeLog()).toEqual(["b.toy main"]);
  });

  test.each<[string, Files]>([
    ["its version", { "version.txt": "2" }],
    ["a module that it imports", { "toy/parts.mjs": `${toy()["toy/parts.mjs"]}// edited` }],
    ["its grammar", { "toy/own.wasm": Buffer.concat([GRAMMAR, Buffer.from([0, 2, 1, 120])]) }],
  ])("holds nothing for a plug-in after a change of %s", (_, change) => {
    const overrides = 'grammar: "own.wasm", version: (await import("node:fs")).readFileSync("version.txt", "utf8")';
    const shop = workshop(overrides, { "version.txt": "1", "toy/own.wasm": GRAMMAR });
    shop.dtg("stats", "app", ...WITH_TOY);
    shop.takeLog();
    writeFiles(shop.folder, change);
    expect(shop.dtg(...FLOW, ...WITH_TOY)).toEqual(FOUND);
    expect(shop.takeLog()).toEqual(BOTH);
  });

  test("is not filled by old code under the key of new code", () => {
    const shop = workshop();
    shop.evaluate(`
      const build = () => buildDTG({ root: "app", frontends: ["toy/index.mjs"] });
      await build();
      fs.appendFileSync("toy/parts.mjs", "// edited");
      return (await build()).root;`);
    shop.takeLog();
    shop.dtg("stats", "app", ...WITH_TOY);
    expect(shop.takeLog()).toEqual(BOTH);
  });

  test("notices a file that a plug-in read from its surroundings", () => {
    const overrides =
      'lower: (file, parser, { read }) => lower({ ...file, bytes: read(file.path + ".in") ?? file.bytes }, parser)';
    const shop = workshop(overrides);
    shop.dtg("stats", "app", ...WITH_TOY);
    shop.takeLog();
    writeFiles(shop.folder, { "app/b.toy.in": '["included"]' });
    expect(shop.dtg("export", "app", ...WITH_TOY).stdout).toContain("included");
    expect(shop.takeLog()).toEqual(["b.toy main"]);
  });

  test.each([
    ["module: import.meta.url", []],
    ['version: "1"', []],
    ["", BOTH],
  ])("for an object with { %s } leaves %j to lower", (overrides, lowered) => {
    const shop = workshop(overrides);
    install(shop.folder, "link");
    const build = stages('(await import("./toy/index.mjs")).default');
    shop.evaluate(build);
    shop.takeLog();
    shop.evaluate(build);
    expect(shop.takeLog()).toEqual(lowered);
  });
});

describe("workers", () => {
  const large = Object.fromEntries(
    ["x", "y", "z"].map((name) => [`app/${name}.toy`, `["${name}"${" ".repeat(300_000)}]`]),
  );
  /** Holds the main thread until a worker has lowered a file. */
  const AWAITING_A_WORKER = `module: import.meta.url, lower(file, parser) {
    const unit = lower(file, parser);
    for (let tries = 0; process.env.WAIT && tries < 6000 && !fs.readFileSync("lowered.log", "utf8").includes("worker"); tries++)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    return unit;
  }`;
  const waiting = () => {
    const shop = workshop("", large);
    writeFiles(shop.folder, {
      "toy/index.mjs": `import fs from "node:fs";\n${toy(AWAITING_A_WORKER)["toy/index.mjs"]}`,
    });
    return shop;
  };
  const nodesWith = (frontend: string, jobs: number) =>
    `const graph = await buildDTG({ root: "app", frontends: [${frontend}], jobs: ${jobs}, cache: false });
    return [graph.stats(), graph.select("z.z")];`;

  test.each(['"toy/index.mjs"', '(await import("./toy/index.mjs")).default'])("lower the files of %s", (frontend) => {
    const shop = waiting();
    if (frontend.includes("import")) install(shop.folder, "link");
    const alone = shop.evaluate(nodesWith(frontend, 1));
    shop.takeLog();
    expect(shop.evaluate(`process.env.WAIT = "1"; ${nodesWith(frontend, 64)}`)).toEqual(alone);
    expect(shop.takeLog()).toContainEqual(expect.stringMatching(/\.toy worker$/));
  });

  test("take no file of a frontend that its module does not give", () => {
    const shop = waiting();
    install(shop.folder, "link");
    const warning = shop.evaluate(`
      const { default: toy } = await import("./toy/index.mjs");
      const { Worker } = (await import("node:worker_threads")).default;
      const warned = new Promise((resolve) => process.once("warning", resolve));
      // A worker that is still starting when the files are done would be stopped before it could say anything.
      const { terminate } = Worker.prototype;
      Worker.prototype.terminate = function () { return warned.then(() => terminate.call(this)); };
      await buildDTG({ root: "app", frontends: [{ ...toy, version: "altered" }], jobs: 64 });
      return (await warned).message;`);
    expect(warning).toMatch(/read on the main thread: .*index\.mjs does not give the frontend toy/);
    expect(shop.takeLog().map((line) => line.split(" ")[1])).toEqual(Array(5).fill("main"));
  });
});
