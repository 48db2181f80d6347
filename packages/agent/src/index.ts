export { type Answer, type AnswerGap, formatAnswer } from "./ask/answer.ts";
export { type AskOptions, ask } from "./ask/ask.ts";
export type { Item } from "./ask/capability.ts";
export { type CypherOptions, cypherCapability } from "./cypher/capability.ts";
