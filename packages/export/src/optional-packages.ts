/** Where the packages that dtg does not install are looked for. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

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
