/** The provider library is an optional install. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "./support/folders.ts";
import { startModelServer } from "./support/model-server.ts";
import { CHECKOUT } from "./support/packages.ts";

function link(folder: string, names: readonly string[]): string {
  for (const path of names.map((name) => join("node_modules", name))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    symlinkSync(join(CHECKOUT, path), join(folder, path));
  }
  return folder;
}

test("only the provider's own adapter is needed, and the project's packages are not run", async () => {
  const manifest = readFileSync(join(CHECKOUT, "package.json"), "utf8");
  const { dependencies, peerDependencies } = JSON.parse(manifest);
  const installed = link(folderWith({ "package.json": manifest }), Object.keys(dependencies));
  cpSync(join(CHECKOUT, "dist"), join(installed, "dist"), { recursive: true });
  const project = folderWith({ "node_modules/ai/index.js": "process.exit(9)" });
  const server = await startModelServer([]);
  onTestFinished(server.close);
  const open = (provider: string, DTG_PACKAGES_DIR?: string) => {
    const args = [
      "repair",
      "--issue",
      "absent.md",
      "--unverified",
      "--model",
      `${provider}/m`,
      "--base-url",
      server.origin,
    ];
    const options = { cwd: project, env: { ...process.env, DTG_PACKAGES_DIR }, encoding: "utf8" } as const;
    return spawnSync(process.execPath, [join(installed, "dist/cli.js"), ...args], options).stderr;
  };
  const release = (name: string) => `${name}@${/\d+/.exec(peerDependencies[name])}`;

  for (const [provider, adapter] of Object.entries({
    openai: "openai-compatible",
    anthropic: "anthropic",
    gemini: "google",
  }))
    expect(open(provider)).toContain(`Run: npm install ${release("ai")} ${release(`@ai-sdk/${adapter}`)} (`);
  const packages = link(folderWith({}), ["ai", "@ai-sdk/google"]);
  expect(open("anthropic", packages)).toContain(`Run: npm install ${release("@ai-sdk/anthropic")} (`);
  expect(open("gemini", packages)).toContain("cannot read the report absent.md");
});
