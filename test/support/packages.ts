/** Packing and installing with npm, as users do. */
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");
export const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
export const INSTALL_TIMEOUT = 600_000;

export function run(cwd: string, command: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
  expect(status, `${command} ${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return { stdout, stderr };
}

/** Writes a package's tarball into a folder, and gives its path. */
export function pack(source: string, folder: string, ...flags: string[]): string {
  const [{ filename }] = JSON.parse(
    run(source, "npm", "pack", "--json", "--pack-destination", folder, ...flags).stdout,
  );
  return join(folder, filename);
}
