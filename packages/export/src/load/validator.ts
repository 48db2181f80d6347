import type { ErrorObject } from "ajv";
import { quoted } from "../document/flaw.ts";
import { readSchemaFile } from "../document/schema-files.ts";

/** Says what is wrong with a value, given its place in the JSON Schema, such as `definitions/node`. */
export type Validator = (place: string, value: unknown) => string | undefined;

let shared: Promise<Validator> | undefined;

export function loadValidator(): Promise<Validator> {
  shared ??= makeValidator();
  return shared;
}

async function makeValidator(): Promise<Validator> {
  const [{ Ajv }, schema] = await Promise.all([import("ajv"), readSchemaFile("dtg.schema.json")]);
  const ajv = new Ajv({ allowUnionTypes: true }).addSchema(JSON.parse(schema), "dtg");
  const compiled = new Map<string, ReturnType<typeof ajv.compile>>();
  return (place, value) => {
    let validate = compiled.get(place);
    if (!validate) {
      validate = ajv.compile({ $ref: `dtg#/${place}` });
      compiled.set(place, validate);
    }
    return validate(value) ? undefined : explain((validate.errors as ErrorObject[])[0]);
  };
}

function explain({ instancePath, message, params }: ErrorObject): string {
  const extra = "additionalProperty" in params ? `: ${quoted(params.additionalProperty)}` : "";
  return `${instancePath.replaceAll("/", ".")} ${message}${extra}`;
}
