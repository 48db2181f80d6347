/** Where the packages that dtg does not install are looked for. */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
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

/** That of the package which holds the file. A folder within a package may have a nameless manifest of its own. */
function versionAt(file: string, name: string): string | undefined {
  const folder = dirname(file);
  if (folder === file) return undefined;
  const path = join(folder, "package.json");
  const manifest = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  return manifest?.name === name ? manifest.version : versionAt(folder, name);
}

/** The main file of the first that has the release's version, and the versions of all that are installed. */
function findRelease(release: string) {
  const [, name, wanted] = /^(@?[^@]+)(?:@(\d+(?:\.\d+){0,2}))?$/.exec(release) ?? [];
  if (!name) throw new DtgError("usage", `${release} must be a package's name, alone or with a version such as @6`);
  const files = placesToLookFor(name).flatMap((place) => findPackage(name, [place]) ?? []);
  const versions = files.map((file) => versionAt(file, name));
  const file = files.find((_, index) => wanted === undefined || `${versions[index]}.`.startsWith(`${wanted}.`));
  return {
    release,
    file,
    installed: [...new Set(versions)].flatMap((version) => (version ? `${name}@${version}` : [])),
  };
}

/**
 * The main files of optional packages, each given by its name, alone or with the start of a version (`ai@6`). They are looked
 * for beside dtg and in `DTG_PACKAGES_DIR`, never in the analysed project. If any is missing, the error says what `purpose`
 * needs installed.
 */
export function locatePackages(purpose: string, releases: readonly string[]): string[] {
  const found = releases.map(findRelease);
  const files = found.map(({ file }) => file);
  if (files.every((file) => file !== undefined)) return files;
  const missing = found.filter(({ file }) => file === undefined);
  const needed = missing.map(({ release }) => release);
  const others = missing.flatMap(({ installed }) => installed).join(" and ");
  const need = `${purpose} needs ${needed.join(" and ")}${others && `, and finds only ${others}`}`;
  throw new DtgError("input", `${need}. ${howToInstall(needed.join(" "))}`);
}
