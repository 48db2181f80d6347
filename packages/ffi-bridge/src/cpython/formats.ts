/** The format strings of `PyArg_Parse…` and `Py_BuildValue`. */
import type { Ref, Site } from "@dtg/core/kit";
import { type CPython, textOf } from "./context.ts";

export interface Unit {
  /** `i`, `s#`, `O!`; or the bracket that opens `units`. */
  readonly code: string;
  readonly units: readonly Unit[];
  /** The caller may leave it out, or may give it only by keyword. */
  readonly isOptional: boolean;
  readonly isKeywordOnly: boolean;
}

const CODE = /e[st]#?|[szywuZU][#*]|O[!&]|[NS]&|[A-Za-z]|[()[\]{}|$]/g;

/** `:` and `;` end a format for parsing, and are spacing in one for building. */
export function unitsOf(format: string, isForParsing: boolean): Unit[] {
  const codes = (isForParsing ? format.split(/[:;]/)[0] : format).match(CODE) ?? [];
  let [at, isOptional, isKeywordOnly] = [0, false, false];
  const sequence = (): Unit[] => {
    const units: Unit[] = [];
    for (let code = codes[at++]; code !== undefined && !")]}".includes(code); code = codes[at++]) {
      if (code === "|") isOptional = true;
      else if (code === "$") isKeywordOnly = true;
      else units.push({ code, isOptional, isKeywordOnly, units: "([{".includes(code) ? sequence() : [] });
    }
    return units;
  };
  return sequence();
}

const PARSED = /^(?:e[st]#?|[szy][#*]?|[uZ]#?|w\*|O[!&]?|[SYUbBhHiIlkLKncCfdDp(])$/;

/** Whether the parsers know every unit of a format. If not, that is reported. */
export function isParsable(api: CPython, site: Site, text: string, units: readonly Unit[]): boolean {
  const stray = (some: readonly Unit[]): Unit[] =>
    some.flatMap((one) => (PARSED.test(one.code) ? stray(one.units) : one));
  const [first] = stray(units);
  if (first)
    api.report(
      "format-mismatch",
      `the format ${JSON.stringify(text)} has the unknown unit ${first.code}`,
      site.location,
    );
  return !first;
}

/** How many C arguments some units take. */
export function widthOf(units: readonly Unit[]): number {
  const own = (code: string): number => ("([{".includes(code) ? 0 : code.replace("*", "").length);
  return units.reduce((sum, unit) => sum + own(unit.code) + widthOf(unit.units), 0);
}

const TYPES = new Map(
  Object.entries({
    int: "b B h H i I l k L K n",
    float: "f d",
    complex: "D",
    bool: "p",
    str: "s s# s* z z# z* u u# Z Z# U U# C es es# et et#",
    bytes: "y y# y* c S",
    bytearray: "Y w*",
    tuple: "(",
    list: "[",
    dict: "{",
  }).flatMap(([type, codes]) => codes.split(" ").map((code) => [code, type] as const)),
);

/** The Python type that a unit stands for, unless it takes any object. */
export function typeOf(code: string): string | undefined {
  return TYPES.get(code);
}

/** Tells of each text that a format may be, and with none of the cases in which it is not known. */
export function watchFormat(
  api: CPython,
  site: Site,
  format: Ref,
  use: (site: Site, text: string | undefined) => void,
): void {
  const written = textOf(format.constant);
  if (written !== undefined) use(site.sub(written), written);
  else {
    site.watch(format, (object) => {
      const text = api.textIn(object);
      if (text === undefined && object.kind === "constant") return false;
      const own = site.sub(text ?? "?");
      if (own.first(0)) use(own, text);
      return true;
    });
  }
}

/**
 * Whether a format agrees with its C arguments. If it does not, that is reported. A variable may hold formats of several
 * lengths, of which the shorter leave arguments over.
 */
export function agrees(
  api: CPython,
  site: Site,
  format: Ref | undefined,
  text: string,
  units: readonly Unit[],
  count: number,
): boolean {
  const width = widthOf(units);
  if (width === count || (width < count && format && !format.constant)) return true;
  api.report(
    "format-mismatch",
    `the format ${JSON.stringify(text)} takes ${width} C arguments, but ${count} are given`,
    site.location,
  );
  return false;
}
