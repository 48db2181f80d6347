/** Checks files against the published schema, and puts what is wrong in plain words. */
import { type ModelSet, nearest } from "@dtg/core";
import { readSchemaFile } from "@dtg/export";
import { Ajv, type ErrorObject } from "ajv";
import type { COptions } from "../c-options.ts";
import type { BuildLimits } from "../limits.ts";
import type { JsonFile, Key } from "./json-file.ts";

/** A configuration as it is written. */
export interface WrittenConfig {
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  readonly libraries?: readonly string[];
  readonly c?: COptions;
  readonly models?: readonly (string | ModelSet)[];
  readonly limits?: BuildLimits;
  readonly frontends?: readonly string[];
  readonly bridges?: readonly string[];
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
  object: "an object",
  string: "a string",
};

const ajv = new Ajv({ allowUnionTypes: true, verbose: true }).addSchema(
  JSON.parse(await readSchemaFile("dtg.config.schema.json")),
  "config",
);

export const configIn = (file: JsonFile): WrittenConfig => checked(file, "config");
export const modelsIn = (file: JsonFile): ModelSet | ModelSet[] => checked(file, "config#/definitions/modelFile");

function checked<T>(file: JsonFile, schema: string): T {
  if (ajv.validate<T>(schema, file.value)) return file.value;
  const [error] = ajv.errors ?? [];
  const key = keyOf(error.instancePath, file.value);
  if (error.keyword !== "additionalProperties") throw file.error(key, problemOf(error));
  const stray: string = error.params.additionalProperty;
  const known = Object.keys(error.parentSchema?.properties).filter((name) => name !== "$schema");
  const [near] = nearest(stray, known);
  throw file.error(
    [...key, stray],
    `unknown key; ${near ? `did you mean ${near}?` : `the keys are ${known.join(", ")}`}`,
  );
}

/** A JSON pointer does not tell an index from a key that is a number. */
function keyOf(pointer: string, top: unknown): Key {
  let value = top;
  return pointer
    .split("/")
    .slice(1)
    .map((escaped) => {
      const part = Array.isArray(value) ? Number(escaped) : escaped.replaceAll("~1", "/").replaceAll("~0", "~");
      value = Reflect.get(Object(value), part);
      return part;
    });
}

function problemOf({ keyword, params, parentSchema, message }: ErrorObject): string {
  switch (keyword) {
    case "type":
      return `must be ${[params.type]
        .flat()
        .map((type) => TYPE_NAMES[type])
        .join(" or ")}`;
    case "minimum":
    case "maximum":
      return `must be from ${parentSchema?.minimum} to ${parentSchema?.maximum}`;
    case "minLength":
      return "must not be empty";
    case "required":
      return `needs the key ${params.missingProperty}`;
    case "enum":
      return `must be ${params.allowedValues.join(" or ")}`;
    case "const":
      return `must be a path or ${params.allowedValue}`;
    default:
      return String(message);
  }
}
