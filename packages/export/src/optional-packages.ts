/** Where the packages that dtg does not install are looked for. */
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { DtgError } from "@dtg/core";

/**
 * Files from which to resolve a package: beside dtg, then in the folder that `DTG_PACKAGES_DIR` names. The working folder
 * is not one, since it may be the analysed project, whose `node_modules` must not be run.
 */
export function placesToLookFor(name: string): string[] {
  const folder = process.env.DTG_PACKAGES_DIR;
  // Node would go on to the folders above it.
  const isThere = folder && existsSync(join(folder, "node_modules", name));
  return isThere ? [import.meta.url, resolve(folder, "index.js")] : [import.meta.url];
}

export function howToInstall(release: string): string {
  return `Run: npm install ${release} (beside dtg, or in a folder that DTG_PACKAGES_DIR names)`;
}

/** The package's main file, in reach of the first of those files that has it. */
export function findPackage(name: string, from: readonly string[] = placesToLookFor(name)): string | undefined {
  for (const file of from) {
    try {
      return createRequire(file).resolve(name);
    } catch {
      // The next place may have it.
    }
  }
  return undefined;
}

/**
 * The main files of optional packages, each given as `npm install` takes it (`ai@6`). They are looked for beside dtg and in
 * `DTG_PACKAGES_DIR`, never in the analysed project. If any is missing, the error says what `purpose` needs installed.
 */
export function locatePackages(purpose: string, releases: readonly string[]): string[] {
  const files = releases.map((release) => findPackage(release.replace(/(?<=.)@.*/, "")));
  if (files.every((file) => file !== undefined)) return files;
  const missing = releases.filter((_, index) => files[index] === undefined);
  throw new DtgError("input", `${purpose} needs ${missing.join(" and ")}. ${howToInstall(missing.join(" "))}`);
}
