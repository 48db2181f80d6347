import { execFileSync } from "node:child_process";

/** Vitest's global setup: tests of the built package must never see a stale one. */
export function setup(): void {
  execFileSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
}
