/** The C API as data. docs/c-api.md lists it by family. */
import type { ModelSet } from "@dtg/core/kit";
import { arrays } from "./arrays.ts";
import { containers } from "./containers.ts";
import { errors } from "./errors.ts";
import { numbers } from "./numbers.ts";
import { objects } from "./objects.ts";
import { runtime } from "./runtime.ts";
import { text, unfinishedTypes } from "./text.ts";

export { ALLOCATORS } from "./runtime.ts";

export const API_MODELS: ModelSet = {
  language: "python",
  types: unfinishedTypes,
  functions: [...objects, ...numbers, ...text, ...containers, ...errors, ...runtime, ...arrays],
};
