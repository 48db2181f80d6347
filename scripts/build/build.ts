/** `npm run build`: makes dist/, which holds all of ours that the published package runs. */
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { run } from "../run.ts";
import { cypherGrammar } from "./cypher-grammar.ts";
import { declarations } from "./declarations.ts";
import { viewerAssets } from "./viewer.ts";

type Output = readonly [path: string, content: string | Uint8Array];

const require = createRequire(import.meta.url);
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PACKAGES = join(ROOT, "packages");
const DIST = join(ROOT, "dist");
const LIBRARY = "sdk/src/index.ts";
const AGENT = "sdk/src/agent.ts";
const FRONTEND = "sdk/src/frontend.ts";
const TESTING = "sdk/src/testing.ts";
const REPAIR = "repair/src/index.ts";
const COMMAND = join(DIST, "cli.js");
const GRAMMARS = ["tree-sitter-python", "tree-sitter-c"];
const SHEBANG = "#!/usr/bin/env node\n";

/** Part of every cache key, so that no release reads what another wrote. */
function sourceDigest(): string {
  const sources = readdirSync(PACKAGES)
    .flatMap((name) => {
      const folder = join(PACKAGES, name, "src");
      return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file));
    })
    .filter((path) => path.endsWith(".ts"));
  const hash = createHash("sha256");
  for (const path of [...sources.sort(), join(ROOT, "package.json")]) hash.update(readFileSync(path));
  for (const [, content] of GRAMMARS.flatMap(grammar)) hash.update(content);
  return hash.digest("hex");
}

async function bundles(): Promise<Output[]> {
  const { dependencies }: { dependencies: Record<string, string> } = require("../../package.json");
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      index: join(PACKAGES, LIBRARY),
      agent: join(PACKAGES, AGENT),
      frontend: join(PACKAGES, FRONTEND),
      testing: join(PACKAGES, TESTING),
      repair: join(PACKAGES, REPAIR),
      cli: join(PACKAGES, "cli/src/main.ts"),
      engine: join(PACKAGES, "export/src/embedded/engine-main.ts"),
      reaper: join(PACKAGES, "observe/src/process/reaper-main.ts"),
      worker: join(PACKAGES, "sdk/src/lower/worker-main.ts"),
    },
    outdir: DIST,
    bundle: true,
    // Shared chunks stay beside the worker and the grammar, which the code finds relative to itself.
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: Object.keys(dependencies),
    define: { BUNDLED: "true", BUILD_DIGEST: JSON.stringify(sourceDigest()) },
    write: false,
    logLevel: "silent",
  });
  return outputFiles.map(({ path, text }) => [
    path,
    path === COMMAND && !text.startsWith("#!") ? SHEBANG + text : text,
  ]);
}

function grammar(name: string): Output[] {
  const folder = dirname(require.resolve(`${name}/package.json`));
  return [
    [join(DIST, `${name}.wasm`), readFileSync(join(folder, `${name}.wasm`))],
    [join(DIST, `${name}.LICENSE`), readFileSync(join(folder, "LICENSE"))],
  ];
}

function python(source: string, target: string): Output[] {
  const folder = join(PACKAGES, source);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".py"))
    .map((name) => [join(DIST, target, name), readFileSync(join(folder, name))]);
}

/** Replaces files one by one and only then drops the stale ones, so that a command that starts meanwhile still runs. */
function replaceDist(outputs: ReadonlyMap<string, Output[1]>): void {
  for (const [path, content] of outputs) {
    mkdirSync(dirname(path), { recursive: true });
    const draft = `${path}.${process.pid}.tmp`;
    writeFileSync(draft, content, { mode: path === COMMAND ? 0o755 : 0o644 });
    renameSync(draft, path);
  }
  for (const name of readdirSync(DIST, { recursive: true, encoding: "utf8" })) {
    const path = join(DIST, name);
    if (!outputs.has(path) && statSync(path, { throwIfNoEntry: false })?.isFile()) rmSync(path, { force: true });
  }
}

await run(async () => {
  const code = await bundles();
  const types = [...declarations(PACKAGES, [LIBRARY, AGENT, FRONTEND, TESTING, REPAIR])].map(
    ([path, text]): Output => [join(DIST, "types", path), text],
  );
  const viewer = (await viewerAssets(ROOT)).map(([name, text]): Output => [join(DIST, "viewer", name), text]);
  const cypher = (await cypherGrammar(ROOT)).map(([name, text]): Output => [join(DIST, name), text]);
  const hooks = [...python("observe/tracer", "tracer"), ...python("repair/python", "python")];
  replaceDist(new Map([...code, ...cypher, ...viewer, ...hooks, ...GRAMMARS.flatMap(grammar), ...types]));
});
