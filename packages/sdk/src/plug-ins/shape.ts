/** What is wrong with a plug-in, as far as can be told without running it. */
import { types } from "node:util";
import { type Frontend, INTERFACE_VERSION, isFromOtherKit } from "@dtg/core";
import { frontendFor } from "../frontends.ts";
import { type Expectation, isRecord, isText, listOf, type Test } from "../option-tests.ts";

const optional = ([description, test]: Expectation): Expectation => [
  description,
  (value) => value === undefined || test(value),
];
const isModelSet: Test = (value) => isRecord(value) && isText(value.language);
const isName: Test = (value) => isText(value) && !/[\\/]/.test(String(value));

const TEXT: Expectation = ["some text", isText];
const FUNCTION: Expectation = ["a function", (value) => typeof value === "function"];

const FRONTEND: Readonly<Record<string, Expectation>> = {
  name: TEXT,
  version: optional(TEXT),
  module: optional(["the URL of its module, such as import.meta.url", isText]),
  suffixes: ["a list of endings of file names, each with its dot", listOf(isName)],
  fileNames: optional(["a list of file names, without folders", listOf(isName)]),
  grammar: ["the path or file: URL of a .wasm file, or a name from tree-sitter-wasms", isText],
  models: ["a model set { language, functions?, types?, aliases? }", isModelSet],
  bridges: optional(["a list of bridges", Array.isArray]),
  decode: FUNCTION,
  // Nothing would wait for it, and every unit would be empty.
  walk: ["a function that is not async", (value) => !types.isAsyncFunction(value)],
  lower: ["a function, unless it has a walk", FUNCTION[1]],
  libraryImports: optional(FUNCTION),
  rules: FUNCTION,
};

const BRIDGE: Readonly<Record<string, Expectation>> = {
  name: TEXT,
  languages: ["a list of the frontends that it joins", (value) => listOf(isText)(value) && Object(value).length > 0],
  headers: optional([
    "texts by name",
    (value) => isRecord(value) && Object.values(value).every((text) => typeof text === "string"),
  ]),
  models: optional(["a list of model sets", listOf(isModelSet)]),
  wants: optional(FUNCTION),
  read: optional(FUNCTION),
  generatorOf: optional(FUNCTION),
  embedded: optional(FUNCTION),
  connect: FUNCTION,
};

function misfit(given: unknown, expected: Readonly<Record<string, Expectation>>): string | undefined {
  if (!isRecord(given))
    return `it must be an object, and is ${Array.isArray(given) ? "a list" : `of type ${typeof given}`}`;
  const wrong = Object.entries(expected).find(([field, [, test]]) => !test(given[field]));
  return wrong && `its ${wrong[0]} must be ${wrong[1][0]}`;
}

export function frontendProblem(given: unknown): string | undefined {
  if (!isRecord(given)) return misfit(given, FRONTEND);
  // Another version may have another shape, so this comes first.
  const { interfaceVersion: wanted = 1 } = given;
  if (typeof wanted !== "number" || !Number.isInteger(wanted) || wanted < 1)
    return `its interfaceVersion must be a whole number from 1; this dtg has version ${INTERFACE_VERSION}`;
  if (wanted > INTERFACE_VERSION)
    return `it is written for interface version ${wanted}, and this dtg has version ${INTERFACE_VERSION}; update dtg-sdk`;
  if (isFromOtherKit(given))
    return "it was made with another copy of dtg-sdk than the one that is running; give its module in place of the object, or install one copy";
  return misfit(given, FRONTEND);
}

export function bridgeProblem(given: unknown): string | undefined {
  return misfit(given, BRIDGE);
}

/** What it claims that one of the earlier frontends has. */
export function claimProblem(
  { name, suffixes, fileNames = [] }: Frontend,
  earlier: readonly Frontend[],
): string | undefined {
  if (earlier.some((other) => other.name === name)) return `another frontend is named ${name}`;
  for (const claim of [...suffixes, ...fileNames]) {
    const owner = frontendFor(claim, earlier);
    if (owner) return `it claims ${claim}, which belongs to ${owner.name}`;
  }
  return undefined;
}
