/** What is known of a value in a build script, and Python's operations on that. */
import { PythonOperation } from "@dtg/lang-python";
import { ANY } from "./target.ts";

/** A build names fewer files than this. Beyond it, the rest is unknown. */
const MOST_ALTERNATIVES = 2000;

/** A list, tuple, set or dict. */
export interface Container {
  readonly entries: readonly { readonly key?: readonly Known[]; readonly value: readonly Known[] }[];
}
export type Known = string | Container;

/** The strings among some values and within them. */
export function textsIn(values: readonly Known[]): string[] {
  const all = new Set(values);
  for (const one of all)
    if (typeof one !== "string") for (const { value } of one.entries) for (const part of value) all.add(part);
  return [...all].filter((one) => typeof one === "string");
}

export function limited(values: readonly Known[]): Known[] {
  const distinct = [...new Set(values)];
  return distinct.length > MOST_ALTERNATIVES ? [...distinct.slice(0, MOST_ALTERNATIVES), ANY] : distinct;
}

export function joined(parts: readonly (readonly Known[])[], between = ""): string[] {
  const texts = parts.map((part) => limited(part.map((one) => (typeof one === "string" ? one : ANY))));
  if (texts.length === 0) return [""];
  const all = texts.reduce((sofar, part) =>
    limited(
      sofar
        .slice(0, Math.ceil(MOST_ALTERNATIVES / part.length))
        .flatMap((left) => part.map((right) => `${left}${between}${right}`)),
    ),
  );
  return textsIn(all).map((text) => (text.length > 1000 ? ANY : text));
}

export const containers = (values: readonly Known[]): Container[] => values.filter((one) => typeof one !== "string");
export const listOf = (value: readonly Known[]): Container => ({ entries: [{ value }] });

export function elements(values: readonly Known[]): Known[] {
  return values.flatMap((one) =>
    typeof one === "string" ? ANY : one.entries.flatMap(({ key, value }) => key ?? value),
  );
}

export function under(values: readonly Known[], keys: readonly Known[]): Known[] {
  const found = containers(values).flatMap(({ entries }) =>
    entries
      .filter(({ key = [] }, at) =>
        keys.some((one) => one === ANY || key.includes(one) || (key.length === 0 && one === `${at}`)),
      )
      .flatMap(({ value }) => value),
  );
  return found.length > 0 ? found : [ANY];
}

/** `"a%s" % x` and `"a{}".format(x)`. */
export function filled(templates: readonly Known[], hole: RegExp, given: readonly (readonly Known[])[]): string[] {
  return textsIn(templates).flatMap((template) =>
    joined(template.split(hole).flatMap((piece, at) => (at === 0 ? [[piece]] : [given[at - 1] ?? [ANY], [piece]]))),
  );
}

export function operation(operator: string, detail: number, parts: (readonly Known[])[]): readonly Known[] {
  const [left = [], right = []] = parts;
  switch (operator) {
    case "+":
    case "+=":
      return containers(parts.flat()).length > 0 ? [listOf(elements(parts.flat()))] : joined(parts);
    case "/":
      return joined(parts, "/");
    case "%":
      return filled(left, /%[sd]/, containers(right)[0]?.entries.map(({ value }) => value) ?? [right]);
    case PythonOperation.format:
      return joined(parts);
    case PythonOperation.position:
      return under(left, [`${detail}`]);
    default:
      return [ANY];
  }
}
