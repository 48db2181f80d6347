/** The built-in models of C's library. docs/c-models.md says how they read. */
import type { ModelSet } from "@dtg/core/kit";
import { Types } from "../vocabulary.ts";
import { files } from "./files.ts";
import { formats } from "./formats.ts";
import { memory } from "./memory.ts";
import { numbers } from "./numbers.ts";
import { strings } from "./strings.ts";
import { system } from "./system.ts";
import { SHARED, threads } from "./threads.ts";

export const libraryFunctions = [memory, strings, formats, numbers, files, system, threads].flat();

export const cModels: ModelSet = {
  language: "c",
  types: [
    { name: Types.number, shape: "scalar" },
    { name: Types.string, shape: "scalar" },
    { name: Types.memory },
    { name: Types.arguments },
    { name: SHARED, concurrent: true },
  ],
  functions: libraryFunctions.map(({ model }) => model),
};
