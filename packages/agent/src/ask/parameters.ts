/** The arguments of an operation, as data: the command line, MCP and the reference page are all made from it. */
import { DtgError, nearest } from "@dtg/core";

interface Described {
  readonly about: string;
  /** With neither this nor a default, it may be left out. */
  readonly required?: true;
}

export type Parameter = Described &
  /** With `orObject`, an object counts as its JSON. */
  (
    | { readonly type: "text"; readonly default?: string; readonly orNumber?: true; readonly orObject?: true }
    /** One text counts as a list of one. */
    | { readonly type: "texts" }
    | { readonly type: "integer"; readonly default?: number; readonly least?: number; readonly most?: number }
    | { readonly type: "boolean"; readonly default?: boolean }
    | { readonly type: "choice"; readonly choices: readonly string[]; readonly default?: string }
  );

/** On the command line, bare values go to these in order. */
export type Parameters = Readonly<Record<string, Parameter>>;

type Value<P extends Parameter> = P extends { readonly choices: readonly (infer Choice)[] }
  ? Choice
  : { text: string; texts: readonly string[]; integer: number; boolean: boolean; choice: string }[P["type"]];

export type Arguments<All extends Parameters> = {
  readonly [Name in keyof All]: All[Name] extends { readonly required: true } | { readonly default: unknown }
    ? Value<All[Name]>
    : Value<All[Name]> | undefined;
};

export function describeType(parameter: Parameter): string {
  if (parameter.type === "choice") return parameter.choices.join("|");
  return parameter.type === "texts" ? "text or list" : parameter.type;
}

/** `name(first: text, depth?: integer)` */
export function signature(name: string, parameters: Parameters): string {
  const written = Object.entries(parameters).map(
    ([own, one]) => `${own}${one.required ? "" : "?"}: ${describeType(one)}`,
  );
  return `${name}(${written.join(", ")})`;
}

/** Fills in the defaults. Numbers and booleans may come as text, as they do from a shell and from many models. */
export function readArguments<All extends Parameters>(name: string, parameters: All, given: unknown): Arguments<All> {
  const refuse = (problem: string): never => {
    throw new DtgError("usage", `${problem}; call it as ${signature(name, parameters)}`);
  };
  if (typeof given !== "object" || given === null || Array.isArray(given))
    return refuse("the arguments must be an object of names and values");
  const values = new Map<string, unknown>(Object.entries(given));
  for (const key of values.keys()) {
    if (Object.hasOwn(parameters, key)) continue;
    const [near] = nearest(key, Object.keys(parameters));
    refuse(`${name} has no argument '${key}'${near ? ` (did you mean '${near}'?)` : ""}`);
  }
  const read = Object.entries(parameters).map(([key, parameter]) => {
    const value = values.get(key) ?? ("default" in parameter ? parameter.default : undefined);
    if (value === undefined) return [key, parameter.required && refuse(`${name} needs '${key}': ${parameter.about}`)];
    return [key, convert(parameter, value) ?? refuse(`'${key}' must be ${expectation(parameter)}`)];
  });
  return Object.fromEntries(read);
}

/** Nothing if it does not fit. */
function convert(parameter: Parameter, value: unknown): unknown {
  const isText = (item: unknown): item is string => typeof item === "string" && item.trim() !== "";
  switch (parameter.type) {
    case "text":
      if (parameter.orNumber && Number.isInteger(value)) return String(value);
      if (parameter.orObject && typeof value === "object") return JSON.stringify(value);
      return isText(value) ? value : undefined;
    case "texts": {
      const list: unknown[] = [value].flat();
      return list.every(isText) && (list.length > 0 || !parameter.required) ? list : undefined;
    }
    case "integer": {
      const { least = 1, most = Number.MAX_SAFE_INTEGER } = parameter;
      const number = typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value;
      return typeof number === "number" && Number.isInteger(number) && number >= least && number <= most
        ? number
        : undefined;
    }
    case "boolean":
      return typeof value === "boolean" ? value : value === "true" || value === "false" ? value === "true" : undefined;
    case "choice":
      return parameter.choices.find((choice) => choice === value);
  }
}

function expectation(parameter: Parameter): string {
  switch (parameter.type) {
    case "text":
      return "a text that is not empty";
    case "texts":
      return "a text, or a list of texts, none of them empty";
    case "integer":
      return `a whole number from ${parameter.least ?? 1}${parameter.most === undefined ? "" : ` to ${parameter.most}`}`;
    case "boolean":
      return "true or false";
    case "choice":
      return `one of ${parameter.choices.join(", ")}`;
  }
}
