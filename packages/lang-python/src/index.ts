import { createRequire } from "node:module";
import type { Frontend } from "@dtg/core/kit";
import { pythonRules } from "./link/rules.ts";
import { decodePython, lowerPython } from "./lower/index.ts";
import { pythonModels } from "./models/index.ts";
import { libraryImports } from "./modules/index.ts";

export { pythonConventions } from "./conventions.ts";
export { callValue } from "./link/calls.ts";
export {
  eraseElement,
  eraseStoredElement,
  readElement,
  readStoredElement,
  storeKey,
  writeElement,
  writeStoredElement,
} from "./link/elements.ts";
export { unsatisfiedImports } from "./link/imports.ts";
export { addClassOf, callMethod, callSpecial } from "./link/members.ts";
export { applyOperator } from "./link/operators.ts";
export { type Python, pythonOf } from "./link/python.ts";
export { declareNamedTuple } from "./link/records.ts";
export { readNamedMember, writeMember, writeNamedMember } from "./link/reflection.ts";
export { slice } from "./link/sequences.ts";
export { isRedundantStub } from "./modules/index.ts";

export { Operation as PythonOperation } from "./vocabulary.ts";

/** Defined by the build, which copies the grammar next to the bundle. */
declare const BUNDLED: true | undefined;

const GRAMMAR = "tree-sitter-python.wasm";

export const python: Frontend = {
  interfaceVersion: 1,
  name: "python",
  suffixes: [".py", ".pyi"],
  grammar: createRequire(import.meta.url).resolve(
    typeof BUNDLED === "undefined" ? `tree-sitter-python/${GRAMMAR}` : `./${GRAMMAR}`,
  ),
  models: pythonModels,
  decode: decodePython,
  lower: lowerPython,
  libraryImports,
  rules: pythonRules,
};
