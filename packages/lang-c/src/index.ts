import { createRequire } from "node:module";
import { type Frontend, memo, type Surroundings } from "@dtg/core/kit";
import { cRules } from "./link/rules.ts";
import { lowerC } from "./lower/index.ts";
import { cModels } from "./models/index.ts";
import type { Environment } from "./preprocess/environment.ts";
import { decodeC } from "./preprocess/index.ts";

export { callValue as callC } from "./link/calls.ts";
export { CInterface, type Native, textOf } from "./link/interface.ts";
export { type C, cOf } from "./link/program.ts";

/** Defined by the build, which copies the grammar next to the bundle. */
declare const BUNDLED: true | undefined;

const GRAMMAR = "tree-sitter-c.wasm";

/** The preprocessor shares work between files by the identity of their environment. */
const environments = new WeakMap<Surroundings, Environment>();

function environmentOf(surroundings: Surroundings): Environment {
  const { paths, includeFolders, defines, undefines, headers } = surroundings;
  const read = (path: string): Uint8Array | undefined => surroundings.read(path);
  return memo(environments, surroundings, () => ({
    read,
    paths,
    includeFolders,
    defines,
    undefines,
    substitutes: new Map(Object.entries(headers)),
  }));
}

export const c: Frontend = {
  interfaceVersion: 1,
  name: "c",
  suffixes: [".c", ".h"],
  grammar: createRequire(import.meta.url).resolve(
    typeof BUNDLED === "undefined" ? `tree-sitter-c/${GRAMMAR}` : `./${GRAMMAR}`,
  ),
  models: cModels,
  decode: decodeC,
  lower: (source, parser, surroundings) => lowerC(source, parser, environmentOf(surroundings)),
  rules: cRules,
};
