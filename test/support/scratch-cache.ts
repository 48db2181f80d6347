import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global setup: tests never touch the user's cache, nor one that other sources wrote. */
export function setup(): () => void {
  const folder = mkdtempSync(join(tmpdir(), "dtg-cache-"));
  process.env.DTG_CACHE_DIR = folder;
  process.env.DTG_STATE_DIR = join(folder, "state");
  return () => rmSync(folder, { recursive: true, force: true });
}
