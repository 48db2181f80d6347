/** Bundles Neo4j's generated Cypher parser alone: the package that holds it takes over 100 MB. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const PACKAGE = "node_modules/@neo4j-cypher/language-support";
const GENERATED = `./${PACKAGE}/dist/esm/project/language-support/src/generated-parser`;
/** What packages/agent/src/cypher/syntax/cypher-grammar.js exports. */
const ENTRY = `
  export { default as CypherLexer } from "${GENERATED}/CypherCmdLexer.js";
  export { default as CypherParser } from "${GENERATED}/CypherCmdParser.js";
  export { CharStreams, CommonTokenStream } from "antlr4";`;

export async function cypherGrammar(root: string): Promise<[name: string, content: string][]> {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: root },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // ANTLR's runtime is small, and comes as a dependency with its own notices.
    external: ["antlr4"],
    write: false,
    logLevel: "silent",
  });
  return [
    ["cypher-grammar.js", outputFiles[0].text],
    ["cypher-grammar.LICENSE", readFileSync(join(root, PACKAGE, "LICENSE.md"), "utf8")],
  ];
}
