import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/**
 * Writes copies of a Python package side by side. Each has its own name, in its text too, so that it imports only
 * itself: the lines grow while the kind of code stays the same.
 */
export function multiply(folder: string, copies: number, destination: string): string {
  const name = basename(folder);
  const mentions = new RegExp(`\\b${name}\\b`, "g");
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!/\.pyi?$/.test(file)) continue;
    // Latin-1 carries any bytes through unchanged.
    const text = readFileSync(join(folder, file), "latin1");
    for (let copy = 0; copy < copies; copy++) {
      const path = join(destination, `${name}${copy}`, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text.replace(mentions, `${name}${copy}`), "latin1");
    }
  }
  return destination;
}
