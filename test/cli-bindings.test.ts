/** The command on two languages, and bridges that plug in. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Bridge, buildDTG } from "@dtg/sdk";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { dtg } from "./support/command.ts";
import { extensionSource } from "./support/extensions.ts";
import { folderWith } from "./support/folders.ts";
import { Workshop } from "./support/plug-ins.ts";

const PROJECT = {
  "pack/__init__.py": "from . import _fast\n\ndef go(size):\n    sink(_fast.run(size))\n",
  "fast.c": extensionSource("_fast"),
};

describe("bindings", () => {
  test("a table by module, then the boundaries", () => {
    const folder = folderWith({ ...PROJECT, "pack/_slow.pyx": "" });
    expect(dtg(folder, "bindings")).toMatchObject({
      status: 0,
      stdout: `pack._fast: 1 binding
  run(int)  function  run  fast.c:2

1 boundary that cannot be crossed:
  pack._slow  pack/_slow.pyx:1  it is written in Cython [cython-module]
`,
    });
    expect(JSON.parse(dtg(folder, "bindings", ".", "--json").stdout)).toMatchObject({
      bindings: [{ module: "pack._fast", name: "run" }],
      boundaries: [{ module: "pack._slow" }],
    });
  });

  test("one line if there are none", () => {
    const stdout = "no bindings: no C code here is offered to another language\n";
    expect(dtg(folderWith({ "a.py": "" }), "bindings")).toEqual({ status: 0, stdout, stderr: "" });
  });

  test("control characters in names are escaped", () => {
    const { stdout } = dtg(folderWith({ "a.py": "", "\u001b[2J.c": extensionSource("_fast") }), "bindings");
    expect(stdout).toContain("\\u001b[2J.c:2");
  });
});

test.each([
  ["flow", "param:go.size", "arg:sink"],
  ["trace", "param:go.size"],
  ["trace", "arg:sink", "--upstream"],
])("%s marks each crossing with its direction", (...args) => {
  const { stdout } = dtg(folderWith(PROJECT), ...args);
  expect(stdout).toContain("══ Python → C ══ into run");
  expect(stdout).toContain("══ C → Python ══ out of run");
});

describe("a user's bridge", () => {
  test("the example of docs/bridges.md does what the page shows", () => {
    const page = readFileSync(new URL("../docs/bridges.md", import.meta.url), "utf8");
    const block = (language: string) => page.split(`\`\`\`${language}\n`)[1].split("```")[0];
    const folder = folderWith({
      "exports.mjs": transformSync(block("ts"), { loader: "ts" }).code,
      "app/mathx.exports": block("text"),
      "app/scale.c": "int mx_scale(int value, int factor) { log_value(value); return factor; }\n",
      "app/main.py": "import mathx\n\ndef go(a, b, c):\n    sink(mathx.scale(a, b))\n    mathx.gpu.run(c)\n",
    });
    const run = (...args: string[]) => dtg(folder, ...args, "--bridge", "exports.mjs").stdout;
    expect(run("bindings", "app")).toBe(block("console").replace(/^\$.*\n/, ""));
    const verdicts = ["a", "b", "c"].map(
      (name) => run("flow", `param:go.${name}`, "arg:sink", "-C", "app").split(":")[0],
    );
    expect(verdicts).toEqual(["none", "found", "unknown"]);
  });

  const build = (...bridges: unknown[]) => buildDTG({ root: folderWith(PROJECT), bridges: bridges as Bridge[] });
  const connecting = (connect: Bridge["connect"]): Bridge => ({ name: "mine", connect });
  const reading = (read: () => unknown): Bridge => ({ name: "mine", wants: () => true, read, connect() {} });
  const offer = { module: "pack._more", name: "f", symbol: "gone", file: "fast.c" };

  test.each<[unknown, string]>([
    [{ name: "mine" }, "the option bridges must be a list of bridges"],
    [{ name: "mine", read() {}, connect() {} }, "both wants and read"],
    [{ name: "cpython", connect() {} }, "two bridges are named cpython"],
    [connecting(() => JSON.parse("{")), "the bridge mine failed in connect: "],
    [connecting(async () => {}), "the bridge mine failed in connect: it must not be async"],
    [connecting((host) => host.offer({ ...offer, module: "a/b" })), "the module given to offer must be an import name"],
    [
      connecting((host) => host.boundary(offer as never)),
      "boundary takes { module, reason, message, file, line? }, and no name",
    ],
    [reading(() => JSON.parse("{")), "the bridge mine failed in read(fast.c): "],
    [reading(() => new Map()), "it must give JSON data"],
  ])("a faulty one is refused (%#)", async (bridge, message) => {
    await expect(build(bridge)).rejects.toMatchObject({ name: "DtgError", message: expect.stringContaining(message) });
  });

  test("a missing function is a boundary, and a module that Python defines is reported", async () => {
    const graph = await build(connecting((host) => [offer, { ...offer, module: "pack" }].forEach(host.offer)));
    expect([...graph.boundaries()]).toMatchObject([{ module: "pack._more", name: "f", reason: "missing-symbol" }]);
    expect(graph.diagnostics.map(({ reason }) => reason)).toEqual(["missing-symbol", "shadowed-module"]);
  });

  test("one may be named by a path, a URL or a package, and counts once", () => {
    const shop = new Workshop({
      "app/n.c": "int twice(int x) { return 2 * x; }\n",
      "app/p.py": "import fast\n",
      "node_modules/way/package.json": '{ "exports": { "import": "./way.mjs" } }',
      "node_modules/way/way.mjs": `export default {
        name: "way",
        connect: (host) => host.offer({ module: "fast", name: "double", symbol: "twice", file: "n.c" }),
      };`,
    });
    const found = shop.evaluate(`
      const path = "node_modules/way/way.mjs";
      const url = new URL(path, import.meta.url);
      const found = [];
      for (const bridges of [[path], [url], [url.href], ["way"], [path, "way"]])
        found.push([...(await buildDTG({ root: "app", bridges })).bindings()].map(({ name }) => name));
      return found;`);
    expect(found).toEqual(Array(5).fill(["double"]));
  });

  test.each([
    ["export const way = 1;", "its default export is not { name, connect }"],
    ['throw new Error("at once");', "at once"],
  ])("the module `%s` is refused by name", (text, cause) => {
    const module = join(folderWith({ "way.mjs": text }), "way.mjs");
    const { status, stderr } = dtg(folderWith(PROJECT), "bindings", "--bridge", module);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`cannot load the bridge ${module}: ${cause}`)]);
  });

  test("one that cannot be loaded fails the command", () => {
    const { status, stderr } = dtg(folderWith(PROJECT), "bindings", "--bridge", "./gone.mjs");
    expect([status, stderr]).toEqual([1, expect.stringContaining("cannot load the bridge ./gone.mjs")]);
  });
});
