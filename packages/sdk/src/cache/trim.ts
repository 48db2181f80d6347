/** Keeps the cache within its limit. Only files that are named like its own are ever removed. */
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CacheSettings } from "./settings.ts";

export const ENTRY_SUFFIX = ".dtg";
export const DRAFT_SUFFIX = ".draft";
const OWN_FILE = /^[0-9a-f]{64}(?:\.dtg|\.[0-9a-f-]{36}\.draft)$/;

/** Holds the size of the folder as last counted, then a line for each build since, so that most need not count. */
const LEDGER = "dtg-sizes.txt";
/** A build that was killed wrote no line, so the folder is counted this often in any case. */
const LINES_PER_COUNT = 50;
/** Trimming goes this far below the limit, or every build would have to. */
const KEPT_SHARE = 0.8;
/** No writer takes this long, so such a draft is what a killed one left. */
const ABANDONED_MILLISECONDS = 60 * 60 * 1000;

export function accountFor({ folder, limit }: CacheSettings, written: number): void {
  const ledger = join(folder, LEDGER);
  appendFileSync(ledger, `${written}\n`);
  const sizes = readFileSync(ledger, "utf8").trim().split("\n").map(Number);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length > 1 && sizes.length < LINES_PER_COUNT && total <= limit) return;
  writeFileSync(ledger, `${removeOldest(folder, limit)}\n`);
}

/** Gives the size of what is left. */
function removeOldest(folder: string, limit: number): number {
  const files = readdirSync(folder)
    .filter((name) => OWN_FILE.test(name))
    .flatMap((name) => {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      return stats?.isFile() ? [{ name, size: stats.size, used: stats.mtimeMs }] : [];
    })
    .sort((a, b) => a.used - b.used);
  let total = files.reduce((sum, { size }) => sum + size, 0);
  const goal = total > limit ? limit * KEPT_SHARE : limit;
  for (const { name, size, used } of files) {
    if (name.endsWith(DRAFT_SUFFIX) ? Date.now() - used < ABANDONED_MILLISECONDS : total <= goal) continue;
    rmSync(join(folder, name), { force: true });
    total -= size;
  }
  return total;
}
