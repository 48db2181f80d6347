/**
 * The parsers of plug-ins. Grammars that share a tree-sitter runtime share its memory, which a trap in one leaves in any
 * state. So each of these grammars has a runtime of its own, and a new one after a trap.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { memo } from "@dtg/core";
import type * as TreeSitter from "web-tree-sitter";
import type { Grammar } from "./plug-in.ts";

/** TypeScript declares this only with the DOM. */
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  readonly Instance: new (module: object, imports: object) => { readonly exports: RuntimeExports };
  readonly Module: { exports(module: object): { readonly name: string }[] };
  readonly RuntimeError: new () => Error & { readonly name: "RuntimeError" };
};

interface RuntimeExports {
  calloc(count: number, size: number): number;
}

const parsers = new Map<string, Promise<TreeSitter.Parser>>();

function freshRuntime(): typeof TreeSitter {
  const require = createRequire(import.meta.url);
  const path = require.resolve("web-tree-sitter");
  const hosts = require.cache[path];
  delete require.cache[path];
  try {
    return require(path);
  } finally {
    if (hosts) require.cache[path] = hosts;
    else delete require.cache[path];
  }
}

/**
 * Gives grammars a `malloc` that clears. Some published scanners never initialise their state, and would otherwise
 * misread a file according to which one was parsed before it.
 */
async function withClearedMemory(): Promise<object> {
  const path = createRequire(import.meta.url).resolve("web-tree-sitter/tree-sitter.wasm");
  const module = await WebAssembly.compile(readFileSync(path));
  return {
    instantiateWasm(imports: { env: object }, receive: (instance: object, module: object) => void): void {
      const instance = new WebAssembly.Instance(module, imports);
      // Grammars import from here too, and what is here already goes before the runtime's exports.
      Object.assign(imports.env, { malloc: (size: number) => instance.exports.calloc(1, size) });
      receive(instance, module);
    },
  };
}

async function load({ bytes }: Grammar): Promise<TreeSitter.Parser> {
  // The runtime would say so on standard output, which may be carrying a graph.
  const names = WebAssembly.Module.exports(await WebAssembly.compile(bytes)).map(({ name }) => name);
  if (!names.some((name) => /^tree_sitter_\w+$/.test(name) && !name.includes("external_scanner_")))
    throw new Error("it is WebAssembly, but no tree-sitter grammar");
  const { Language, Parser } = freshRuntime();
  await Parser.init({ ...(await withClearedMemory()), printErr: () => {} });
  return new Parser().setLanguage(await Language.load(bytes));
}

export function isolatedParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  return memo(parsers, grammar.digest, () => load(grammar));
}

function resets(parser: TreeSitter.Parser): boolean {
  try {
    parser.reset();
    return true;
  } catch {
    // The plug-in has deleted its parser, or swallowed a trap.
    return false;
  }
}

/** Whether the error came up through WebAssembly, as when a grammar calls a function that the runtime lacks. */
export function isTrap(error: unknown): boolean {
  return (
    error instanceof WebAssembly.RuntimeError || (error instanceof Error && String(error.stack).includes("wasm://"))
  );
}

/** Makes the grammar's parser fit for the next file, after this error was thrown while it was in use. */
export function recover(grammar: Grammar, parser: TreeSitter.Parser, error: unknown): void {
  if (isTrap(error) || !resets(parser)) parsers.delete(grammar.digest);
}
