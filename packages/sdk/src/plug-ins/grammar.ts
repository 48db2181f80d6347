/** Finds the `.wasm` file that a frontend's `grammar` means. */
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { nearest } from "@dtg/core";

const COLLECTION = "tree-sitter-wasms";
const IN_COLLECTION = /^tree-sitter-(.+)\.wasm$/;

function collectionBeside(module: string): string | undefined {
  try {
    return join(dirname(createRequire(module).resolve(`${COLLECTION}/package.json`)), "out");
  } catch {
    return undefined;
  }
}

function fromCollection(name: string, modules: readonly string[]): string {
  const folders = modules.flatMap((module) => collectionBeside(module) ?? []);
  if (folders.length === 0)
    throw new Error(`its grammar ${name} needs the package ${COLLECTION}: run npm install ${COLLECTION}`);
  const known = new Set<string>();
  for (const folder of folders) {
    const names = readdirSync(folder).flatMap((file) => IN_COLLECTION.exec(file)?.[1] ?? []);
    if (names.includes(name)) return join(folder, `tree-sitter-${name}.wasm`);
    for (const other of names) known.add(other);
  }
  const near = nearest(name, known);
  const hint = near.length > 0 ? `did you mean ${near.join(", ")}?` : `it has ${[...known].join(", ")}`;
  throw new Error(`${COLLECTION} has no grammar named ${name}; ${hint}`);
}

/** An absolute path. `module` is the `file:` URL of the frontend's module, from which a relative path starts. */
export function locateGrammar(grammar: string, module?: string): string {
  if (grammar.startsWith("file:")) return fileURLToPath(grammar);
  if (/^[\w-]+$/.test(grammar))
    return fromCollection(grammar.replace(/^tree-sitter-/, ""), [...(module ? [module] : []), import.meta.url]);
  return resolve(module ? dirname(fileURLToPath(module)) : ".", grammar);
}
