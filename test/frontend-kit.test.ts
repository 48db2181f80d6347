/** Adding a language with the packed SDK alone, outside the checkout. */
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { folderWith, writeFiles } from "./support/folders.ts";
import { CHECKOUT, INSTALL, INSTALL_TIMEOUT, pack, run, TSC } from "./support/packages.ts";
import { describeNeeding, describeUnless } from "./support/requirements.ts";

const EXAMPLE = join(CHECKOUT, "examples/lang-lua");
const CASES = join(EXAMPLE, "test/cases");
const PENLIGHT = "/usr/share/lua/5.1/pl";
const LUA_HEADERS = "/usr/include/lua5.4";

const missing = (path: string, name: string) => (existsSync(path) ? undefined : `${name} is not installed`);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "dtg-")));
const [example, consumer] = [join(scratch, "example"), join(scratch, "consumer")];
let sdk: string;

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

beforeAll(() => {
  // The test run has built dist/ already, and other tests are using it.
  sdk = pack(CHECKOUT, scratch, "--ignore-scripts");
  cpSync(EXAMPLE, example, { recursive: true, filter: (path) => !["node_modules", "dist"].includes(basename(path)) });
  run(example, "npm", ...INSTALL, "--no-save", sdk);
  writeFiles(consumer, { "package.json": '{ "private": true, "type": "module" }' });
  run(consumer, "npm", ...INSTALL, sdk, pack(example, scratch, "--silent"));
}, INSTALL_TIMEOUT);

function dtg(...args: string[]) {
  const command = join(consumer, "node_modules/.bin/dtg");
  return JSON.parse(run(consumer, command, ...args, "--json", "--frontend", "dtg-lang-lua").stdout);
}

function script(code: string) {
  const preamble = 'import { buildDTG, checkGraph } from "dtg-sdk"; import lua from "dtg-lang-lua";';
  return JSON.parse(run(consumer, process.execPath, "--input-type=module", "-e", preamble + code).stdout);
}

