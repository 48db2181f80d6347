/** Builds as whole processes: killed, starved, crowded, interrupted and repeated. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildDTG } from "@dtg/sdk";
import { expect, onTestFinished, test } from "vitest";
import { MIXED } from "./support/exports.ts";
import { folderWith, writeFiles } from "./support/folders.ts";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const CLI = join(DIST, "cli.js");

async function outcome(child: ChildProcess) {
  const text = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) child[name]?.on("data", (chunk) => (text[name] += chunk));
  const [status, signal] = await once(child, "close");
  return { ...text, status, signal };
}

const node = (...args: string[]) => outcome(spawn(process.execPath, args));
const exported = (root: string, ...flags: string[]) => node(CLI, "export", root, ...flags);

function preloaded(code: string): string[] {
  return ["--require", join(folderWith({ "preload.cjs": code }), "preload.cjs")];
}

/** Runs `action` in the middle of each call that changes the cache, from the nth on. */
const atWrite = (nth: number, action: string) =>
  preloaded(`
    const fs = require("node:fs");
    let calls = 0;
    for (const name of ["writeFileSync", "renameSync", "appendFileSync"]) {
      const real = fs[name];
      fs[name] = (...args) => {
        if (++calls < ${nth}) return real(...args);
        if (name !== "renameSync") real(args[0], args[1].slice(0, args[1].length / 2));
        ${action}
      };
    }
    require("node:module").syncBuiltinESMExports();`);

const SMALL = { "main.py": MIXED["main.py"], "one.c": "int one(int a) { return a; }\n" };

test("a build that is killed at any write leaves a correct next run", async () => {
  const root = folderWith(SMALL);
  const clean = await exported(root, "--no-cache");
  let kills = 0;
  for (; ; kills++) {
    const cache = folderWith({});
    const killer = atWrite(kills + 1, 'process.kill(process.pid, "SIGKILL");');
    const { signal } = await node(...killer, CLI, "export", root, "--cache", cache);
    if (signal === null) break;
    expect(await exported(root, "--cache", cache)).toEqual(clean);
  }
  expect(kills).toBeGreaterThanOrEqual(8);
});

test.each([1, 5])(
  "a disk that is full from write %i on gives a warning, the right graph and no litter",
  async (nth) => {
    const [root, cache] = [folderWith(SMALL), folderWith({})];
    const clean = await exported(root, "--no-cache");
    const full = atWrite(nth, 'throw Object.assign(new Error("full"), { code: "ENOSPC" });');
    const starved = await node(...full, CLI, "export", root, "--cache", cache);
    expect(starved).toMatchObject({ status: 0, stdout: clean.stdout });
    expect(starved.stderr.match(/cannot be written \(ENOSPC\)/g)).toHaveLength(1);
    expect(readdirSync(cache).filter((name) => name.endsWith(".draft"))).toEqual([]);
    expect(await exported(root, "--cache", cache)).toEqual(clean);
  },
);

test("a read-only cache is read, and a cache that is a file is done without", async () => {
  const [root, cache] = [folderWith(SMALL), folderWith({})];
  await exported(root, "--cache", cache);
  writeFiles(root, { "more.py": "y = 2\n" });
  const { stdout } = await exported(root, "--no-cache");
  for (const folder of [root, cache]) chmodSync(folder, 0o555);
  onTestFinished(() => {
    for (const folder of [root, cache]) chmodSync(folder, 0o755);
  });
  // Nothing is read-only to root, so files are made as another user.
  const unprivileged = preloaded(`
    const fs = require("node:fs");
    const real = fs.openSync;
    fs.openSync = (path, flags, ...rest) => {
      if (flags !== "wx" || process.geteuid() !== 0) return real(path, flags, ...rest);
      process.seteuid(65534);
      try { return real(path, flags, ...rest); } finally { process.seteuid(0); }
    };
    require("node:module").syncBuiltinESMExports();`);
  const readOnly = await node(...unprivileged, CLI, "export", root, "--cache", cache);
  expect(readOnly).toMatchObject({ status: 0, stdout, stderr: expect.stringContaining("cannot be written (EACCES)") });
  expect(await exported(root, "--cache", join(root, "main.py"))).toMatchObject({ status: 0, stdout });
});

test("eight builds at once share one cache", async () => {
  const [root, cache] = [folderWith(MIXED), folderWith({})];
  const clean = await exported(root, "--no-cache");
  const together = await Promise.all(Array.from({ length: 8 }, () => exported(root, "--cache", cache)));
  for (const result of [...together, await exported(root, "--cache", cache)]) expect(result).toEqual(clean);
});

const chain = (count: number) =>
  Array.from({ length: count }, (_, n) => `def f${n}(a):\n    return [f${n + 1}(a), a]\n`).join("");

test.each(["lower", "link", "graph"])("a signal during the stage %s ends the build within it", async (stage) => {
  const root = folderWith(Object.fromEntries([1, 2, 3, 4].map((n) => [`m${n}.py`, chain(2000)])));
  const controller = new AbortController();
  let isFinished = false;
  const build = buildDTG({
    root,
    cache: false,
    jobs: 1,
    signal: controller.signal,
    onProgress(progress) {
      if (progress.stage !== stage) return;
      isFinished = progress.done === progress.total;
      // From the event loop, as a real one comes.
      setImmediate(() => controller.abort(new Error("enough")));
    },
  });
  await expect(build).rejects.toThrow("enough");
  expect(isFinished).toBe(false);
});

test("the command answers again after each edit, until Ctrl-C", async () => {
  const root = folderWith({ "a.py": "def f(x):\n    g(x)\n" });
  const child = spawn(process.execPath, [CLI, "flow", "param:f.x", "arg:g", "-C", root, "--watch"]);
  const edits = ["def f(y):\n    g(y)\n", "def f(x):\n    g(1)\n"];
  child.stderr.on("data", (chunk) => {
    if (!`${chunk}`.includes("watching for changes")) return;
    const edit = edits.shift();
    if (edit) writeFiles(root, { "a.py": edit });
    else child.kill("SIGINT");
  });
  const { stdout, stderr, signal } = await outcome(child);
  expect(stdout.match(/^\w+(?=:)/gm)).toEqual(["found", "none"]);
  expect(stderr).toContain("'param:f.x' matches nothing");
  expect(signal).toBe("SIGINT");
});

test("a hundred builds in one process do not grow its memory", async () => {
  const root = folderWith({ ...MIXED, "chain.py": chain(100) });
  const script = `
    import { buildDTG } from ${JSON.stringify(join(DIST, "index.js"))};
    const kept = [];
    const used = async (builds) => {
      for (let n = 0; n < builds; n++) kept.push(await buildDTG({ root: process.argv[1], cache: false }));
      gc(), gc();
      const { heapUsed, external } = process.memoryUsage();
      const open = heapUsed + external;
      for (const graph of kept.splice(0)) await graph.close();
      gc(), gc();
      return { open, closed: process.memoryUsage().heapUsed + process.memoryUsage().external };
    };
    console.log(JSON.stringify([await used(30), await used(100)]));`;
  const { stdout } = await node("--expose-gc", "--input-type=module", "-e", script, root);
  const [warm, later] = JSON.parse(stdout);
  // Compiled code still grows a little. That is far less than the graphs would take if a tenth of each stayed.
  expect(later.closed - warm.closed).toBeLessThan((later.open - warm.closed) / 10);
});
