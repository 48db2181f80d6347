/** The modules that a trusted configuration names. */
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { DtgError } from "@dtg/core";
import { firstLine } from "../diagnostics.ts";

/** A file, or a package as that folder sees it. */
export function locateModule(specifier: string, folder: string): string {
  const path = resolve(folder, specifier);
  try {
    return createRequire(join(folder, "index.js")).resolve(existsSync(path) ? path : specifier);
  } catch (error) {
    throw new DtgError("input", `cannot find ${specifier}: ${firstLine(error)}`, { cause: error });
  }
}

export async function defaultExport<T>(location: string): Promise<T> {
  const module: { readonly default?: T } = await import(pathToFileURL(location).href).catch((error: unknown) => {
    throw new DtgError("input", `cannot load ${location}: ${firstLine(error)}`, { cause: error });
  });
  if (!module.default) throw new DtgError("input", `${location} has no default export`);
  return module.default;
}
