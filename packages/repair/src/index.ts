/** `dtg-sdk/repair`, apart from the index so that only its users load it. What is exported here cannot be taken back. */
export type { SourceGraph } from "./locate/codebase.ts";
export { type LocateOptions, locate } from "./locate/locate.ts";
export type { Evidence, Suspect } from "./locate/suspect.ts";
export { type Message, type Model, ModelError, type ModelFault, type Prompt, type Reply } from "./model/model.ts";
export { type ModelOptions, openModel } from "./model/open.ts";
