/** The provider library is an optional install. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { type Files, folderWith } from "./support/folders.ts";
import { startModelServer } from "./support/model-server.ts";
import { CHECKOUT } from "./support/packages.ts";

function link(folder: string, names: readonly string[]): string {
  for (const path of names.map((name) => join("node_modules", name))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    symlinkSync(join(CHECKOUT, path), join(folder, path));
  }
  return folder;
}

const MANIFEST = readFileSync(join(CHECKOUT, "package.json"), "utf8");
const { dependencies, devDependencies, peerDependencies } = JSON.parse(MANIFEST);
const ADAPTERS = { openai: "@ai-sdk/openai-compatible", anthropic: "@ai-sdk/anthropic", gemini: "@ai-sdk/google" };
const NOT_TO_BE_RUN = "process.exit(9)";
/** The model was opened, and the command got as far as the report. */
const OPENED = "cannot read the report absent.md";

const release = (name: string) => `${name}@${/\d+/.exec(devDependencies[name])}`;

/** Installs dtg beside those files. The function gives what `dtg repair` then says. */
async function installedBeside(files: Files = {}) {
  const installed = link(folderWith({ "package.json": MANIFEST, ...files }), Object.keys(dependencies));
  cpSync(join(CHECKOUT, "dist"), join(installed, "dist"), { recursive: true });
  const project = folderWith({ "node_modules/ai/index.js": NOT_TO_BE_RUN });
  const server = await startModelServer([]);
  onTestFinished(server.close);
  return (provider: string, DTG_PACKAGES_DIR?: string) => {
    const flags = ["--issue", "absent.md", "--unverified", "--model", `${provider}/m`, "--base-url", server.origin];
    const options = { cwd: project, env: { ...process.env, DTG_PACKAGES_DIR }, encoding: "utf8" } as const;
    return spawnSync(process.execPath, [join(installed, "dist/cli.js"), "repair", ...flags], options).stderr;
  };
}

test("only the provider's own adapter is needed, and the project's packages are not run", async () => {
  const open = await installedBeside();
  for (const [provider, adapter] of Object.entries(ADAPTERS))
    expect(open(provider)).toContain(`Run: npm install ${release("ai")} ${release(adapter)} (`);
  const packages = link(folderWith({}), ["ai", ADAPTERS.gemini]);
  expect(open("anthropic", packages)).toContain(`Run: npm install ${release(ADAPTERS.anthropic)} (`);
  expect(open("gemini", packages)).toContain(OPENED);
});

test("a project may have another version of the library, which is passed over", async () => {
  // With any narrower range, npm refuses to install dtg in that project.
  for (const name of ["ai", ...Object.values(ADAPTERS)]) expect(peerDependencies[name]).toBe("*");
  const open = await installedBeside({
    "node_modules/ai/package.json": JSON.stringify({ name: "ai", version: "60.1.0", main: "dist/index.js" }),
    "node_modules/ai/dist/package.json": JSON.stringify({ type: "commonjs" }),
    "node_modules/ai/dist/index.js": NOT_TO_BE_RUN,
  });
  expect(open("gemini")).toContain("and finds only ai@60.1.0");
  expect(open("gemini", link(folderWith({}), ["ai", ADAPTERS.gemini]))).toContain(OPENED);
});

/** The URL and the source of each module that a command loads. */
function loadedBy(...args: string[]): string {
  const hooks = `import { appendFileSync } from "node:fs";
    export async function load(url, context, next) {
      const loaded = await next(url, context);
      appendFileSync("loaded.txt", url + "\\n" + loaded.source + "\\n");
      return loaded;
    }`;
  const cwd = folderWith({
    "hooks.mjs": hooks,
    "register.mjs": 'import { register } from "node:module"; register("./hooks.mjs", import.meta.url);',
    "a.py": "def f(x):\n    print(x)\n",
  });
  expect(spawnSync(process.execPath, ["--import", "./register.mjs", ...args], { cwd }).status).toBe(0);
  return readFileSync(join(cwd, "loaded.txt"), "utf8");
}

test.each([
  [["index.js"], false],
  [["agent.js"], false],
  [["cli.js", "--help"], false],
  [["cli.js", "flow", "param:f.x", "arg:print"], false],
  [["repair.js"], true],
])("whether %j loads repair is %s, and it does not load the library", ([entry, ...args], isLoaded) => {
  const loaded = loadedBy(join(CHECKOUT, "dist", entry), ...args);
  expect(loaded.includes("max_completion_tokens")).toBe(isLoaded);
  expect(/^file:.*node_modules\/(ai|@ai-sdk)\//m.test(loaded)).toBe(false);
});
