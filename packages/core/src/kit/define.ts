import type { Frontend } from "../frontend.ts";
import { STAMP } from "./stamp.ts";

/** Rises when a frontend must be written differently. Every earlier one stays supported. */
export const INTERFACE_VERSION = 1;

/** A frontend, less what has a default. */
export interface FrontendDefinition extends Omit<Frontend, "models" | "decode"> {
  readonly interfaceVersion: number;
  readonly models?: Omit<Frontend["models"], "language">;
  /** UTF-8 by default. */
  readonly decode?: Frontend["decode"];
}

export function defineFrontend(definition: FrontendDefinition): Frontend {
  const { name, models, decode = (bytes) => new TextDecoder().decode(bytes) } = definition;
  return { ...definition, ...STAMP, decode, models: { ...models, language: name } };
}
