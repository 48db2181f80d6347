import type { Frontend } from "../frontend.ts";
import type { Truth } from "../ir/function-builder.ts";
import type { Linker } from "../link/linker.ts";
import type { LinkRules } from "../link/rules.ts";
import type { ModelSet } from "../models/model.ts";
import { DefaultRules } from "./link/rules.ts";
import { lowerByWalking, type Walk } from "./lower/walk.ts";
import { STAMP } from "./stamp.ts";
import { BASIC_TYPES, plainTruth } from "./vocabulary.ts";

/** Rises when a frontend must be written differently. Every earlier one stays supported. */
export const INTERFACE_VERSION = 1;

interface Basics extends Omit<Frontend, "models" | "decode" | "lower" | "rules"> {
  readonly interfaceVersion: number;
  readonly models?: Omit<ModelSet, "language">;
  /** UTF-8 by default. */
  readonly decode?: Frontend["decode"];
  /** `DefaultRules` by default. */
  readonly rules?: (linker: Linker, language: string) => LinkRules;
  /** Whether a constant passes a test, if that is known. By default null and false fail, and true passes. */
  readonly isTrue?: Truth;
}

/** A frontend, less what has a default. It either walks the syntax tree with `Code`, or makes the unit itself. */
export type FrontendDefinition = Basics & ({ readonly walk: Walk } | Pick<Frontend, "lower">);

/** Tree-sitter counts only line feeds as the ends of lines. */
const decodeUtf8 = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).replace(/\r(?!\n)/g, "\n");

export function defineFrontend(definition: FrontendDefinition): Frontend {
  const { name, models, decode = decodeUtf8, isTrue } = definition;
  const lower: Frontend["lower"] =
    "walk" in definition
      ? ({ path, bytes }, parser) =>
          lowerByWalking(
            { language: name, walk: definition.walk, isTrue: isTrue ?? plainTruth },
            path,
            decode(bytes),
            parser,
          )
      : definition.lower;
  return {
    ...definition,
    ...STAMP,
    decode,
    lower,
    models: { ...models, language: name, types: [...BASIC_TYPES, ...(models?.types ?? [])] },
    rules(linker) {
      const rules = definition.rules?.(linker, name) ?? new DefaultRules(linker, name);
      return isTrue ? Object.assign(rules, { isTrue }) : rules;
    },
  };
}
