/** Finds and imports a plug-in's module. */
import { existsSync } from "node:fs";
import nodeModule from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DtgError } from "@dtg/core";
import { errorCode, firstLine } from "../diagnostics.ts";

declare const BUNDLED: true | undefined;
const OWN_KIT = new URL(typeof BUNDLED === "undefined" ? "../frontend.ts" : "./frontend.js", import.meta.url).href;

/** Followed by the JSON of a specifier and of the URL from which it is to be resolved. */
const RESOLVE_FROM = "dtg-resolve:";

/** The linker tells its own objects by identity, so a plug-in must get the kit of the dtg that is running. */
const HOOKS = `export function resolve(specifier, context, next) {
  if (specifier === "dtg-sdk/frontend") return next(${JSON.stringify(OWN_KIT)}, context);
  if (!specifier.startsWith("${RESOLVE_FROM}")) return next(specifier, context);
  const [name, parentURL] = JSON.parse(decodeURIComponent(specifier.slice(${RESOLVE_FROM.length})));
  return next(name, { ...context, parentURL });
}`;

let isHooked = false;

function hook(): void {
  // Node has this from 20.6. Before that, a plug-in with a kit of its own is refused.
  if (!isHooked) nodeModule.register?.(`data:text/javascript,${encodeURIComponent(HOOKS)}`);
  isHooked = true;
}

function resolveFrom(folder: string, specifier: string): string {
  const here = pathToFileURL(resolve(folder, "index.js")).href;
  const inFolder = resolve(folder, specifier);
  const path = specifier.startsWith("file:") ? fileURLToPath(specifier) : existsSync(inFolder) && inFolder;
  try {
    return pathToFileURL(nodeModule.createRequire(here).resolve(path || specifier)).href;
  } catch (error) {
    // A package that offers itself only to `import` is invisible to `require`.
    if (errorCode(error) !== "ERR_PACKAGE_PATH_NOT_EXPORTED") throw error;
    hook();
    return import.meta.resolve(RESOLVE_FROM + encodeURIComponent(JSON.stringify([specifier, here])));
  }
}

/** The `file:` URL of a file, or of a package as `folder` sees it. */
export function locateModule(specifier: string, folder = ".", kind = "frontend"): string {
  try {
    const url = resolveFrom(folder, specifier);
    if (existsSync(new URL(url))) return url;
    throw new Error("there is no such file");
  } catch (error) {
    throw new DtgError("input", `cannot load the ${kind} ${specifier}: ${firstLine(error)}`, { cause: error });
  }
}

export async function defaultExportOf(url: string): Promise<unknown> {
  hook();
  const module: { readonly default?: unknown } = await import(url);
  return module.default;
}