describe("the Lua example", () => {
  const inModule = ["-C", join(CASES, "c_module")];

  test("passes its own tests", () => {
    expect(run(example, "npm", "test").stdout).toMatch(/pass 1\n.* fail 0/);
  });

  test("follows a value from Lua into a C function and back", () => {
    const { verdict, paths } = dtg("flow", "ret:source@main.lua:3", "arg:sink@main.lua:3", ...inModule);
    const edges: { plane: string; op: string; ref: { file: string } }[] = paths[0];
    const files = edges.map(({ ref }) => ref.file).filter((file, at, all) => file !== all[at - 1]);
    expect(verdict).toBe("found");
    expect(files).toEqual(["main.lua", "strings.c", "main.lua"]);
    expect(edges.filter(({ plane }) => plane === "ffi")).toHaveLength(2);
    expect(dtg("flow", "ret:source@main.lua:4", "greet.name", ...inModule).verdict).toBe("none");
    expect(dtg("flow", "ret:source@main.lua:4", "greet.unused", ...inModule).verdict).toBe("found");
  });

  test("lists the bindings", () => {
    const bindings = script(`
      const graph = await buildDTG({ root: ${JSON.stringify(inModule[1])}, frontends: [lua] });
      console.log(JSON.stringify([...graph.bindings()].map(({ module, name, symbol }) => [module, name, symbol].join())));`);
    expect(bindings.sort()).toEqual(["strings,first,first", "strings,greet,greet", "strings,version,version"]);
  });

  test("lists methods, and functions that are pushed and named", () => {
    const bindings = script(`
      const graph = await buildDTG({ root: ${JSON.stringify(join(CASES, "c_idioms"))}, frontends: [lua] });
      console.log(JSON.stringify([...graph.bindings()].map(({ module, owner, name }) => [module, owner, name].join())));`);
    expect(bindings).toEqual(expect.arrayContaining(["idioms,Box,get", "idioms,,box", "idioms,,quote", "_G,,quote"]));
  });

  test.each(["apply", "keep"])("does not say that a value given to the C function %s goes nowhere", (name) => {
    const root = folderWith({
      "idioms.c": readFileSync(join(CASES, "c_idioms/idioms.c"), "utf8"),
      "main.lua": `local idioms = require("idioms")\nidioms.${name}(print, source())\nsink(idioms.kept())\n`,
    });
    expect(dtg("flow", "ret:source", "arg:sink", "-C", root).verdict).toBe("unknown");
  });

  test("is known to no line of the packages", () => {
    const { status, stdout } = spawnSync("git", ["grep", "-ilE", "\\bluaL?(_|\\b)", "--", "packages/*/src/*"], {
      cwd: CHECKOUT,
      encoding: "utf8",
    });
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  });

  describeUnless(missing(LUA_HEADERS, "liblua5.4-dev"), "with Lua's own headers", () => {
    test("crosses as it does without them", () => {
      const verdicts = [3, 4, 5, 6].map(
        (line) => dtg("flow", "ret:source", `arg:sink@main.lua:${line}`, ...inModule, "-I", LUA_HEADERS).verdict,
      );
      expect(verdicts).toEqual(["found", "none", "found", "none"]);
    });

    describeNeeding(["lua", "gcc"], "run by Lua", () => {
      const programs = [
        "control",
        "globals",
        "locals",
        "methods",
        "results",
        "tables",
        "upvalues",
        "modules/main",
        "c_module/main",
        "c_idioms/main",
        "coroutines",
        "globals",
        "iterators",
        "library",
        "metamethods",
      ];
      test.each(programs)("%s agrees with its marks", (name) => {
        const file = join(CASES, `${name}.lua`);
        const built = folderWith({});
        for (const source of readdirSync(dirname(file)).filter((one) => one.endsWith(".c"))) {
          const library = source.replace(/c$/, "so");
          run(built, "gcc", "-shared", "-fPIC", `-I${LUA_HEADERS}`, "-o", library, join(dirname(file), source));
        }
        const { stdout } = run(built, "lua5.4", join(CHECKOUT, "test/conformance/observe.lua"), file);
        const marks = readFileSync(file, "utf8")
          .split("\n")
          .flatMap((line, at) => /\$ (flow|clean)/.exec(line)?.[1].replace(/^/, `${at + 1} `) ?? []);
        expect(stdout.trim().split("\n")).toEqual(marks);
      });
    });
  });

  describeUnless(missing(PENLIGHT, "lua-penlight"), "on Penlight", () => {
    test("builds with no error and no broken invariant", () => {
      const result = script(`
        const graph = await buildDTG({ root: ${JSON.stringify(PENLIGHT)}, frontends: [lua] });
        console.log(JSON.stringify({
          violations: checkGraph(graph),
          problems: graph.diagnostics.filter(({ severity }) => severity !== "info"),
          calls: [...graph.calls()].map(({ caller, callee }) => caller + " " + callee),
        }));`);
      expect(result.violations).toEqual([]);
      expect(result.problems).toEqual([]);
      expect(result.calls).toContain("stringx.stringx.split utils.utils.split");
    });
  });
});

test("Python and C compile against the published types", () => {
  for (const name of ["lang-python", "lang-c"])
    cpSync(join(CHECKOUT, "packages", name, "src"), join(consumer, name), { recursive: true });
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "NodeNext",
    target: "ES2023",
    types: ["node"],
    allowImportingTsExtensions: true,
    paths: { "@dtg/core/kit": ["./node_modules/dtg-sdk/dist/types/sdk/src/frontend.d.ts"] },
  };
  const internal = `
    import type { Linker } from "dtg-sdk/frontend";
    // @ts-expect-error What only the linker uses is not published.
    export const recorder = (linker: Linker) => linker.recorder;`;
  const include = ["lang-python", "lang-c", "internal.ts"];
  writeFiles(consumer, { "tsconfig.json": JSON.stringify({ compilerOptions, include }), "internal.ts": internal });
  expect(run(consumer, process.execPath, TSC).stdout).toBe("");
});

test("docs/frontends.md leads from an empty folder to a flow", { timeout: INSTALL_TIMEOUT }, () => {
  const page = readFileSync(join(CHECKOUT, "docs/frontends.md"), "utf8");
  const folder = join(folderWith({ "mini/.keep": "" }), "mini");
  const shell = (commands: string) => run(folder, "env", `DTG_SDK=${sdk}`, "sh", "-ec", commands).stdout;
  const outputs: string[] = [];
  for (const [, kind, file, text] of page.matchAll(/^```(\w+) ?(\S*)\n([\s\S]*?)^```/gm)) {
    if (kind === "sh") shell(text);
    else if (kind === "js") writeFiles(folder, { [file]: text });
    else {
      const [command, ...shown] = text.split("\n");
      outputs.push(shell(command.slice(2)));
      expect(outputs.at(-1)).toBe(shown.join("\n"));
    }
  }
  expect(outputs[0]).toMatch(/^found/);
});
