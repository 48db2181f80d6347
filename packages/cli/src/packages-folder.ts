/** Lets the command use the engines and transformers.js of the working folder, unless they are the analysed project's. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

function ancestry(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestry(dirname(path))];
}

/** The nearest folder from `working` upwards with a `node_modules`, unless it holds the root or is in its repository. */
export function foreignPackagesFolder(working: string, root: string): string | undefined {
  const folder = ancestry(realpathSync(working)).find((one) => existsSync(join(one, "node_modules")));
  if (folder === undefined) return undefined;
  const aboveRoot = ancestry(realpathSync(root));
  // A link may lead from the project's folder to a root that lies elsewhere.
  if ([...aboveRoot, ...ancestry(resolve(working, root))].includes(folder)) return undefined;
  const top = statSync(root).isDirectory() ? aboveRoot[0] : aboveRoot[1];
  const project = [top, ...aboveRoot.filter((one) => existsSync(join(one, ".git")))];
  return ancestry(folder).some((one) => project.includes(one)) ? undefined : folder;
}

export function offerWorkingFolder(root: string): void {
  if (process.env.DTG_PACKAGES_DIR !== undefined) return;
  let folder: string | undefined;
  try {
    folder = foreignPackagesFolder(process.cwd(), root);
  } catch {
    // The working folder may have been removed, and the build says what is wrong with the root.
  }
  if (folder !== undefined) process.env.DTG_PACKAGES_DIR = folder;
}
