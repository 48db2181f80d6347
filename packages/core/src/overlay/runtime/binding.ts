/** Which parameter each argument of a call goes to. */

import type { Transfer } from "../../graph/transfer.ts";
import { type ParameterInfo, SPREAD, SPREAD_KEYWORDS, type Value } from "../../ir/unit.ts";
import type { Key, Keys } from "../../link/keys.ts";

/** Something that a call passes: a value, or the part of it at `part`. */
export interface Given {
  /** As in the IR: a keyword, a spread or empty. */
  readonly label: string;
  readonly value: Value;
  /** The states that the call reads for it. */
  readonly nodes: readonly number[];
  readonly part?: readonly Key[];
}

export interface Passing {
  readonly given: Given;
  readonly parameter: number;
  readonly transfer: Transfer;
}

type Parameter = Pick<ParameterInfo, "name" | "kind" | "hasDefault">;

const isPlaced = ({ kind }: Parameter): boolean => kind === "positional" || kind === "either";
const isNamed = ({ kind }: Parameter): boolean => kind === "either" || kind === "keyword";

/** Gives nothing if such a call would fail, which shows that it was not made this way. */
export function bind(keys: Keys, all: readonly Given[], parameters: readonly Parameter[]): Passing[] | undefined {
  const passings: Passing[] = [];
  const pass = (given: Given, parameter: number, transfer: Transfer = {}): void => {
    passings.push({ given, parameter, transfer: given.part ? { ...transfer, pop: given.part } : transfer });
  };
  const placed = parameters.filter(isPlaced).length;
  const rest = parameters.findIndex(({ kind }) => kind === "rest");
  const restKeywords = parameters.findIndex(({ kind }) => kind === "restKeywords");
  const filled = new Set<number>();

  for (const given of all.filter(({ label }) => label !== "" && label !== SPREAD && label !== SPREAD_KEYWORDS)) {
    const parameter = parameters.findIndex((one) => isNamed(one) && one.name === given.label);
    if (parameter < 0 && restKeywords < 0) return undefined;
    if (parameter < 0) pass(given, restKeywords, { push: [keys.element(given.label)] });
    else pass(given, parameter);
    filled.add(parameter);
  }

  let [position, isAfterSpread] = [0, false];
  for (const given of all.filter(({ label }) => label === "" || label === SPREAD)) {
    const isSpread = given.label === SPREAD;
    if (!isSpread && !isAfterSpread) {
      if (position >= placed && rest < 0) return undefined;
      if (position >= placed) pass(given, rest, { push: [keys.position(position - placed)] });
      else if (filled.has(position)) return undefined;
      else {
        pass(given, position);
        filled.add(position);
      }
      position++;
      continue;
    }
    // A spread has any length, so what comes after it may be anywhere.
    const from = (index: number): Key[] => (isSpread ? [isAfterSpread ? keys.range(0) : keys.position(index)] : []);
    for (let at = position; at < placed; at++) if (!filled.has(at)) pass(given, at, { pop: from(at - position) });
    const window = keys.range(Math.max(0, placed - position));
    if (rest >= 0)
      pass(
        given,
        rest,
        isAfterSpread ? { pop: from(0), push: [keys.range(0)] } : { window, offset: position - placed },
      );
    isAfterSpread = true;
  }

  const mappings = all.filter(({ label }) => label === SPREAD_KEYWORDS);
  for (const given of mappings) {
    for (const [at, one] of parameters.entries())
      if (isNamed(one) && !filled.has(at)) pass(given, at, { pop: [keys.element(one.name)] });
    const except = parameters.filter(isNamed).map(({ name }) => [keys.element(name)]);
    if (restKeywords >= 0) pass(given, restKeywords, { window: keys.anyElement, except });
  }
  const isMissing = (one: Parameter, at: number): boolean =>
    (isPlaced(one) || isNamed(one)) && !one.hasDefault && !passings.some(({ parameter }) => parameter === at);
  return parameters.some(isMissing) ? undefined : passings;
}

/** A native function takes its receiver, a sequence of the positional arguments, and perhaps a mapping of the others. */
export function nativeParameters(count: number): Parameter[] {
  const kinds = ["positional", "rest", "restKeywords"] as const;
  return kinds.slice(0, count === kinds.length ? count : Math.min(count, 2)).map((kind) => ({ name: "", kind }));
}
