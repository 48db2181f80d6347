// Gives the parser when the package runs from source. In dist/, a bundle of the grammar alone has this name.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const { CypherLexer, CypherParser } = require("@neo4j-cypher/language-support");
export const { CharStreams, CommonTokenStream } = require("antlr4");
