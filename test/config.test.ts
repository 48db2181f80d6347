/** The modules that a project's configuration names, through every way of building. */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildDTG } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { COMMAND, connect } from "../scripts/agent/client.ts";
import { folderWith } from "./support/folders.ts";

const marking = (name: string, exported: string) => `import { writeFileSync } from "node:fs";
writeFileSync(new URL("${name}.ran", import.meta.url), "");
export default ${exported};`;

const FRONTEND = `{
  name: "toy", suffixes: [".toy"], grammar: "lua", models: { language: "toy" },
  decode: String, lower() {}, rules: () => ({}),
}`;

function project(): string {
  return folderWith({
    "app.py": "def run(a):\n    print(a)\n",
    "old.py": "",
    "dtg.config.json": '{ "exclude": ["old.py"],\n"frontends": ["./toy.mjs"],\n"bridges": ["way"] }',
    "toy.mjs": marking("toy", FRONTEND),
    "node_modules/way/package.json": '{ "type": "module", "exports": "./way.js" }',
    "node_modules/way/way.js": marking("../../way", '{ name: "way", connect() {} }'),
  });
}

const ran = (root: string) => ["toy", "way"].filter((name) => existsSync(join(root, `${name}.ran`)));

function dtg(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}

const FLOW = { from: "param:run.a", to: "arg:print" };
const flags = (trust: boolean) => (trust ? ["--trust-config"] : []);

/** Each gives the answer to one question. */
const WAYS: Record<string, (root: string, trust: boolean) => Promise<string>> = {
  "the library": async (root, trustConfig) => (await buildDTG({ root, trustConfig })).flow(FLOW).verdict,
  "dtg flow": async (root, trust) => dtg(root, "flow", FLOW.from, FLOW.to, ...flags(trust)).stdout,
  "dtg flow --config": async (root, trust) =>
    dtg(root, "flow", FLOW.from, FLOW.to, "--config", "dtg.config.json", ...flags(trust)).stdout,
  "dtg ask": async (root, trust) =>
    dtg(root, "ask", "source-to-sink", `from=${FLOW.from}`, `to=${FLOW.to}`, ...flags(trust)).stdout,
  "dtg mcp": async (root, trust) => {
    const { client, call } = await connect(root, ...flags(trust));
    return (await call("ask", { capability: "source-to-sink", arguments: FLOW }).finally(() => client.close())).text;
  },
};

test.for(Object.keys(WAYS))("%s runs the configuration's modules only if trusted", async (way) => {
  const root = project();
  expect([await WAYS[way](root, false), ran(root)]).toEqual([expect.stringMatching(/^found/), []]);
  expect([await WAYS[way](root, true), ran(root)]).toEqual([expect.stringMatching(/^found/), ["toy", "way"]]);
});

test.for([[["tests"]], [["ir", "app.py"]], [["observe", "python3", "app.py"]]])(
  "so does dtg %s",
  ([[command, ...rest]]) => {
    const root = project();
    expect([dtg(root, command, ...rest).status, ran(root)]).toEqual([0, []]);
    expect([dtg(root, command, "--trust-config", ...rest).status, ran(root)]).toEqual([0, ["toy", "way"]]);
  },
);

describe("the command", () => {
  test("names what it did not load, and the flag", () => {
    const { status, stderr } = dtg(project(), "export");
    expect(status).toBe(0);
    expect(stderr).toMatch(/^dtg: dtg.config.json:2\S* frontends: did not load \.\/toy\.mjs; .* --trust-config/);
    expect(stderr).toMatch(/^dtg: dtg.config.json:3\S* bridges: did not load way; .* --trust-config/m);
  });

  test("names them too if there are no sources without them", () => {
    const { status, stderr } = dtg(project(), "stats", "--include", "*.toy");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/no source files .*toy\.mjs.*--trust-config/)]);
  });

  test("takes a module that both a flag and the file name for one", () => {
    expect(dtg(project(), "stats", "--trust-config", "--frontend", "toy.mjs", "--bridge", "way")).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  test("gives dtg ir the project's macros, and says why it cannot read a language", () => {
    const root = folderWith({
      "dtg.config.json": '{ "c": { "defines": ["NAME=chosen"] }, "frontends": ["./toy.mjs"] }',
      "src/a.c": "int NAME(int x) { return x; }\n",
      "src/b.toy": "x",
    });
    expect(dtg(root, "ir", "src/a.c").stdout).toContain("chosen");
    expect(dtg(root, "ir", "src/b.toy").stderr).toMatch(/b\.toy is not a source file .*toy\.mjs.*--trust-config/);
  });

  test("names a trusted module that is missing, or is no bridge", () => {
    const failure = (config: object) =>
      dtg(
        folderWith({ "a.py": "", "b.mjs": "export default {};", "dtg.config.json": JSON.stringify(config) }),
        "stats",
        "--trust-config",
      ).stderr;
    expect(failure({ frontends: ["./no.mjs"] })).toContain(
      "dtg.config.json:1:15: frontends[0]: cannot load the frontend ./no.mjs",
    );
    expect(failure({ bridges: ["./b.mjs"] })).toMatch(/cannot load the bridge .*b\.mjs: its default export is not/);
  });

  test("reads no file with --no-config", () => {
    const root = project();
    const { stdout } = dtg(root, "export", "--no-config", "--trust-config");
    expect([JSON.parse(stdout).files.length, ran(root)]).toEqual([2, []]);
  });

  test("builds with the example of docs/config.md", () => {
    const page = readFileSync(new URL("../docs/config.md", import.meta.url), "utf8");
    const root = folderWith({
      "dtg.config.json": /```json\n(.*?)```/s.exec(page)?.[1] ?? "",
      "src/app.py": "import vault\ndef run(a, b):\n    print(vault.seal(a, b))\n",
      "include/keep": "",
      "models/codec.json": '{ "language": "c" }',
    });
    const verdicts = ["a", "b"].map((name) => dtg(root, "flow", `param:run.${name}`, "arg:print").stdout);
    expect(verdicts).toEqual([expect.stringMatching(/^found/), expect.stringMatching(/^none/)]);
  });
});
