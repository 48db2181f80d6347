/** `dtg-sdk/frontend`: what a language is written against. What is exported here cannot be taken back. */
export * from "@dtg/core/kit";
export { CInterface, type Native } from "@dtg/lang-c";
export type { Node } from "web-tree-sitter";
