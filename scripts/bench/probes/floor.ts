/** `floor ROOT LIST`: parses the files that the JSON file lists and visits each node once, on one thread. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Language, Parser, type Tree } from "web-tree-sitter";
import type { BuildOutput } from "./build.ts";

export interface FloorOutput {
  readonly namedNodes: number;
}

/** Asks each node for its type, as any use of the tree must. */
function countNamed(tree: Tree, isNamed: readonly boolean[]): number {
  const cursor = tree.walk();
  for (let count = 0; ; ) {
    if (isNamed[cursor.nodeTypeId]) count++;
    if (cursor.gotoFirstChild()) continue;
    while (!cursor.gotoNextSibling()) {
      if (cursor.gotoParent()) continue;
      cursor.delete();
      return count;
    }
  }
}

const [root, list] = process.argv.slice(2);
const files: BuildOutput["files"] = JSON.parse(readFileSync(list, "utf8"));
await Parser.init();
let namedNodes = 0;
for (const name of new Set(files.map(({ language }) => language))) {
  const grammar = await Language.load(
    fileURLToPath(new URL(`tree-sitter-${name}.wasm`, import.meta.resolve("dtg-sdk"))),
  );
  const isNamed = grammar.types.map((_, id) => grammar.nodeTypeIsNamed(id));
  const parser = new Parser().setLanguage(grammar);
  for (const { path, language } of files) {
    // C that is embedded in Python has a path but no file.
    if (language !== name || !existsSync(join(root, path))) continue;
    const tree = parser.parse(readFileSync(join(root, path), "utf8"));
    if (!tree) throw new Error(`${path} could not be parsed`);
    namedNodes += countNamed(tree, isNamed);
    tree.delete();
  }
}
console.log(JSON.stringify({ namedNodes } satisfies FloorOutput));
