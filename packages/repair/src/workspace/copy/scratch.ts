/** A temporary folder that goes away even if dtg is killed. */
import { spawn } from "node:child_process";
import { chmodSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DtgError } from "@dtg/sdk";
import { pathWithin, realPathOf, statsOf } from "../paths.ts";

/** Its input closes when dtg dies, in whatever way. Tests may still be writing for a moment, so it removes twice. */
const WATCHER = `
const remove = () => require("fs").rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 5 });
process.stdin.resume().on("close", () => { setTimeout(remove, 3000); try { remove(); } catch {} });`;

export interface Scratch {
  readonly folder: string;
  /** The tests' own temporary folder. */
  readonly temporary: string;
  /** Where Python lists the extension modules that it loads from the copy. */
  readonly extensionLog: string;
  remove(): void;
}

function unlock(path: string): void {
  if (!statsOf(path)?.isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlock(join(path, name));
}

/** Tests may leave folders that cannot be written to. */
export function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    unlock(path);
    rmSync(path, { recursive: true, force: true });
  }
}

export function makeScratch(root: string): Scratch {
  const parent = realPathOf(tmpdir());
  if (pathWithin(root, parent) !== undefined)
    throw new DtgError("input", `the temporary folder ${parent} lies in the project; set TMPDIR to one outside it`);
  const folder = mkdtempSync(join(parent, "dtg-try-"));
  const watcher = spawn(process.execPath, ["-e", WATCHER, folder], {
    cwd: parent,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { ...process.env, NODE_OPTIONS: "" },
    windowsHide: true,
  });
  // Without it the folder is still removed on close.
  watcher.on("error", () => {}).unref();
  (watcher.stdin as Socket | null)?.on("error", () => {}).unref();
  return {
    folder,
    temporary: join(folder, "tmp"),
    extensionLog: join(folder, "extensions"),
    remove() {
      removeTree(folder);
      watcher.kill("SIGKILL");
    },
  };
}
